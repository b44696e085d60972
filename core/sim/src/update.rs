//! What an atomic or a reduction makes of the old value.

use crate::{
    address::window,
    bits::{mask, signed},
    float::{Arithmetic, F32, Unit},
};

/// How an atomic or a reduction combines two values.
#[derive(Debug, Clone, Copy)]
pub enum Update {
    Exchange,
    Add,
    Sub,
    And,
    Nand,
    Or,
    Xor,
    Extreme {
        larger: bool,
        signed: bool,
    },
    Increment,
    Decrement,
    SubtractIfRoom,
    SubtractToZero,
    /// These two work on each lane of the width.
    Float(Unit, Arithmetic),
    FloatExtreme {
        unit: Unit,
        larger: bool,
        nan_wins: bool,
    },
}

impl Update {
    /// By PTX's name for it.
    pub fn on_integers(name: &str, signed: bool) -> Option<Self> {
        Some(match name {
            "exch" => Self::Exchange,
            "min" | "max" => Self::Extreme { larger: name == "max", signed },
            "add" => Self::Add,
            "and" => Self::And,
            "or" => Self::Or,
            "xor" => Self::Xor,
            "inc" => Self::Increment,
            "dec" => Self::Decrement,
            _ => return None,
        })
    }

    pub fn on_floats(name: &str, unit: Unit) -> Option<Self> {
        Some(match name {
            "exch" => Self::Exchange,
            "add" => Self::Float(unit, Arithmetic::Add),
            "min" | "max" => Self::FloatExtreme { unit, larger: name == "max", nan_wins: false },
            _ => return None,
        })
    }

    /// As one instruction does it there: the adder in front of it has no subnormal floats.
    pub fn in_global_memory(self) -> Self {
        match self {
            Self::Float(unit @ Unit { format: F32, .. }, operation) => {
                Self::Float(Unit { flush: true, ..unit }, operation)
            }
            _ => self,
        }
    }

    /// As one instruction does it at a generic address.
    pub fn at(self, address: u64) -> Self {
        if address >> 32 >= window::OBJECTS { self.in_global_memory() } else { self }
    }

    pub fn apply(self, old: u64, new: u64, bits: u32) -> u64 {
        let new = new & mask(bits);
        let lanes = |unit: Unit, combine: &dyn Fn(u64, u64) -> u64| {
            let shifts = (0..bits).step_by(unit.format.bits() as usize);
            shifts.fold(0, |all, shift| all | combine(old >> shift, new >> shift) << shift)
        };
        mask(bits)
            & match self {
                Self::Exchange => new,
                Self::Add => old.wrapping_add(new),
                Self::Sub => old.wrapping_sub(new),
                Self::And => old & new,
                Self::Nand => !(old & new),
                Self::Or => old | new,
                Self::Xor => old ^ new,
                Self::Extreme { larger, signed: true } => {
                    if (signed(old, bits) > signed(new, bits)) == larger { old } else { new }
                }
                Self::Extreme { larger, .. } => {
                    if larger {
                        old.max(new)
                    } else {
                        old.min(new)
                    }
                }
                Self::Increment => {
                    if old >= new {
                        0
                    } else {
                        old + 1
                    }
                }
                Self::Decrement => {
                    if old == 0 || old > new {
                        new
                    } else {
                        old - 1
                    }
                }
                Self::SubtractIfRoom => old.checked_sub(new).unwrap_or(old),
                Self::SubtractToZero => old.saturating_sub(new),
                Self::Float(unit, operation) => {
                    lanes(unit, &|a, b| unit.compute(operation, [a, b, 0]))
                }
                Self::FloatExtreme { unit, larger, nan_wins } => {
                    lanes(unit, &|a, b| unit.extreme(a, b, larger, nan_wins))
                }
            }
    }
}
