//! The values of constants and of constant expressions.

use super::{
    arithmetic::{cast, integer_operation},
    values::{self, Stride},
};
use crate::{
    address::window,
    program::{mask, signed},
    stop::{Result, Stop},
};
use llvm_ir_parser::{
    Opcode, Type,
    tree::{Global, Instruction, Module, Operand, Term},
    unescape,
};
use ptx_explorer_launch::Layout;
use std::collections::HashMap;

pub struct Constants<'c, 'a> {
    pub module: &'c Module<'a>,
    pub layout: &'c Layout<'c, 'a>,
    pub addresses: &'c HashMap<String, u64>,
}

/// The address of a function that the module only declares, as in a table of virtual functions.
pub const UNDEFINED_FUNCTION: u64 = window::CODE << 32 | mask(32);

impl Constants<'_, '_> {
    fn is_only_declared(&self, key: &str) -> bool {
        // Unoptimised CUDA passes the address of `threadIdx` about, and never reads it.
        let is_weak = |global: &Global<'_>| {
            global.name.key() == key && global.prefix.iter().any(|word| word.name == "extern_weak")
        };
        !self.addresses.contains_key(key)
            && (self.module.function(key).is_some() || self.module.globals.iter().any(is_weak))
    }

    /// `undef` and `poison` are zero.
    pub fn scalars(&self, operand: &Operand<'_>) -> Result<Vec<u64>> {
        let unknown = || Stop::unsupported(format!("the constant `{}`", operand.text));
        let shape = values::scalars(self.module, self.layout, &operand.ty.ty)?;
        let whole = |value: u128| {
            shape
                .iter()
                .zip([value, value >> 64])
                .map(|(one, part)| part as u64 & mask(one.bits))
                .collect()
        };
        let all: Vec<u64> = match &operand.value {
            Term::Integer => whole(operand.integer().ok_or_else(unknown)?.cast_unsigned()),
            Term::Float => vec![operand.float().ok_or_else(unknown)?.0],
            Term::Keyword => vec![(operand.text == "true").into(); shape.len()],
            Term::Metadata(_) => Vec::new(),
            Term::Global(name) if self.is_only_declared(&name.key()) => vec![UNDEFINED_FUNCTION],
            Term::Global(name) => vec![*self.addresses.get(&*name.key()).ok_or_else(|| {
                Stop::unsupported(format!("`{}`, which this module does not define", name.0))
            })?],
            Term::Bytes(text) => unescape(text).iter().map(|&byte| byte.into()).collect(),
            Term::Aggregate(members) => members
                .iter()
                .map(|member| self.scalars(member))
                .collect::<Result<Vec<_>>>()?
                .concat(),
            Term::Splat(member) => {
                self.scalars(member)?.into_iter().cycle().take(shape.len()).collect()
            }
            Term::Expression(expression) => whole(self.evaluate(expression, &operand.ty.ty)?),
            _ => return Err(unknown()),
        };
        if all.len() == shape.len() { Ok(all) } else { Err(unknown()) }
    }

    fn scalar(&self, operand: &Operand<'_>) -> Result<u128> {
        match (&operand.ty.ty, &self.scalars(operand)?[..]) {
            (Type::Vector(..), _) | (_, []) => {
                Err(Stop::unsupported("a constant expression on vectors"))
            }
            (_, parts) => {
                Ok(parts.iter().rev().fold(0, |value, &part| value << 64 | u128::from(part)))
            }
        }
    }

    fn evaluate(&self, expression: &Instruction<'_>, ty: &Type) -> Result<u128> {
        let unknown =
            || Stop::unsupported(format!("the constant expression `{}`", expression.opcode));
        match (expression.op, &expression.operands[..]) {
            (Opcode::GetElementPtr, [base, indices @ ..]) => {
                let mut address = self.scalar(base)? as u64;
                for (stride, index) in
                    values::strides(self.module, self.layout, expression)?.into_iter().zip(indices)
                {
                    let bits = values::width(self.layout, &index.ty.ty)?.min(64);
                    address = address.wrapping_add(match stride {
                        Stride::Field(offset) => offset,
                        Stride::Scale(size) => {
                            size.wrapping_mul(signed(self.scalar(index)? as u64, bits) as u64)
                        }
                    });
                }
                Ok(address.into())
            }
            (Opcode::BitCast, [value]) => self.scalar(value),
            (opcode, [value]) => {
                Ok(cast(self.layout, opcode, &value.ty.ty, ty)?([self.scalar(value)?, 0, 0]))
            }
            (opcode, [a, b]) => {
                let operation = integer_operation(opcode).ok_or_else(unknown)?;
                Ok(operation(self.scalar(a)?, self.scalar(b)?, values::width(self.layout, ty)?))
            }
            _ => Err(unknown()),
        }
    }

    /// Into memory that is zero.
    pub fn write(&self, operand: &Operand<'_>, memory: &mut [u8]) -> Result {
        let (ty, unfit) = (&operand.ty.ty, || values::unknown_type(&operand.ty.ty));
        match &operand.value {
            Term::Keyword if operand.text != "true" => {}
            Term::Bytes(text) => {
                memory.iter_mut().zip(&*unescape(text)).for_each(|(to, from)| *to = *from)
            }
            Term::Aggregate(given) => {
                let members = values::members(self.module, self.layout, ty)?.ok_or_else(unfit)?;
                for (member, (_, start)) in given.iter().zip(members) {
                    self.write(member, memory.get_mut(start as usize..).ok_or_else(unfit)?)?;
                }
            }
            _ => {
                for (one, value) in values::scalars(self.module, self.layout, ty)?
                    .iter()
                    .zip(self.scalars(operand)?)
                {
                    let place =
                        memory.get_mut(one.offset..one.offset + one.bytes()).ok_or_else(unfit)?;
                    place.copy_from_slice(&value.to_le_bytes()[..one.bytes()]);
                }
            }
        }
        Ok(())
    }
}
