//! The values of constants and of constant expressions.

use super::{casts::cast, values};
use crate::{
    address::UNDEFINED_FUNCTION,
    bits::mask,
    stop::{Result, Stop},
};
use llvm_ir_parser::{
    Constant, Layout, Type,
    tree::{Global, Instruction, Module, Name, Operand},
};
use std::collections::HashMap;

pub struct Constants<'c, 'a> {
    pub module: &'c Module<'a>,
    pub layout: &'c Layout<'c, 'a>,
    pub addresses: &'c HashMap<String, u64>,
}

impl Constants<'_, '_> {
    fn address(&self, name: Name<'_>) -> Result<u64> {
        let key = name.key();
        // Unoptimised CUDA passes the address of `threadIdx` about, and never reads it.
        let is_weak =
            |global: &Global<'_>| global.prefix.iter().any(|word| word.name == "extern_weak");
        match self.addresses.get(&*key) {
            Some(&address) => Ok(address),
            None if self.module.function(&key).is_some()
                || self.module.global(&key).is_some_and(is_weak) =>
            {
                Ok(UNDEFINED_FUNCTION)
            }
            None => {
                Err(Stop::unsupported(format!("`{}`, which this module does not define", name.0)))
            }
        }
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
        let all: Vec<u64> = match operand.constant() {
            Some(Constant::Undefined | Constant::Zero) => vec![0; shape.len()],
            Some(Constant::Integer(value)) => whole(value.cast_unsigned()),
            Some(Constant::Float(bits)) => vec![bits],
            Some(Constant::Address(name)) => vec![self.address(name)?],
            Some(Constant::Bytes(bytes)) => bytes.iter().map(|&byte| byte.into()).collect(),
            Some(Constant::Members(members)) => {
                let each = members.iter().map(|member| self.scalars(member));
                each.collect::<Result<Vec<_>>>()?.concat()
            }
            Some(Constant::Splat(lane)) => {
                self.scalars(lane)?.into_iter().cycle().take(shape.len()).collect()
            }
            Some(Constant::Expression(expression)) => {
                whole(self.evaluate(expression, &operand.ty.ty)?)
            }
            None if operand.ty.ty == Type::Metadata => Vec::new(),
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
        let values = expression.operands.iter().map(|operand| self.scalar(operand));
        let values = values.collect::<Result<Vec<_>>>()?;
        match (self.layout.fold(expression, &values), &expression.operands[..]) {
            (Some(value), _) => Ok(value),
            // Those of floats and between address spaces are the target's own.
            (None, [from]) => {
                Ok(cast(self.layout, expression.op, &from.ty.ty, ty)?([values[0], 0, 0]))
            }
            _ => Err(Stop::unsupported(format!("the constant expression `{}`", expression.op))),
        }
    }

    /// Into memory that is zero.
    pub fn write(&self, operand: &Operand<'_>, memory: &mut [u8]) -> Result {
        let (ty, unfit) = (&operand.ty.ty, || values::unknown_type(&operand.ty.ty));
        match operand.constant() {
            Some(Constant::Undefined | Constant::Zero | Constant::Integer(0)) => {}
            Some(Constant::Bytes(bytes)) => {
                memory.iter_mut().zip(&*bytes).for_each(|(to, from)| *to = *from)
            }
            Some(Constant::Members(given)) => {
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
