//! The values of constant expressions, and the operators on them.

use crate::{ScalarType, literal};
use std::cmp::Ordering;

/// An integer has 64 bits, and a computed float is a double.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Constant {
    Signed(i64),
    Unsigned(u64),
    /// The bits of a `0f…`, which are kept exactly.
    Single(u32),
    Double(f64),
}

fn truth(holds: bool) -> Constant {
    Constant::Signed(holds.into())
}

/// `None` for an operator that does not compare.
fn compared(operator: &str, order: Option<Ordering>) -> Option<Constant> {
    Some(truth(match operator {
        "<" => order.is_some_and(Ordering::is_lt),
        "<=" => order.is_some_and(Ordering::is_le),
        ">" => order.is_some_and(Ordering::is_gt),
        ">=" => order.is_some_and(Ordering::is_ge),
        "==" => order.is_some_and(Ordering::is_eq),
        "!=" => order.is_none_or(Ordering::is_ne),
        _ => return None,
    }))
}

impl Constant {
    /// One number, perhaps with a minus sign, or `WARP_SZ`.
    pub fn parse(text: &str) -> Option<Self> {
        if let Some(magnitude) = text.strip_prefix('-').filter(|rest| !rest.starts_with('-')) {
            return Self::parse(magnitude)?.unary("-");
        }
        match text.as_bytes() {
            b"WARP_SZ" => Some(Self::Signed(32)),
            [b'0', b'f' | b'F', ..] => {
                literal::float_bits(text, false)?.try_into().ok().map(Self::Single)
            }
            [b'0'..=b'9' | b'.', ..] => Some(match literal::integer(text) {
                Some(bits) if text.ends_with('U') => Self::Unsigned(bits),
                Some(bits) => bits.try_into().map_or(Self::Unsigned(bits), Self::Signed),
                None => Self::Double(f64::from_bits(literal::float_bits(text, true)?)),
            }),
            _ => None,
        }
    }

    /// In two's complement. `None` for a float.
    pub fn integer(self) -> Option<u64> {
        match self {
            Self::Signed(value) => Some(value.cast_unsigned()),
            Self::Unsigned(value) => Some(value),
            Self::Single(_) | Self::Double(_) => None,
        }
    }

    fn float(self) -> Option<f64> {
        match self {
            Self::Single(bits) => Some(f32::from_bits(bits).into()),
            Self::Double(value) => Some(value),
            Self::Signed(_) | Self::Unsigned(_) => None,
        }
    }

    /// As an operand or an initial value of a type. ptxas rounds a double to a narrower type,
    /// but does not widen a `0f…`: its bits become the low half of an `f64`.
    pub fn bits(self, ty: Option<ScalarType>) -> u64 {
        match self {
            Self::Signed(value) => value.cast_unsigned(),
            Self::Unsigned(value) => value,
            Self::Single(bits) => bits.into(),
            Self::Double(value) if ty.is_some_and(|ty| ty.bits() / ty.lanes < 64) => {
                (value as f32).to_bits().into()
            }
            Self::Double(value) => value.to_bits(),
        }
    }

    /// The operator may be the type of a cast.
    pub(crate) fn unary(self, operator: &str) -> Option<Self> {
        Some(match (operator, self) {
            ("+", _) => self,
            ("-", Self::Signed(value)) => Self::Signed(value.wrapping_neg()),
            ("-", Self::Unsigned(value)) => Self::Unsigned(value.wrapping_neg()),
            ("-", Self::Single(bits)) => Self::Single(bits ^ 1 << 31),
            ("-", Self::Double(value)) => Self::Double(-value),
            ("!", _) => truth(self.integer()? == 0),
            ("~", _) => Self::Unsigned(!self.integer()?),
            (".s64", _) => Self::Signed(self.integer()?.cast_signed()),
            (".u64", _) => Self::Unsigned(self.integer()?),
            _ => return None,
        })
    }

    fn is_signed(self) -> bool {
        matches!(self, Self::Signed(_))
    }

    fn of_bits(bits: u64, is_signed: bool) -> Self {
        if is_signed { Self::Signed(bits.cast_signed()) } else { Self::Unsigned(bits) }
    }

    /// `None` for a division by zero, and for an integer with a float.
    pub(crate) fn binary(self, operator: &str, other: Self) -> Option<Self> {
        if let Some((a, b)) = self.float().zip(other.float()) {
            return Some(Self::Double(match operator {
                "+" => a + b,
                "-" => a - b,
                "*" => a * b,
                "/" if b != 0.0 => a / b,
                _ => return compared(operator, a.partial_cmp(&b)),
            }));
        }
        let (a, b) = (self.integer()?, other.integer()?);
        let (x, y, is_signed) =
            (a.cast_signed(), b.cast_signed(), self.is_signed() && other.is_signed());
        let usual = |bits| Self::of_bits(bits, is_signed);
        Some(match operator {
            "+" => usual(a.wrapping_add(b)),
            "-" => usual(a.wrapping_sub(b)),
            "*" => usual(a.wrapping_mul(b)),
            "/" if is_signed && b != 0 => Self::Signed(x.wrapping_div(y)),
            "/" => Self::Unsigned(a.checked_div(b)?),
            "%" => Self::Unsigned(a.checked_rem(b)?),
            "<<" => Self::of_bits(a.wrapping_shl(b as u32), self.is_signed()),
            ">>" if self.is_signed() => Self::Signed(x.wrapping_shr(b as u32)),
            ">>" => Self::Unsigned(a.wrapping_shr(b as u32)),
            "&" => usual(a & b),
            "|" => usual(a | b),
            "^" => usual(a ^ b),
            "&&" => truth(a != 0 && b != 0),
            "||" => truth(a != 0 || b != 0),
            _ => compared(operator, Some(if is_signed { x.cmp(&y) } else { a.cmp(&b) }))?,
        })
    }

    /// `self ? yes : no`
    pub(crate) fn choose(self, yes: Self, no: Self) -> Option<Self> {
        let chosen = if self.integer()? == 0 { no } else { yes };
        (yes.float().is_some() == no.float().is_some()).then_some(chosen)
    }
}
