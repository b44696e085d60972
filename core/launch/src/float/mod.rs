//! The formats of floats, and how a number is rounded into each. Buffers and the simulator share them.
//!
//! All is `#[inline]`, so that it is compiled with the simulator, which is optimised for speed.

mod native;

pub use native::half_to_single;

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
/// These three have neither infinities nor NaNs.
pub const E3M2: Format = Format { exponent: 3, fraction: 2 };
pub const E2M3: Format = Format { exponent: 2, fraction: 3 };
pub const E2M1: Format = Format { exponent: 2, fraction: 1 };

/// In `ue8m0`.
pub const POWER_BIAS: i32 = 127;
pub const POWER_NAN: u64 = 255;
/// The bit of a double that makes a NaN quiet.
pub const QUIET: u64 = 1 << 51;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Rounding {
    #[default]
    Nearest,
    Away,
    Zero,
    Down,
    Up,
}

impl Rounding {
    #[inline]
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
    #[inline]
    pub fn direct(self, nearest: f64, error: f64) -> f64 {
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

#[inline]
pub fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent.clamp(-1022, 1023) + 1023) as u64) << 52)
}

/// From the nearest double, and the sign of what it lacks. A second rounding of this is exact.
#[inline]
pub fn to_odd(nearest: f64, error: f64) -> f64 {
    match error {
        _ if nearest.to_bits() & 1 == 1 || !nearest.is_finite() => nearest,
        _ if error > 0.0 => nearest.next_up(),
        _ if error < 0.0 => nearest.next_down(),
        _ => nearest,
    }
}

impl Format {
    #[inline]
    pub const fn bits(self) -> u32 {
        1 + self.exponent + self.fraction
    }

    #[inline]
    pub const fn sign(self) -> u64 {
        1 << (self.bits() - 1)
    }

    /// The one NaN that the card's narrow arithmetic gives. In a format without NaNs, these are the
    /// bits of the largest number, which stands in for one.
    #[inline]
    pub const fn nan(self) -> u64 {
        self.sign() - 1
    }

    #[inline]
    pub const fn infinity(self) -> u64 {
        mask(self.exponent) << self.fraction
    }

    #[inline]
    const fn has_infinity(self) -> bool {
        self.exponent >= 5
    }

    #[inline]
    pub fn largest(self) -> u64 {
        match self {
            _ if self.has_infinity() => self.infinity() - 1,
            E4M3 => self.nan() - 1,
            _ => self.nan(),
        }
    }

    #[inline]
    const fn bias(self) -> i32 {
        (1 << (self.exponent - 1)) - 1
    }

    /// Of the leading bit of a normal number; the smallest one's for a subnormal.
    #[inline]
    pub fn exponent_of(self, bits: u64) -> i32 {
        ((bits >> self.fraction & mask(self.exponent)) as i32).max(1) - self.bias()
    }

    #[inline]
    pub fn is_subnormal(self, bits: u64) -> bool {
        bits & self.infinity() == 0 && bits & mask(self.fraction) != 0
    }

    #[inline]
    pub fn is_quiet(self, bits: u64) -> bool {
        bits >> (self.fraction - 1) & 1 == 1
    }

    #[inline]
    pub fn flushed(self, bits: u64) -> u64 {
        if bits & self.infinity() == 0 { bits & self.sign() } else { bits }
    }

    /// Ignores the bits above the format's own.
    #[inline(always)]
    pub fn value(self, bits: u64) -> f64 {
        match self {
            F32 => f32::from_bits(bits as u32).into(),
            F64 => f64::from_bits(bits),
            _ => self.value_of_fields(bits),
        }
    }

    #[inline]
    fn value_of_fields(self, bits: u64) -> f64 {
        let magnitude = bits & self.nan();
        let value = match self {
            _ if magnitude == self.infinity() && self.has_infinity() => f64::INFINITY,
            _ if magnitude > self.largest() => f64::NAN,
            _ => {
                let hidden = u64::from(magnitude >> self.fraction != 0) << self.fraction;
                let scale = power_of_two(self.exponent_of(bits) - self.fraction as i32);
                (magnitude & mask(self.fraction) | hidden) as f64 * scale
            }
        };
        if bits & self.sign() == 0 { value } else { -value }
    }

    #[inline(always)]
    pub fn round(self, value: f64, rounding: Rounding) -> u64 {
        match (self, rounding) {
            (F64, _) => value.to_bits(),
            (F32, Rounding::Nearest) if value.is_nan() => self.nan(),
            (F32, Rounding::Nearest) => (value as f32).to_bits().into(),
            _ => self.round_to_fields(value, rounding),
        }
    }

    /// The general way of [`Self::round`].
    #[inline]
    pub fn round_to_fields(self, value: f64, rounding: Rounding) -> u64 {
        if value.is_nan() {
            return self.nan();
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
        let finite = !self.has_infinity() || stays_finite && value.is_finite();
        sign | magnitude.min(if finite { self.largest() } else { self.infinity() })
    }

    #[inline]
    pub fn nearest(self, value: f64) -> u64 {
        self.round(value, Rounding::Nearest)
    }

    /// Adds `chance`, a share of the last place from 0 up to 1, to the magnitude, and truncates.
    #[inline]
    pub fn round_by_chance(self, value: f64, chance: f64) -> u64 {
        let exponent = F64.exponent_of(value.to_bits()).max(1 - self.bias());
        let place = power_of_two(exponent - self.fraction as i32);
        self.nearest(((value.abs() / place + chance).trunc() * place).copysign(value))
    }

    #[inline]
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
    #[inline(always)]
    pub fn convert(self, bits: u64, to: Self, rounding: Rounding) -> u64 {
        match (self, to, rounding) {
            (F32, F16, Rounding::Nearest) => native::single_to_half(bits),
            (F32, BF16, Rounding::Nearest) => native::single_to_bfloat(bits),
            (F16, F32, _) => native::half_to_single(bits),
            _ => self.convert_through_double(bits, to, rounding),
        }
    }

    /// The general way of [`Self::convert`].
    #[inline]
    pub fn convert_through_double(self, bits: u64, to: Self, rounding: Rounding) -> u64 {
        let value = self.value(bits);
        if !value.is_nan() || self != F64 && to != F64 {
            return to.round(value, rounding);
        }
        let payload = (bits & mask(self.fraction)) << (52 - self.fraction) | QUIET;
        let sign = if bits & self.sign() == 0 { 0 } else { to.sign() };
        sign | to.infinity() | payload >> (52 - to.fraction)
    }
}

/// The value of a `ue8m0`, which is an exponent alone.
#[inline]
pub fn power_value(bits: u64) -> f64 {
    match bits & POWER_NAN {
        POWER_NAN => f64::NAN,
        exponent => power_of_two(exponent as i32 - POWER_BIAS),
    }
}

#[inline]
const fn mask(bits: u32) -> u64 {
    (1 << bits) - 1
}
