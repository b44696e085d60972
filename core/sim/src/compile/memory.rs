//! IR's loads, stores and addresses, and how parameters arrive.

use super::{
    body::{Body, Current},
    link::alignment,
    values::{self, Scalar},
};
use crate::{
    address::{Space, offset_of},
    bits::{little_endian, mask, signed},
    program::{Action, Binary, Cast, Op, Reg, Semantics},
    ptx,
    stop::{Result, Stop},
};
use llvm_ir_parser::{
    Opcode, Stride, Type,
    tree::{Definition, Instruction, Operand, Parameter},
};
use ptx_explorer_launch::{Kernel, by_value};
use ptx_explorer_measured::FeatureName;

impl<'a> Body<'_, 'a> {
    /// The scalars of a type in memory.
    fn stored(&self, ty: &Type) -> Result<Vec<Scalar>> {
        match matches!(ty, Type::Vector(..)) && self.width(ty)? % 8 != 0 {
            true => Err(Stop::unsupported(format!("`{ty}` in memory"))),
            false => self.scalars(ty),
        }
    }

    /// A register with a pointer as a generic address.
    pub fn generic(&mut self, pointer: &Operand<'a>) -> Result<Reg> {
        let (register, space) = (self.one(pointer)?, values::space(&pointer.ty.ty)?);
        Ok(ptx::generic(self.code, register, space))
    }

    /// Makes a pointer into `space` of one into local memory.
    pub fn on_stack(&mut self, to: Reg, local: Reg, space: Space) {
        let from = self.code.cast(local, Cast::ToGeneric(Space::Local));
        self.code.push(Op::Cast { to, from, cast: Cast::FromGeneric(space) });
    }

    pub fn transfer(
        &mut self,
        loads: bool,
        (pointer, space): (Reg, Space),
        (registers, ty): (&[Reg], &Type),
        claimed: u64,
        mut semantics: Semantics,
    ) -> Result {
        let scalars = self.stored(ty)?;
        // The card needs no more than the alignment of the widest access that LLVM makes of it.
        let size = scalars.last().map_or(0, |last| last.offset + last.bytes());
        let alignment = claimed.min(size.next_power_of_two().min(16) as u64) as usize;
        let is_whole = |one: &Scalar| one.bytes().is_power_of_two() && one.bytes() <= alignment;
        if matches!(semantics, Semantics::Volatile | Semantics::Atomic(_))
            && !scalars.iter().all(is_whole)
        {
            semantics = Semantics::Weak;
        }
        let parts = registers.iter().zip(&scalars).map(|(&to, one)| (to, one.offset, one.bytes()));
        ptx::transfer(self.code, loads, (pointer, space), parts, alignment.max(1), semantics);
        for (&register, one) in
            registers.iter().zip(scalars).filter(|(_, one)| loads && one.bits % 8 != 0)
        {
            self.code.pure(register, [register], move |[value]| value & mask(one.bits));
        }
        Ok(())
    }

    fn address(
        &mut self,
        current: &Current<'_, 'a>,
        base: &Operand<'a>,
        indices: &[Operand<'a>],
    ) -> Result {
        let strides = self.layout.strides(current.it).map_err(values::unknown_type)?;
        let mask = mask(self.width(current.ty)?);
        for (lane, &to) in current.to.iter().enumerate() {
            let own = |all: Vec<Reg>, ty: &Type| {
                all[if matches!(ty, Type::Vector(..)) { lane } else { 0 }]
            };
            let (mut a, mut fixed) = (own(self.value(base)?, &base.ty.ty), 0u64);
            for (stride, index) in strides.iter().zip(indices) {
                match (stride, index.integer()) {
                    (Stride::Field(offset), _) => fixed = fixed.wrapping_add(*offset),
                    (Stride::Scale(size), Some(number)) => {
                        let number = signed(number as u64, self.width(&index.ty.ty)?.min(64));
                        fixed = fixed.wrapping_add(size.wrapping_mul(number as u64))
                    }
                    (&Stride::Scale(scale), None) => {
                        let b = own(self.value(index)?, &index.ty.ty);
                        let unused = 64 - self.width(&index.ty.ty)?.min(64);
                        self.code.push(Op::Index {
                            three: Binary { to, a, b, mask },
                            scale,
                            unused,
                        });
                        a = to;
                    }
                }
            }
            if a != to || fixed != 0 {
                let b = self.code.constant(fixed);
                self.code.push(Op::Add(Binary { to, a, b, mask }));
            }
        }
        Ok(())
    }

    /// The kernel's parameter that a pointer is an offset from.
    fn base_parameter(&self, pointer: &Operand<'a>) -> Option<&Parameter<'a>> {
        let last = self.function.derivation(&self.scope, pointer).last();
        let base = last.map_or(pointer, |(_, base)| base);
        let Definition::Parameter(at) = self.scope.definition(base)? else { return None };
        let is_kernel = std::ptr::eq(self.function, self.symbols.functions[0]);
        is_kernel.then(|| &self.function.parameters[at])
    }

    /// Whether LLVM makes `ld.global.nc` of a load.
    fn is_read_only(&self, load: &Instruction<'a>, pointer: &Operand<'a>) -> bool {
        let heeds = |feature| self.job.backend().heeds(feature) == Some(true);
        let is_restricted = |parameter: &Parameter<'_>| {
            let has = |name| parameter.attributes.iter().any(|word| word.name == name);
            has("noalias") && has("readonly") && !has("byval")
        };
        load.attachments.iter().any(|it| it.kind == "!invariant.load")
            && heeds(FeatureName::ReadOnlyLoadInvariant)
            || self.base_parameter(pointer).is_some_and(is_restricted)
                && heeds(FeatureName::ReadOnlyLoadParameter)
    }

    pub fn memory(&mut self, current: &Current<'_, 'a>) -> Result {
        let it = current.it;
        let claimed = |body: &Self, ty: &Type| {
            let natural =
                body.layout.size_and_alignment(ty).ok_or_else(|| values::unknown_type(ty))?;
            Ok((natural.0, alignment(&it.clauses).unwrap_or(natural.1)))
        };
        match (it.op, &it.operands[..]) {
            (Opcode::GetElementPtr, [base, indices @ ..]) => self.address(current, base, indices),
            (Opcode::Load | Opcode::Store, [stored @ .., pointer]) => {
                let (registers, ty) = match stored {
                    [value] => (self.value(value)?, &value.ty.ty),
                    _ => (current.to.to_vec(), current.ty),
                };
                let (place, alignment) =
                    ((self.one(pointer)?, values::space(&pointer.ty.ty)?), claimed(self, ty)?.1);
                let transfer = |body: &mut Self, semantics| {
                    body.transfer(stored.is_empty(), place, (&registers, ty), alignment, semantics)
                };
                if it.word("atomic").is_some() {
                    self.as_lowered(it, ty, pointer, |body, access| {
                        transfer(body, Semantics::Atomic(access.order))
                    })
                } else if it.word("volatile").is_some() {
                    transfer(self, Semantics::Volatile)
                } else if stored.is_empty() && self.is_read_only(it, pointer) {
                    transfer(self, Semantics::ReadOnly)
                } else {
                    transfer(self, Semantics::Weak)
                }
            }
            (Opcode::Alloca, count) => {
                let (size, aligned) =
                    claimed(self, it.ty.as_ref().map_or(&Type::Void, |spelt| &spelt.ty))?;
                let size = match count.first() {
                    Some(count) => {
                        let count = self.one(count)?;
                        self.code.derive([count], move |[count]| size.saturating_mul(count))
                    }
                    None => self.code.constant(size),
                };
                let pointer = self.code.allocate(size, aligned);
                self.on_stack(current.to[0], pointer, values::space(current.ty)?);
                Ok(())
            }
            _ => Err(current.unknown()),
        }
    }

    /// Takes a kernel's arguments out of the parameter bank, and gives each `byval` parameter that
    /// is no grid constant a copy of its own.
    pub fn receive(&mut self, arguments: Option<(&Kernel<'_, '_>, &[u64])>) -> Result {
        for (at, parameter) in self.function.parameters.iter().enumerate() {
            let (registers, ty) =
                (self.values[&Definition::Parameter(at)].clone()?, &parameter.ty.ty);
            let Some(pointee) = by_value(parameter) else {
                let Some((_, addresses)) = arguments else { continue };
                for (register, one) in registers.into_iter().zip(self.stored(ty)?) {
                    let start = offset_of(addresses[at]) + one.offset;
                    self.code.frame[register] =
                        little_endian(&self.symbols.parameters[start..start + one.bytes()])
                            & mask(one.bits);
                }
                continue;
            };
            let (pointer, space) = (registers[0], values::space(ty)?);
            if let Some((kernel, addresses)) = arguments {
                self.code.frame[pointer] = space.narrow(addresses[at]);
                if kernel.grid_constants[at] || space == Space::Parameter {
                    continue;
                }
            }
            let (size, natural) = self
                .layout
                .size_and_alignment(&pointee)
                .ok_or_else(|| values::unknown_type(&pointee))?;
            let aligned = alignment(&parameter.attributes).unwrap_or(natural);
            let size = self.code.constant(size);
            let copy = self.code.allocate(size, aligned);
            let places = [(copy, Space::Local), (pointer, space)];
            let [to, from] = places.map(|(at, space)| self.code.cast(at, Cast::ToGeneric(space)));
            self.code.act(
                Action::MoveBytes { sets: false, alignments: [1, 1] },
                &[to, from, size],
                &[],
            );
            self.on_stack(pointer, copy, space);
        }
        Ok(())
    }
}
