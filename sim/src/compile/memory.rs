//! IR's loads, stores, addresses and atomics, and how parameters arrive.

use super::{
    body::{Body, Work},
    link::alignment,
    values::{self, Scalar, Stride},
};
use crate::{
    float::Arithmetic,
    machine::{Order, Scope, Update},
    program::{Op, Reg, Space, Three, Transfer, little_endian, mask},
    ptx,
    stop::{Result, Stop},
};
use llvm_ir_parser::{
    Type,
    tree::{Definition, Instruction, Operand},
};
use ptx_explorer_core::launch::{Kernel, by_value};

fn order(instruction: &Instruction<'_>) -> Result<Order> {
    let has = |words: [&str; 3]| words.iter().any(|word| instruction.word(word).is_some());
    let scope = instruction.word("syncscope").and_then(|word| word.argument);
    Ok(Order {
        acquire: has(["acquire", "acq_rel", "seq_cst"]),
        release: has(["release", "acq_rel", "seq_cst"]),
        scope: match scope.map(|scope| scope.trim().trim_matches('"')) {
            None | Some("" | "device") => Scope::Gpu,
            Some("cluster") => Scope::Cluster,
            Some("block") => Scope::Block,
            Some(other) => return Err(Stop::unsupported(format!("the scope \"{other}\""))),
        },
    })
}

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

    /// `order` is for one that is atomic or volatile.
    pub fn transfer(
        &mut self,
        loads: bool,
        (pointer, space): (Reg, Space),
        (registers, ty): (&[Reg], &Type),
        claimed: u64,
        order: Option<Order>,
    ) -> Result {
        let scalars = self.stored(ty)?;
        // The card needs no more than the alignment of the widest access that LLVM makes of it.
        let size = scalars.last().map_or(0, |last| last.offset + last.bytes());
        let alignment = claimed.min(size.next_power_of_two().min(16) as u64) as usize;
        let order = order.filter(|_| {
            scalars.iter().all(|one| one.bytes().is_power_of_two() && one.bytes() <= alignment)
        });
        match (registers, &scalars[..], order) {
            (&[value], [one], None) => {
                let transfer = Transfer {
                    value,
                    pointer,
                    space,
                    size: one.bytes() as u8,
                    alignment: alignment as u8,
                };
                self.code.push(if loads { Op::Load(transfer) } else { Op::Store(transfer) });
            }
            _ => {
                let parts = registers
                    .iter()
                    .zip(&scalars)
                    .map(|(&register, one)| (register, one.offset, one.bytes()));
                let address = ptx::generic(self.code, pointer, space);
                ptx::transfer(self.code, loads, address, parts.collect(), alignment, order);
            }
        }
        for (&register, one) in
            registers.iter().zip(scalars).filter(|(_, one)| loads && one.bits % 8 != 0)
        {
            self.code.pure(register, [register], move |[value]| value & mask(one.bits));
        }
        Ok(())
    }

    fn address(
        &mut self,
        work: &Work<'_, 'a>,
        base: &Operand<'a>,
        indices: &[Operand<'a>],
    ) -> Result {
        let (strides, mask) =
            (values::strides(self.module, &self.layout, work.it)?, mask(self.width(work.ty)?));
        for (lane, &to) in work.to.iter().enumerate() {
            let own = |all: Vec<Reg>, ty: &Type| {
                all[if matches!(ty, Type::Vector(..)) { lane } else { 0 }]
            };
            let (mut a, mut fixed) = (own(self.value(base)?, &base.ty.ty), 0u64);
            for (stride, index) in strides.iter().zip(indices) {
                match (stride, index.integer()) {
                    (Stride::Field(offset), _) => fixed = fixed.wrapping_add(*offset),
                    (Stride::Scale(size), Some(index)) => {
                        fixed = fixed.wrapping_add(size.wrapping_mul(index as u64))
                    }
                    (&Stride::Scale(scale), None) => {
                        let (b, unused) = (
                            own(self.value(index)?, &index.ty.ty),
                            64 - self.width(&index.ty.ty)?.min(64),
                        );
                        self.code.push(Op::Index {
                            three: Three { to, a, b, mask },
                            scale,
                            unused,
                        });
                        a = to;
                    }
                }
            }
            if a != to || fixed != 0 {
                let b = self.code.constant(fixed);
                self.code.push(Op::Add(Three { to, a, b, mask }));
            }
        }
        Ok(())
    }

    fn update(&self, name: &str, ty: &Type) -> Option<Update> {
        let unit = || self.unit(ty).ok();
        Some(match name {
            "xchg" => Update::Exchange,
            "fadd" => Update::Float(unit()?, Arithmetic::Add),
            "fsub" => Update::Float(unit()?, Arithmetic::Sub),
            "fmax" | "fmin" | "fmaximum" | "fminimum" => Update::FloatExtreme {
                unit: unit()?,
                larger: name.starts_with("fmax"),
                nan_wins: name.ends_with("mum"),
            },
            _ if matches!(ty, Type::Vector(..)) => return None,
            "add" => Update::Add,
            "sub" => Update::Sub,
            "and" => Update::And,
            "nand" => Update::Nand,
            "or" => Update::Or,
            "xor" => Update::Xor,
            "max" | "min" | "umax" | "umin" => {
                Update::Extreme { larger: name.ends_with("max"), signed: !name.starts_with('u') }
            }
            "uinc_wrap" => Update::Increment,
            "udec_wrap" => Update::Decrement,
            "usub_cond" => Update::SubtractIfRoom,
            "usub_sat" => Update::SubtractToZero,
            _ => return None,
        })
    }

    fn atomic(
        &mut self,
        work: &Work<'_, 'a>,
        pointer: &Operand<'a>,
        operands: &[Operand<'a>],
    ) -> Result {
        let (ty, order, address) = (&operands[0].ty.ty, order(work.it)?, self.generic(pointer)?);
        let size = self.width(ty)? as usize / 8;
        if !matches!(size, 1 | 2 | 4 | 8) {
            return Err(work.unknown());
        }
        if let ([expected, new], &[old, swapped]) = (operands, work.to) {
            let (expected, new) = (self.one(expected)?, self.one(new)?);
            self.code.produce(old, move |m, t| {
                m.compare_and_swap(
                    t,
                    (m.get(t, address), size),
                    order,
                    [expected, new].map(|at| m.get(t, at)),
                )
            });
            self.code.push(Op::Equal(Three { to: swapped, a: old, b: expected, mask: 0 }));
            return Ok(());
        }
        let name = work.it.flags.last().map_or("", |word| word.name);
        let update = self.update(name, ty).ok_or_else(|| work.unknown())?;
        for (lane, (&to, value)) in work.to.iter().zip(self.value(&operands[0])?).enumerate() {
            let offset = (lane * size) as u64;
            self.code.produce(to, move |m, t| {
                m.update(
                    t,
                    (m.get(t, address).wrapping_add(offset), size),
                    order,
                    update,
                    m.get(t, value),
                )
            });
        }
        Ok(())
    }

    pub fn memory(&mut self, work: &Work<'_, 'a>) -> Result {
        let it = work.it;
        let claimed = |body: &Self, ty: &Type| {
            let natural =
                body.layout.size_and_alignment(ty).ok_or_else(|| values::unknown_type(ty))?;
            Ok((natural.0, alignment(&it.clauses).unwrap_or(natural.1)))
        };
        match (it.opcode, &it.operands[..]) {
            ("getelementptr", [base, indices @ ..]) => self.address(work, base, indices),
            ("load" | "store", [stored @ .., pointer]) => {
                let (registers, ty) = match stored {
                    [value] => (self.value(value)?, &value.ty.ty),
                    _ => (work.to.to_vec(), work.ty),
                };
                let is_ordered = it.word("atomic").or(it.word("volatile")).is_some();
                let (place, order) = (
                    (self.one(pointer)?, values::space(&pointer.ty.ty)?),
                    is_ordered.then(|| order(it)).transpose()?,
                );
                self.transfer(
                    stored.is_empty(),
                    place,
                    (&registers, ty),
                    claimed(self, ty)?.1,
                    order,
                )
            }
            ("alloca", count) => {
                let (size, aligned) =
                    claimed(self, it.ty.as_ref().map_or(&Type::Void, |spelt| &spelt.ty))?;
                let count = match count.first() {
                    Some(count) => self.one(count)?,
                    None => self.code.constant(1),
                };
                let space = values::space(work.ty)?;
                self.code.produce(work.to[0], move |m, t| {
                    let pointer = m.alloca(t, size.saturating_mul(m.get(t, count)), aligned)?;
                    Ok(space.narrow(Space::Local.to_generic(pointer)))
                });
                Ok(())
            }
            ("atomicrmw" | "cmpxchg", [pointer, operands @ ..]) if !operands.is_empty() => {
                self.atomic(work, pointer, operands)
            }
            // It only keeps the compiler from moving things.
            ("fence", _) if it.core.contains("singlethread") => Ok(()),
            ("fence", _) => {
                ptx::fence(self.code, order(it)?);
                Ok(())
            }
            _ => Err(work.unknown()),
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
                    let start = (addresses[at] & mask(32)) as usize + one.offset;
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
            self.code.produce(pointer, move |m, t| {
                let copy = Space::Local.to_generic(m.alloca(t, size, aligned)?);
                let bytes =
                    m.read(t, space.to_generic(m.get(t, pointer)), size as usize, 1)?.to_vec();
                m.write(t, copy, &bytes, 1).map(|()| space.narrow(copy))
            });
        }
        Ok(())
    }
}
