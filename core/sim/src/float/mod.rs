//! Floating point as the card does it: every rounding mode, flushing, and its NaNs.
//!
//! A narrow format is computed in doubles and rounded to odd, which makes the second rounding exact.
//! The common cases take the shorter way of `native`. A method that chooses between the two is
//! inlined, so that nothing is left of the choice where its `Unit` or `Format` is a constant.

mod native;

pub use native::{exp2, log2};
pub use ptx_explorer_launch::float::{
    BF16, E2M1, E2M3, E3M2, E4M3, E5M2, F16, F32, F64, Format, Rounding, TF32, half_to_single,
    power_of_two,
};

use crate::bits::mask;
use ptx_explorer_launch::float::{QUIET, to_odd};
use rustc_apfloat::{Float, Round, ieee::Double};

/// What an invalid operation on doubles gives.
const INVALID: u64 = 0xfff8 << 48;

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
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unit {
    pub format: Format,
    pub rounding: Rounding,
    pub flush: bool,
}

/// In a mode that the host does not have.
fn directed_double(operation: Arithmetic, rounding: Rounding, operands: [u64; 3]) -> f64 {
    let mode = match rounding {
        Rounding::Zero => Round::TowardZero,
        Rounding::Down => Round::TowardNegative,
        Rounding::Up => Round::TowardPositive,
        Rounding::Nearest | Rounding::Away => Round::NearestTiesToEven,
    };
    let [a, b, c] = operands.map(|bits| Double::from_bits(bits.into()));
    let result = match operation {
        Arithmetic::Add => a.add_r(b, mode),
        Arithmetic::Sub => a.sub_r(b, mode),
        Arithmetic::Mul => a.mul_r(b, mode),
        Arithmetic::Div => a.div_r(b, mode),
        Arithmetic::Fma => a.mul_add_r(b, c, mode),
        Arithmetic::Sqrt => {
            let a = f64::from_bits(operands[0]);
            // Scaled, so that the residual of a tiny number does not underflow.
            let scale = if a < 1.0 { power_of_two(200) } else { 1.0 };
            let root = a.sqrt() * scale;
            return rounding.direct(a.sqrt(), (-root).mul_add(root, a * scale * scale));
        }
    };
    f64::from_bits(result.value.to_bits() as u64)
}

/// A NaN among the operands passes through: the second before the third, and that before the first.
#[inline(always)]
fn double(operation: Arithmetic, rounding: Rounding, operands: [u64; 3]) -> u64 {
    let [a, b, c] = operands;
    let (a, b, c) = (f64::from_bits(a), f64::from_bits(b), f64::from_bits(c));
    let result = match operation {
        _ if rounding != Rounding::Nearest => directed_double(operation, rounding, operands),
        Arithmetic::Add => a + b,
        Arithmetic::Sub => a - b,
        Arithmetic::Mul => a * b,
        Arithmetic::Div => a / b,
        Arithmetic::Fma => a.mul_add(b, c),
        Arithmetic::Sqrt => a.sqrt(),
    };
    match operation {
        _ if !result.is_nan() => result.to_bits(),
        _ if b.is_nan() && operation != Arithmetic::Sqrt => b.to_bits() | QUIET,
        Arithmetic::Fma if c.is_nan() => c.to_bits() | QUIET,
        _ if a.is_nan() => a.to_bits() | QUIET,
        _ => INVALID,
    }
}

#[inline(always)]
fn single(operation: Arithmetic, flush: bool, [a, b, c]: [u64; 3]) -> u64 {
    let (a, b, c) = (native::single(a, flush), native::single(b, flush), native::single(c, flush));
    let result = match operation {
        Arithmetic::Add => a + b,
        Arithmetic::Sub => a - b,
        Arithmetic::Mul => a * b,
        Arithmetic::Div => a / b,
        Arithmetic::Fma => a.mul_add(b, c),
        Arithmetic::Sqrt => a.sqrt(),
    };
    native::written(result, flush)
}

impl Unit {
    pub const fn new(format: Format) -> Self {
        Self { format, rounding: Rounding::Nearest, flush: false }
    }

    #[inline]
    pub fn flushed(self, bits: u64) -> u64 {
        let bits = bits & mask(self.format.bits());
        if self.flush { self.format.flushed(bits) } else { bits }
    }

    #[inline(always)]
    pub fn value(self, bits: u64) -> f64 {
        self.format.value(self.flushed(bits))
    }

    #[inline(always)]
    pub fn round(self, value: f64) -> u64 {
        self.flushed(self.format.round(value, self.rounding))
    }

    #[inline(always)]
    pub fn compute(self, operation: Arithmetic, operands: [u64; 3]) -> u64 {
        match (self.format, self.rounding) {
            (F64, _) => double(operation, self.rounding, operands),
            (F32, Rounding::Nearest) => single(operation, self.flush, operands),
            _ => self.compute_in_doubles(operation, operands),
        }
    }

    fn compute_in_doubles(self, operation: Arithmetic, operands: [u64; 3]) -> u64 {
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
    #[inline(always)]
    pub fn extreme(self, a: u64, b: u64, larger: bool, nan_wins: bool) -> u64 {
        if self.format != F32 {
            return self.extreme_of_doubles(a, b, larger, nan_wins);
        }
        let (a, b) = (native::single(a, self.flush), native::single(b, self.flush));
        native::written(native::extreme(a, b, larger, nan_wins), false)
    }

    #[inline]
    fn extreme_of_doubles(self, a: u64, b: u64, larger: bool, nan_wins: bool) -> u64 {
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

    /// Clears the sign if `clears`, and flips it otherwise. Only a double's NaN keeps its payload.
    #[inline(always)]
    pub fn change_sign(self, bits: u64, clears: bool) -> u64 {
        let (format, bits) = (self.format, self.flushed(bits));
        match format != F64 && bits & format.nan() > format.infinity() {
            true => format.nan(),
            false if clears => bits & !format.sign(),
            false => bits ^ format.sign(),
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
    let relation = Relation::named(predicate)?;
    Some(move |a: f64, b: f64| relation.holds(a, b))
}

/// For which of the four ways that two numbers can stand to each other a comparison holds.
#[derive(Debug, Clone, Copy)]
pub struct Relation {
    equal: bool,
    greater: bool,
    less: bool,
    unordered: bool,
}

impl Relation {
    /// By IR's name for it.
    pub fn named(predicate: &str) -> Option<Self> {
        // The position's bits are the fields.
        const PREDICATES: [&str; 16] = [
            "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge",
            "ult", "ule", "une", "true",
        ];
        let position = PREDICATES.iter().position(|&name| name == predicate)?;
        let [equal, greater, less, unordered] = [1, 2, 4, 8].map(|bit| position & bit != 0);
        Some(Self { equal, greater, less, unordered })
    }

    #[inline(always)]
    pub fn holds<T: PartialOrd>(self, a: T, b: T) -> bool {
        let (equal, greater, less) = (a == b, a > b, a < b);
        self.equal & equal
            | self.greater & greater
            | self.less & less
            | self.unordered & !(equal | greater | less)
    }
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

    /// An `f32` with junk above it. Many are special, tiny, close to 1 or halfway between two `f16`.
    fn awkward(random: &mut fastrand::Rng) -> u64 {
        let exponent = match random.u8(..4) {
            0 => [0, 0, 1, 254, 255][random.usize(..5)],
            1 => random.u64(..256),
            _ => random.u64(100..145),
        };
        let fraction = random.u64(..1 << 23) & !mask([0, 0, 12, 15, 23][random.usize(..5)]);
        random.u64(..) << 31 | exponent << 23 | fraction
    }

    #[test]
    fn native_arithmetic_agrees_with_that_in_doubles() {
        use Arithmetic::*;
        let mut random = fastrand::Rng::with_seed(8);
        for _ in 0..100_000 {
            let all @ [a, b, _] = [(); 3].map(|()| awkward(&mut random));
            let unit = Unit { flush: random.bool(), ..Unit::new(F32) };
            for operation in [Add, Sub, Mul, Div, Fma, Sqrt] {
                let wanted = unit.compute_in_doubles(operation, all);
                assert_eq!(unit.compute(operation, all), wanted, "{operation:?} {unit:?} {all:x?}");
            }
            let (larger, nan_wins) = (random.bool(), random.bool());
            let wanted = unit.extreme_of_doubles(a, b, larger, nan_wins);
            assert_eq!(unit.extreme(a, b, larger, nan_wins), wanted, "{all:x?}");
            let product = F32.value(a) * F32.value(b);
            assert_eq!(F32.nearest(product), F32.round_to_fields(product, Rounding::Nearest));
        }
    }

    #[test]
    fn native_conversions_agree_with_those_through_a_double() {
        let mut random = fastrand::Rng::with_seed(9);
        let singles = (0..200_000).map(|_| awkward(&mut random));
        let narrowed = singles.flat_map(|bits| [(F32, F16, bits), (F32, BF16, bits)]);
        for (from, to, bits) in narrowed.chain((0..1 << 17).map(|bits| (F16, F32, bits))) {
            let wanted = from.convert_through_double(bits, to, Rounding::Nearest);
            assert_eq!(from.convert(bits, to, Rounding::Nearest), wanted, "{to:?} {bits:x}");
        }
    }

    #[test]
    fn powers_and_logarithms_round_as_the_hosts_do() {
        let mut random = fastrand::Rng::with_seed(10);
        let whole = (-160..140).map(f64::from);
        for x in whole.chain((0..200_000).map(|_| F32.value(awkward(&mut random)))) {
            assert_eq!(F32.nearest(exp2(x)), F32.nearest(x.exp2()), "2^{x}");
            assert_eq!(F32.nearest(log2(x)), F32.nearest(x.log2()), "log2 {x}");
        }
    }

    #[test]
    fn every_narrow_number_survives_a_double() {
        for format in [F16, BF16, E4M3, E5M2, E3M2, E2M3, E2M1] {
            for bits in (0..1 << format.bits()).filter(|&bits| !format.value(bits).is_nan()) {
                assert_eq!(format.nearest(format.value(bits)), bits, "{format:?}");
            }
        }
    }
}
