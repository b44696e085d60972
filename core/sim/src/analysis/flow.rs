//! How values flow through one routine, by way of its registers and the variables on its stack.
//!
//! A register holds what was last written to it in the same basic block, or else what any of its
//! writers gave it.

use super::stack::Variables;
use crate::{
    address::routine_at,
    program::{Action, Op, Pc, Reg, Routine},
};
use std::ops::Range;

pub struct Flow<'p> {
    /// Of the whole program.
    pub ops: &'p [Op],
    pub routine: &'p Routine,
    pub range: Range<Pc>,
    /// Sorted pairs of a register and an operation that writes it.
    writers: Vec<(Reg, Pc)>,
    /// Ascending: the operations that a jump comes to.
    targets: Vec<Pc>,
    pub variables: Variables,
}

/// What some values are computed from.
pub struct Origins {
    /// For each register.
    pub registers: Vec<bool>,
    /// For each operation of the routine.
    ops: Vec<bool>,
    entry: Pc,
}

impl Origins {
    pub fn has_op(&self, pc: Pc) -> bool {
        self.ops[pc - self.entry]
    }
}

impl<'p> Flow<'p> {
    pub fn new(ops: &'p [Op], routine: &'p Routine, end: Pc) -> Self {
        let (range, mut writers) = (routine.entry..end, Vec::new());
        range.clone().for_each(|pc| ops[pc].writes(|register| writers.push((register, pc))));
        writers.sort_unstable();
        let jumps = |pc: Pc| ops[pc].successors(pc).filter(move |&target| target != pc + 1);
        let mut targets: Vec<_> = range.clone().flat_map(jumps).collect();
        targets.sort_unstable();
        let mut flow =
            Self { ops, routine, range, writers, targets, variables: Variables::default() };
        let constant = |register| flow.constant(register);
        let is_written_once = |register| flow.writers(register).len() == 1;
        flow.variables = Variables::find(flow.each(), is_written_once, constant);
        flow
    }

    pub fn each(&self) -> impl Iterator<Item = (Pc, &'p Op)> + Clone + use<'p> {
        self.range.clone().zip(&self.ops[self.range.clone()])
    }

    pub fn writers(&self, register: Reg) -> &[(Reg, Pc)] {
        let rest = &self.writers[self.writers.partition_point(|(other, _)| *other < register)..];
        &rest[..rest.partition_point(|(other, _)| *other == register)]
    }

    /// The operation that has last written a register whenever a thread comes to `pc`, if that is
    /// in the same basic block.
    pub fn local_writer(&self, register: Reg, pc: Pc) -> Option<Pc> {
        let writers = self.writers(register);
        let &(_, writer) = writers[..writers.partition_point(|&(_, at)| at < pc)].last()?;
        let next_target =
            self.targets.get(self.targets.partition_point(|&target| target <= writer));
        next_target.is_none_or(|&target| target > pc).then_some(writer)
    }

    /// The value of a register that nothing writes.
    pub fn constant(&self, register: Reg) -> Option<u64> {
        let is_fixed = self.writers(register).is_empty();
        (is_fixed && !self.routine.parameters.contains(&register))
            .then(|| self.routine.frame[register])
    }

    /// The number of the routine that a direct call goes to, with the call's arguments.
    pub fn callee<'o>(&self, op: &'o Op) -> Option<(usize, &'o [Reg])> {
        let Op::Effect(call) = op else { return None };
        let (Action::Call, [target, arguments @ ..]) = (&call.action, &call.inputs[..]) else {
            return None;
        };
        Some((routine_at(self.constant(*target)?)?, arguments))
    }

    /// Of what these operations read. They count among the origins themselves.
    pub fn origins(&self, mut work: Vec<Pc>) -> Origins {
        let (entry, registers) = (self.range.start, vec![false; self.routine.frame.len()]);
        let mut origins = Origins { registers, ops: vec![false; self.range.len()], entry };
        let (mut stores, mut has_all_writers) =
            (self.variables.stores(), origins.registers.clone());
        while let Some(pc) = work.pop() {
            if std::mem::replace(&mut origins.ops[pc - entry], true) {
                continue;
            }
            self.ops[pc].reads(|register| {
                origins.registers[register] = true;
                if let Some(writer) = self.local_writer(register, pc) {
                    work.push(writer);
                } else if !std::mem::replace(&mut has_all_writers[register], true) {
                    work.extend(self.writers(register).iter().map(|(_, writer)| writer));
                }
            });
            if let Some(slot) = self.variables.slot(pc)
                && matches!(&self.ops[pc], Op::Transfer(it) if it.loads)
            {
                work.extend(stores.take_overlapping(slot));
            }
        }
        origins
    }
}
