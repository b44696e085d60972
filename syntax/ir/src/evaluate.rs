//! Computes with integers and addresses as IR does. A value is its bits, in the low end of a `u128`.

use crate::{Layout, Opcode, Stride, tree::Instruction};

/// A mask of so many bits, which are held to between 1 and 128.
pub fn low_bits(bits: u32) -> u128 {
    u128::MAX >> (128 - bits.clamp(1, 128))
}

/// The low `bits` of `value`, as a signed number.
pub fn sign_extend(value: u128, bits: u32) -> i128 {
    let unused = 128 - bits.clamp(1, 128);
    (value << unused).cast_signed() >> unused
}

impl Opcode {
    /// What a binary operation makes of two integers and their width. The result is still to be cut to
    /// that width. A division by zero gives zero.
    pub fn integer_function(self) -> Option<fn(u128, u128, u32) -> u128> {
        Some(match self {
            Self::Add => |a, b, _| a.wrapping_add(b),
            Self::Sub => |a, b, _| a.wrapping_sub(b),
            Self::Mul => |a, b, _| a.wrapping_mul(b),
            Self::And => |a, b, _| a & b,
            Self::Or => |a, b, _| a | b,
            Self::Xor => |a, b, _| a ^ b,
            Self::Shl => |a, b, _| a.unbounded_shl(b as u32),
            Self::LShr => |a, b, _| a.unbounded_shr(b as u32),
            Self::AShr => |a, b, n| sign_extend(a, n).unbounded_shr(b as u32) as u128,
            Self::UDiv => |a, b, _| a.checked_div(b).unwrap_or(0),
            Self::URem => |a, b, _| a.checked_rem(b).unwrap_or(0),
            Self::SDiv => {
                |a, b, n| sign_extend(a, n).checked_div(sign_extend(b, n)).unwrap_or(0) as u128
            }
            Self::SRem => {
                |a, b, n| sign_extend(a, n).checked_rem(sign_extend(b, n)).unwrap_or(0) as u128
            }
            _ => return None,
        })
    }
}

impl<'a> Layout<'_, 'a> {
    /// The result of an instruction or a constant expression whose operands have these values.
    /// `None` for vectors, for floating-point arithmetic, and for all that depends on the target.
    pub fn fold(&self, it: &Instruction<'a>, values: &[u128]) -> Option<u128> {
        let result = self.module.result_type(it).filter(|ty| ty.lanes().is_none())?;
        let bits = self.width(&it.operands.first()?.ty.ty)?;
        let values: Vec<_> = (it.operands.iter().zip(values))
            .map(|(operand, value)| Some(value & low_bits(self.width(&operand.ty.ty)?)))
            .collect::<Option<_>>()?;
        let value = match (it.op, &values[..]) {
            (Opcode::GetElementPtr, [base, indices @ ..]) => {
                base.wrapping_add(self.offset(it, indices)?)
            }
            (Opcode::SExt, &[a]) => sign_extend(a, bits).cast_unsigned(),
            (Opcode::Trunc | Opcode::ZExt | Opcode::BitCast, &[a]) => a,
            (Opcode::PtrToInt | Opcode::PtrToAddr | Opcode::IntToPtr, &[a]) => a,
            (Opcode::ICmp, &[a, b]) => {
                let predicate = it.int_predicate()?;
                let order = if predicate.is_signed() {
                    sign_extend(a, bits).cmp(&sign_extend(b, bits))
                } else {
                    a.cmp(&b)
                };
                predicate.holds(order).into()
            }
            (op, &[a, b]) => op.integer_function()?(a, b, bits),
            _ => return None,
        };
        Some(value & low_bits(self.width(&result)?))
    }

    /// What a `getelementptr` with these indices adds to its pointer.
    fn offset(&self, it: &Instruction<'a>, indices: &[u128]) -> Option<u128> {
        let mut offset = 0i128;
        for ((stride, operand), &index) in
            self.strides(it).ok()?.iter().zip(&it.operands[1..]).zip(indices)
        {
            offset = offset.wrapping_add(match *stride {
                Stride::Field(start) => start.into(),
                Stride::Scale(size) => {
                    sign_extend(index, self.width(&operand.ty.ty)?).wrapping_mul(size.into())
                }
            });
        }
        Some(offset.cast_unsigned())
    }
}
