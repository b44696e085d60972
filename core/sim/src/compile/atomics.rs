//! IR's atomics and fences, with the order that their measured PTX has.
//!
//! A release may drop an ordering or a scope, or put fences round the access. A compare-and-swap
//! loop runs as one step, which is how it looks to other threads.

use super::{
    body::{Body, Current},
    values,
};
use crate::{
    float::{Arithmetic, Unit},
    order::{Order, Scope},
    program::{self, Action, AtomicKind, Binary, Op},
    ptx,
    stop::{Result, Stop},
    update::Update,
};
use llvm_ir_parser::{
    Atomic, AtomicOperation, AtomicOrdering, Opcode, Type,
    tree::{Instruction, Operand},
};
use ptx_explorer_catalog::{
    answer::is_compare_and_swap_loop,
    call::{SYSTEM_SCOPE, atomic_choices, atomic_construct},
};
use ptx_explorer_measured::Form;
use ptx_explorer_ptx::{InstructionName, Opcode as PtxOpcode, StateSpace};

/// An atomic access with the fences round it.
pub struct Access {
    before: Vec<Order>,
    pub order: Order,
    after: Vec<Order>,
    is_loop: bool,
}

/// What the IR asks for, where the registry does not say what becomes of it.
fn order_as_written(atomic: &Atomic<'_>) -> Result<Order> {
    Ok(Order {
        acquire: atomic.orderings.iter().any(|ordering| ordering.acquires()),
        release: atomic.orderings.iter().any(|ordering| ordering.releases()),
        scope: match atomic.scope {
            "" | SYSTEM_SCOPE | "device" => Scope::Gpu,
            "cluster" => Scope::Cluster,
            "block" => Scope::Block,
            other => return Err(Stop::unsupported(format!("the scope \"{other}\""))),
        },
    })
}

impl Access {
    fn of(form: &Form) -> Option<Self> {
        let names: Vec<_> = form.ptx.instruction_names().collect();
        let last = |opcodes: &[PtxOpcode]| {
            names.iter().rposition(|it| {
                opcodes.contains(&it.opcode) && !it.spaces().any(StateSpace::is_param)
            })
        };
        let at = last(&[PtxOpcode::Atom]).or_else(|| last(&[PtxOpcode::Ld, PtxOpcode::St]))?;
        let fences = |part: &[InstructionName<'_>]| {
            let fences =
                part.iter().filter(|it| matches!(it.opcode, PtxOpcode::Fence | PtxOpcode::Membar));
            fences.map(|&it| ptx::order_of(it)).collect()
        };
        Some(Self {
            before: fences(&names[..at]),
            order: ptx::order_of(names[at]),
            after: fences(&names[at..]),
            is_loop: is_compare_and_swap_loop(&form.ptx),
        })
    }

    fn narrow(&mut self, scope: Scope) {
        for order in self.before.iter_mut().chain([&mut self.order]).chain(&mut self.after) {
            order.scope = order.scope.min(scope);
        }
    }
}

fn update(operation: AtomicOperation, ty: &Type, unit: Option<Unit>) -> Option<Update> {
    use AtomicOperation::*;
    Some(match operation {
        Xchg => Update::Exchange,
        FAdd => Update::Float(unit?, Arithmetic::Add),
        FSub => Update::Float(unit?, Arithmetic::Sub),
        FMax | FMin | FMaximum | FMinimum => Update::FloatExtreme {
            unit: unit?,
            larger: matches!(operation, FMax | FMaximum),
            nan_wins: matches!(operation, FMaximum | FMinimum),
        },
        _ if matches!(ty, Type::Vector(..)) => return None,
        Add => Update::Add,
        Sub => Update::Sub,
        And => Update::And,
        Nand => Update::Nand,
        Or => Update::Or,
        Xor => Update::Xor,
        Max | Min => Update::Extreme { larger: operation == Max, signed: true },
        UMax | UMin => Update::Extreme { larger: operation == UMax, signed: false },
        UIncWrap => Update::Increment,
        UDecWrap => Update::Decrement,
        USubCond => Update::SubtractIfRoom,
        USubSat => Update::SubtractToZero,
        _ => return None,
    })
}

impl<'a> Body<'_, 'a> {
    fn measured_access(
        &self,
        it: &Instruction<'a>,
        ty: &Type,
        pointer: &Type,
    ) -> Option<Result<Access>> {
        let atomic = it.atomic()?;
        let name = atomic_construct(it.op, &atomic);
        let is_arithmetic =
            it.op == Opcode::AtomicRmw && atomic.operation() != Some(AtomicOperation::Xchg);
        let moved =
            if is_arithmetic { ty.clone() } else { Type::Int(8 * self.layout.size(ty)? as u32) };
        let surveyed = |pointer: &Type, choices: &[&str]| match self.construct(
            &name,
            &[moved.clone(), pointer.clone()],
            choices,
        )? {
            Ok(form) => Access::of(form).map(Ok),
            Err(stop) => Some(Err(stop)),
        };
        let (generic, scope_at) = (&Type::Ptr(0), atomic.orderings.len());
        let mut all = atomic_choices(&atomic.orderings, atomic.scope);
        all.push(self.float_mode.denormals());
        surveyed(pointer, &all).or_else(|| surveyed(generic, &all)).or_else(|| {
            // The rarer types were tried with one choice at a time.
            let mut plain = atomic_choices(&vec![AtomicOrdering::Monotonic; scope_at], "");
            plain.push("ieee");
            let alone = |at: usize| {
                let mut choices = plain.clone();
                choices[at] = all[at];
                surveyed(generic, &choices)
            };
            let (ordered, scoped) = (alone(0)?, alone(scope_at)?);
            Some(ordered.and_then(|mut access| {
                access.narrow(scoped?.order.scope);
                Ok(access)
            }))
        })
    }

    /// Has `emit` make the access to a value of type `ty`, between the fences that LLVM adds.
    pub fn as_lowered(
        &mut self,
        it: &Instruction<'a>,
        ty: &Type,
        pointer: &Operand<'a>,
        emit: impl FnOnce(&mut Self, &Access) -> Result,
    ) -> Result {
        let access = match self.measured_access(it, ty, &pointer.ty.ty) {
            Some(access) => access?,
            None => Access {
                before: Vec::new(),
                order: order_as_written(&it.atomic().unwrap_or_default())?,
                after: Vec::new(),
                is_loop: false,
            },
        };
        access.before.iter().for_each(|&order| ptx::fence(self.code, order));
        emit(self, &access)?;
        access.after.iter().for_each(|&order| ptx::fence(self.code, order));
        Ok(())
    }

    /// With the arithmetic that a loop would do: a single instruction has its own.
    fn unit_in_loop(&self, ty: &Type) -> Result<Unit> {
        let sum = self.construct(
            "ir.fadd",
            std::slice::from_ref(ty.scalar()),
            &[self.float_mode.denormals()],
        );
        let Some(Ok(sum)) = sum else { return self.unit(ty) };
        let flush = matches!(&sum.ptx.0[..], [only] if only.instruction_name().is_some_and(|it| it.has("ftz")));
        Ok(Unit { flush, ..Unit::new(values::format(ty)?) })
    }

    fn modify(
        &mut self,
        current: &Current<'_, 'a>,
        pointer: &Operand<'a>,
        operands: &[Operand<'a>],
        access: &Access,
    ) -> Result {
        let (ty, address, &Access { order, is_loop, .. }) =
            (&operands[0].ty.ty, self.generic(pointer)?, access);
        let size = self.width(ty)? as usize / 8;
        if !matches!(size, 1 | 2 | 4 | 8) {
            return Err(current.unknown());
        }
        let action = |kind| Action::Atomic(program::Atomic { kind, size, order });
        if let ([expected, new], &[old, swapped]) = (operands, current.to) {
            let values = [self.one(expected)?, self.one(new)?];
            self.code.act(
                action(AtomicKind::CompareAndSwap),
                &[address, values[0], values[1]],
                &[old],
            );
            self.code.push(Op::Equal(Binary { to: swapped, a: old, b: values[0], mask: 0 }));
            return Ok(());
        }
        let unit = if is_loop { self.unit_in_loop(ty) } else { values::format(ty).map(Unit::new) };
        let operation = current.it.atomic().and_then(|atomic| atomic.operation());
        let update = operation
            .and_then(|operation| update(operation, ty, unit.ok()))
            .ok_or_else(|| current.unknown())?;
        let kind = if is_loop { AtomicKind::Loop(update) } else { AtomicKind::Update(update) };
        let inputs = [vec![address], self.value(&operands[0])?].concat();
        self.code.act(action(kind), &inputs, current.to);
        Ok(())
    }

    fn fence(&mut self, current: &Current<'_, 'a>) -> Result {
        let atomic = current.it.atomic().unwrap_or_default();
        match self.construct("ir.fence", &[], &atomic_choices(&atomic.orderings, atomic.scope)) {
            Some(form) => self.emit(form?, &[], &[]).ok_or_else(|| current.unknown()),
            None => order_as_written(&atomic).map(|order| ptx::fence(self.code, order)),
        }
    }

    pub fn atomic(&mut self, current: &Current<'_, 'a>) -> Result {
        match &current.it.operands[..] {
            [] => self.fence(current),
            [_] => Err(current.unknown()),
            [pointer, operands @ ..] => {
                self.as_lowered(current.it, &operands[0].ty.ty, pointer, |body, access| {
                    body.modify(current, pointer, operands, access)
                })
            }
        }
    }
}
