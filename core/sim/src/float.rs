//! Floating point as the card does it: every rounding mode, flushing, and its NaNs.
//!
//! A narrow format is computed in doubles and rounded to odd, which makes the second rounding exact.

use crate::bits::mask;
use rustc_apfloat::{Float, Round, ieee::Double};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Format {
    exponent: u32,
    fraction: u32,
}

pub const F16: Format = Format { exponent: 5, fraction: 10 };
pub const BF16: Format = Format { exponent: 8, fraction: 7 };
/// Without the 13 zeros that follow it in a register.
pub const TF32: Format = Format { exponent: 8, fraction: 10 };
pub const F32: Format = Format { exponent: 8, fraction: 23 };
pub const F64: Format = Format { exponent: 11, fraction: 52 };
/// Has no infinity, and one NaN of each sign.
pub const E4M3: Format = Format { exponent: 4, fraction: 3 };
pub const E5M2: Format = Format { exponent: 5, fraction: 2 };

const QUIET: u64 = 1 << 51;
/// What an invalid operation on doubles gives.
const INVALID: u64 = 0xfff8 << 48;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Rounding {
    #[default]
    Nearest,
    Away,
    Zero,
    Down,
    Up,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Sub,
    Mul,
    Div,
    Fma,
    Sqrt,
}

/// A format with the modifiers of an instruction.
#[derive(Debug, Clone, Copy)]
pub struct Unit {
    pub format: Format,
    pub rounding: Rounding,
    pub flush: bool,
}

impl Rounding {
    pub fn to_whole(self, value: f64) -> f64 {
        match self {
            Self::Nearest => value.round_ties_even(),
            Self::Away => value.round(),
            Self::Zero => value.trunc(),
            Self::Down => value.floor(),
            Self::Up => value.ceil(),
        }
    }

    /// From the nearest double, and the sign of what it lacks.
    fn direct(self, nearest: f64, error: f64) -> f64 {
        let (up, down) = match self {
            Self::Up => (true, false),
            Self::Down => (false, true),
            Self::Zero => (nearest < 0.0, nearest > 0.0),
            Self::Nearest | Self::Away => (false, false),
        };
        match error {
            _ if up && error > 0.0 => nearest.next_up(),
            _ if down && error < 0.0 => nearest.next_down(),
            _ => nearest,
        }
    }
}

pub fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent.clamp(-1022, 1023) + 1023) as u64) << 52)
}

fn to_odd(nearest: f64, error: f64) -> f64 {
    match error {
        _ if nearest.to_bits() & 1 == 1 || !nearest.is_finite() => nearest,
        _ if error > 0.0 => nearest.next_up(),
        _ if error < 0.0 => nearest.next_down(),
        _ => nearest,
    }
}

impl Format {
    pub const fn bits(self) -> u32 {
        1 + self.exponent + self.fraction
    }

    pub const fn sign(self) -> u64 {
        1 << (self.bits() - 1)
    }

    /// The one NaN that the card's narrow arithmetic gives.
    pub const fn nan(self) -> u64 {
        self.sign() - 1
    }

    const fn infinity(self) -> u64 {
        mask(self.exponent) << self.fraction
    }

    pub fn largest(self) -> u64 {
        if self == E4M3 { 0x7e } else { self.infinity() - 1 }
    }

    const fn bias(self) -> i32 {
        (1 << (self.exponent - 1)) - 1
    }

    /// Of the leading bit of a normal number; the smallest one's for a subnormal.
    pub fn exponent_of(self, bits: u64) -> i32 {
        ((bits >> self.fraction & mask(self.exponent)) as i32).max(1) - self.bias()
    }

    pub fn is_subnormal(self, bits: u64) -> bool {
        bits & self.infinity() == 0 && bits & mask(self.fraction) != 0
    }

    pub fn is_quiet(self, bits: u64) -> bool {
        bits >> (self.fraction - 1) & 1 == 1
    }

    pub fn flushed(self, bits: u64) -> u64 {
        if bits & self.infinity() == 0 { bits & self.sign() } else { bits }
    }

    /// Ignores the bits above the format's own.
    pub fn value(self, bits: u64) -> f64 {
        let magnitude = bits & self.nan();
        let value = match self {
            F32 => return f32::from_bits(bits as u32).into(),
            F64 => return f64::from_bits(bits),
            _ if magnitude == self.infinity() && self != E4M3 => f64::INFINITY,
            _ if magnitude > self.largest() => f64::NAN,
            _ => {
                let hidden = u64::from(magnitude >> self.fraction != 0) << self.fraction;
                let scale = power_of_two(self.exponent_of(bits) - self.fraction as i32);
                (magnitude & mask(self.fraction) | hidden) as f64 * scale
            }
        };
        if bits & self.sign() == 0 { value } else { -value }
    }

    pub fn round(self, value: f64, rounding: Rounding) -> u64 {
        match self {
            F64 => return value.to_bits(),
            _ if value.is_nan() => return self.nan(),
            F32 if rounding == Rounding::Nearest => return (value as f32).to_bits().into(),
            _ => {}
        }
        let sign = if value.is_sign_negative() { self.sign() } else { 0 };
        let exponent = F64.exponent_of(value.to_bits()).max(1 - self.bias());
        let units = rounding.to_whole(value * power_of_two(self.fraction as i32 - exponent)).abs();
        let magnitude =
            (((exponent + self.bias() - 1) as u64) << self.fraction).saturating_add(units as u64);
        let stays_finite = match rounding {
            Rounding::Zero => true,
            Rounding::Down => sign == 0,
            Rounding::Up => sign != 0,
            Rounding::Nearest | Rounding::Away => false,
        };
        let finite = self == E4M3 || stays_finite && value.is_finite();
        sign | magnitude.min(if finite { self.largest() } else { self.infinity() })
    }

    pub fn nearest(self, value: f64) -> u64 {
        self.round(value, Rounding::Nearest)
    }

    pub fn round_integer(self, magnitude: u128, negative: bool, rounding: Rounding) -> u64 {
        let nearest = magnitude as f64;
        let error = f64::from(magnitude.cmp(&(nearest as u128)) as i8);
        let (nearest, error) = if negative { (-nearest, -error) } else { (nearest, error) };
        match self {
            F64 => rounding.direct(nearest, error).to_bits(),
            _ => self.round(to_odd(nearest, error), rounding),
        }
    }

    /// Between a double and a narrower format, a NaN keeps its sign and what fits of its payload.
    pub fn convert(self, bits: u64, to: Self, rounding: Rounding) -> u64 {
        let value = self.value(bits);
        if !value.is_nan() || self != F64 && to != F64 {
            return to.round(value, rounding);
        }
        let payload = (bits & mask(self.fraction)) << (52 - self.fraction) | QUIET;
        let sign = if bits & self.sign() == 0 { 0 } else { to.sign() };
        sign | to.infinity() | payload >> (52 - to.fraction)
    }
}

fn double(operation: Arithmetic, rounding: Rounding, operands: [u64; 3]) -> u64 {
    use Arithmetic::*;
    let [a, b, c] = operands.map(f64::from_bits);
    let mode = match rounding {
        Rounding::Zero => Round::TowardZero,
        Rounding::Down => Round::TowardNegative,
        Rounding::Up => Round::TowardPositive,
        Rounding::Nearest | Rounding::Away => Round::NearestTiesToEven,
    };
    let soft = |at: usize| Double::from_bits(operands[at].into());
    let hard = |soft: rustc_apfloat::StatusAnd<Double>| f64::from_bits(soft.value.to_bits() as u64);
    let result = match (operation, rounding) {
        (Add, Rounding::Nearest) => a + b,
        (Sub, Rounding::Nearest) => a - b,
        (Mul, Rounding::Nearest) => a * b,
        (Div, Rounding::Nearest) => a / b,
        (Fma, Rounding::Nearest) => a.mul_add(b, c),
        (Add, _) => hard(soft(0).add_r(soft(1), mode)),
        (Sub, _) => hard(soft(0).sub_r(soft(1), mode)),
        (Mul, _) => hard(soft(0).mul_r(soft(1), mode)),
        (Div, _) => hard(soft(0).div_r(soft(1), mode)),
        (Fma, _) => hard(soft(0).mul_add_r(soft(1), soft(2), mode)),
        (Sqrt, _) => {
            // Scaled, so that the residual of a tiny number does not underflow.
            let scale = if a < 1.0 { power_of_two(200) } else { 1.0 };
            let root = a.sqrt() * scale;
            rounding.direct(a.sqrt(), (-root).mul_add(root, a * scale * scale))
        }
    };
    if !result.is_nan() {
        return result.to_bits();
    }
    let precedence: &[usize] = match operation {
        Sqrt => &[0],
        Fma => &[1, 2, 0],
        _ => &[1, 0],
    };
    let given = precedence.iter().map(|&at| operands[at]).find(|&bits| F64.value(bits).is_nan());
    given.map_or(INVALID, |bits| bits | QUIET)
}

impl Unit {
    pub const fn new(format: Format) -> Self {
        Self { format, rounding: Rounding::Nearest, flush: false }
    }

    pub fn flushed(self, bits: u64) -> u64 {
        let bits = bits & mask(self.format.bits());
        if self.flush { self.format.flushed(bits) } else { bits }
    }

    pub fn value(self, bits: u64) -> f64 {
        self.format.value(self.flushed(bits))
    }

    pub fn round(self, value: f64) -> u64 {
        self.flushed(self.format.round(value, self.rounding))
    }

    pub fn compute(self, operation: Arithmetic, operands: [u64; 3]) -> u64 {
        if self.format == F64 {
            return double(operation, self.rounding, operands);
        }
        let [a, b, c] = operands.map(|bits| self.value(bits));
        let sum = |a: f64, b: f64| {
            let nearest = if self.rounding == Rounding::Down { -(-a - b) } else { a + b };
            let part = nearest - a;
            to_odd(nearest, (a - (nearest - part)) + (b - part))
        };
        self.round(match operation {
            Arithmetic::Add => sum(a, b),
            Arithmetic::Sub => sum(a, -b),
            Arithmetic::Mul => a * b,
            Arithmetic::Fma => sum(a * b, c),
            // A double is more than twice as precise, so these cannot round onto a narrow number.
            Arithmetic::Div => a / b,
            Arithmetic::Sqrt => a.sqrt(),
        })
    }

    /// The larger or the smaller, with -0 below +0. A NaN loses, unless `nan_wins`.
    pub fn extreme(self, a: u64, b: u64, larger: bool, nan_wins: bool) -> u64 {
        let (a, b) = (self.flushed(a), self.flushed(b));
        let (x, y) = (self.format.value(a), self.format.value(b));
        match (x.is_nan(), y.is_nan()) {
            (false, false) if x.total_cmp(&y).is_gt() == larger => a,
            (false, false) => b,
            (true, false) if !nan_wins => b,
            (false, true) if !nan_wins => a,
            (_, true) if self.format == F64 => b | QUIET,
            _ if self.format == F64 => a | QUIET,
            _ => self.format.nan(),
        }
    }

    /// Into [+0, 1]; a NaN becomes +0.
    pub fn saturated(self, bits: u64) -> u64 {
        let value = self.format.value(bits);
        self.format.nearest(if value > 0.0 { value.min(1.0) } else { 0.0 })
    }

    /// A negative number becomes +0.
    pub fn rectified(self, bits: u64) -> u64 {
        let negative = bits & self.format.sign() != 0 && !self.format.value(bits).is_nan();
        if negative { 0 } else { bits }
    }
}

/// An ordered or unordered comparison by IR's name for it.
pub fn comparison(predicate: &str) -> Option<impl Fn(f64, f64) -> bool + Copy + use<>> {
    // The position's bits stand for: equal, greater, less, unordered.
    const PREDICATES: [&str; 16] = [
        "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge",
        "ult", "ule", "une", "true",
    ];
    let holds = PREDICATES.iter().position(|&name| name == predicate)?;
    Some(move |a: f64, b: f64| {
        holds & a.partial_cmp(&b).map_or(8, |order| [4, 1, 2][(order as i8 + 1) as usize]) != 0
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn narrow_arithmetic_agrees_with_llvms_soft_floats_in_every_mode() {
        use rustc_apfloat::ieee::Single;
        let modes = [
            (Rounding::Nearest, Round::NearestTiesToEven),
            (Rounding::Zero, Round::TowardZero),
            (Rounding::Down, Round::TowardNegative),
            (Rounding::Up, Round::TowardPositive),
        ];
        let mut random = fastrand::Rng::with_seed(7);
        for round in 0..40_000 {
            // Half of the rounds have exponents close enough to cancel.
            let keep = if round % 2 == 0 { u32::MAX } else { 0x81ff_ffff };
            let bits = [(); 3].map(|()| u64::from(random.u32(..) & keep | 0x3e00_0000 & !keep));
            let [a, b, c] = bits.map(|bits| Single::from_bits(bits.into()));
            let (rounding, mode) = modes[random.usize(..4)];
            for (operation, wanted) in [
                (Arithmetic::Add, a.add_r(b, mode)),
                (Arithmetic::Mul, a.mul_r(b, mode)),
                (Arithmetic::Div, a.div_r(b, mode)),
                (Arithmetic::Fma, a.mul_add_r(b, c, mode)),
            ] {
                let wanted = wanted.value;
                let wanted = if wanted.is_nan() { F32.nan() } else { wanted.to_bits() as u64 };
                let got = Unit { rounding, ..Unit::new(F32) }.compute(operation, bits);
                assert_eq!(got, wanted, "{operation:?} {rounding:?} {bits:x?}");
            }
        }
    }

    #[test]
    fn every_narrow_number_survives_a_double() {
        for format in [F16, BF16, E4M3, E5M2] {
            for bits in (0..1 << format.bits()).filter(|&bits| !format.value(bits).is_nan()) {
                assert_eq!(format.nearest(format.value(bits)), bits, "{format:?}");
            }
        }
    }
}
