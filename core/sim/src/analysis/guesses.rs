//! Finds the plain loads that give a compare-and-swap loop its first guess.
//!
//! Such a load races with other threads' swaps, to no harm: a stale guess only costs a turn. CUDA's
//! guide writes its loops so, and LLVM makes them of the atomics that PTX lacks.

use super::{flow::Flow, loops};
use crate::{
    order::Scope,
    program::{Action, Atomic, AtomicKind, Binary, Op, Pc, Reg, Semantics, Transfer},
};
use std::collections::HashSet;

/// An address as a register and an offset from it, whatever casts lie between.
fn place(flow: &Flow<'_>, mut register: Reg) -> (Reg, u64) {
    let (mut offset, mut seen) = (0u64, HashSet::new());
    while let &[(_, writer)] = flow.writers(register)
        && seen.insert(register)
    {
        register = match flow.ops[writer] {
            Op::Move { from, .. } | Op::Cast { from, .. } => from,
            Op::Add(Binary { a, b, .. }) if let Some(step) = flow.constant(b) => {
                offset = offset.wrapping_add(step);
                a
            }
            _ => break,
        };
    }
    (register, offset)
}

/// The loads from whose values a register is computed.
fn loads_behind<'p>(flow: &Flow<'p>, register: Reg) -> Vec<(Pc, &'p Transfer)> {
    let (mut loads, mut work, mut seen) = (Vec::new(), vec![register], HashSet::new());
    while let Some(register) = work.pop() {
        for &(_, pc) in flow.writers(register).iter().filter(|&&(_, pc)| seen.insert(pc)) {
            match &flow.ops[pc] {
                Op::Transfer(load) => loads.push((pc, &**load)),
                op if op.is_pure() => op.reads(|read| work.push(read)),
                _ => {}
            }
        }
    }
    loads
}

/// Each with the scope of its swap.
pub fn of(flow: &Flow<'_>) -> Vec<(Pc, Scope)> {
    let mut guesses = Vec::new();
    for ((_, op), is_in_loop) in flow.each().zip(loops::spanned(flow)) {
        if is_in_loop
            && let Op::Effect(swap) = op
            && let Action::Atomic(Atomic { kind: AtomicKind::CompareAndSwap, size, order }) =
                swap.action
            && let [address, expected, ..] = swap.inputs[..]
        {
            for (pc, load) in loads_behind(flow, expected) {
                if matches!(load.semantics, Semantics::Weak)
                    && load.size() == size
                    && place(flow, load.pointer) == place(flow, address)
                {
                    guesses.push((pc, order.scope));
                }
            }
        }
    }
    guesses
}
