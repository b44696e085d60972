//! What can decide where a thread goes. A poll loop that changes only other things, such as a
//! count of its rounds that it never tests, is still a cycle.

use super::{flow::Flow, loops};
use crate::program::{Action, Op, Pc, Reg, Slot};

/// The registers that can, and the places on the stack that cannot.
pub fn of(flow: &Flow<'_>, is_kernel: bool) -> (Vec<Reg>, Vec<Slot>) {
    let may_repeat = loops::spanned(flow);
    let steers = |&(pc, op): &(Pc, &Op)| match op {
        // No cycle comes here, for nothing calls a kernel.
        _ if is_kernel && !may_repeat[pc - flow.range.start] => false,
        Op::Transfer(_) if flow.variables.slot(pc).is_some() => false,
        // If it changes memory, that is seen.
        Op::Transfer(store) if !store.loads => may_repeat[pc - flow.range.start],
        _ => !op.is_pure() && !matches!(op.action(), Some(Action::Sleep)),
    };
    let origins = flow.origins(flow.each().filter(steers).map(|(pc, _)| pc).collect());
    let varies = |&register: &Reg| origins.registers[register] && flow.constant(register).is_none();
    let idle = flow.variables.each_store().filter(|(pc, _)| !origins.has_op(*pc));
    let mut idle: Vec<_> = idle.map(|(_, slot)| slot).collect();
    idle.sort_unstable();
    idle.dedup();
    ((0..origins.registers.len()).filter(varies).collect(), idle)
}
