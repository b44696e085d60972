//! What each cast makes of a value, for instructions and for constant expressions.

use super::values::{self, format};
use crate::{
    float::Rounding,
    stop::{Result, Stop},
};
use llvm_ir_parser::{Layout, Opcode, Type, low_bits, sign_extend};
use std::sync::Arc;

/// Of up to three scalars. The result is cut to its width afterwards.
pub type Formula = Arc<dyn Fn([u128; 3]) -> u128 + Send + Sync>;

/// Saturates, and takes a NaN to zero.
pub fn to_integer(value: f64, bits: u32, is_signed: bool) -> u128 {
    let most = (low_bits(bits) >> 1).cast_signed();
    if is_signed {
        (value as i128).clamp(-most - 1, most) as u128
    } else {
        (value as u128).min(low_bits(bits))
    }
}

pub fn cast(layout: &Layout<'_, '_>, opcode: Opcode, from: &Type, to: &Type) -> Result<Formula> {
    let (bits, to_bits, is_signed) =
        (values::width(layout, from)?, values::width(layout, to)?, opcode.is_signed());
    Ok(match opcode {
        Opcode::Trunc | Opcode::ZExt | Opcode::PtrToInt | Opcode::PtrToAddr | Opcode::IntToPtr => {
            Arc::new(|[a, ..]| a)
        }
        Opcode::SExt => Arc::new(move |[a, ..]| sign_extend(a, bits) as u128),
        Opcode::AddrSpaceCast => {
            let (from, to) = (values::space(from)?, values::space(to)?);
            Arc::new(
                move |[a, ..]| if a == 0 { 0 } else { to.narrow(from.to_generic(a as u64)).into() },
            )
        }
        Opcode::FpTrunc | Opcode::FpExt => {
            let (from, to) = (format(from)?, format(to)?);
            Arc::new(move |[a, ..]| from.convert(a as u64, to, Rounding::Nearest).into())
        }
        Opcode::FpToSi | Opcode::FpToUi => {
            let from = format(from)?;
            // Narrow integers come from a wider conversion, and wrap.
            let bits = to_bits.max(16);
            Arc::new(move |[a, ..]| match to_bits {
                ..=64 => {
                    crate::ptx::float_to_integer(from, from.value(a as u64), bits, is_signed).into()
                }
                _ => to_integer(from.value(a as u64), bits, is_signed),
            })
        }
        Opcode::SiToFp | Opcode::UiToFp => {
            let to = format(to)?;
            Arc::new(move |[a, ..]| {
                let negative = is_signed && sign_extend(a, bits) < 0;
                let magnitude = if negative { sign_extend(a, bits).unsigned_abs() } else { a };
                to.round_integer(magnitude, negative, Rounding::Nearest).into()
            })
        }
        _ => return Err(Stop::unsupported(format!("`{opcode}`"))),
    })
}
