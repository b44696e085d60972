//! Finds the plain loads that give a compare-and-swap loop its first guess.
//!
//! Such a load races with other threads' swaps, to no harm: a stale guess only costs a turn. CUDA's
//! guide writes its loops so, and LLVM makes them of the atomics that PTX lacks.

use super::{flow::Flow, loops, stack::Derived};
use crate::{
    order::Scope,
    program::{Action, Atomic, AtomicKind, Op, Pc, Reg, Semantics, Transfer},
};
use std::collections::{BTreeSet, HashSet};

/// How many calls may lie between a loop and its swap.
const WRAPPER_DEPTH: usize = 4;

#[derive(Clone, Copy)]
struct Swap {
    address: Reg,
    expected: Reg,
    size: usize,
    scope: Scope,
}

/// If the operation loads a variable on the stack, the registers that are ever stored there.
fn spilled(flow: &Flow<'_>, pc: Pc) -> Vec<Reg> {
    let Some(slot) = flow.variables.slot(pc) else { return Vec::new() };
    let value = |(pc, _): (Pc, _)| match &flow.ops[pc] {
        Op::Transfer(store) => store.parts.first().map(|part| part.register),
        _ => None,
    };
    flow.variables.each_store().filter(|(_, other)| *other == slot).filter_map(value).collect()
}

/// An address as a register and an offset from it, whatever copies and casts lie between.
fn place(flow: &Flow<'_>, mut register: Reg) -> (Reg, u64) {
    let (mut offset, mut seen) = (0u64, HashSet::new());
    while let &[(_, writer)] = flow.writers(register)
        && seen.insert(register)
    {
        if let Some(derived) = Derived::by(&flow.ops[writer], |it| flow.constant(it)) {
            (register, offset) = (derived.from, offset.wrapping_add(derived.step));
        } else if let [only] = spilled(flow, writer)[..] {
            register = only;
        } else {
            break;
        }
    }
    (register, offset)
}

/// The registers from which one is computed by way of registers and the stack, with itself.
fn sources(flow: &Flow<'_>, register: Reg) -> BTreeSet<Reg> {
    let (mut sources, mut work) = (BTreeSet::new(), vec![register]);
    while let Some(register) = work.pop() {
        if sources.insert(register) {
            for &(_, pc) in flow.writers(register) {
                match &flow.ops[pc] {
                    op if op.is_pure() => op.reads(|read| work.push(read)),
                    _ => work.extend(spilled(flow, pc)),
                }
            }
        }
    }
    sources
}

/// `wrapped` has the swap of each routine that wraps one, with the numbers of its parameters in
/// place of registers.
fn swap_at(flow: &Flow<'_>, op: &Op, wrapped: &[Option<Swap>]) -> Option<Swap> {
    if let Op::Effect(effect) = op
        && let Action::Atomic(Atomic { kind: AtomicKind::CompareAndSwap, size, order }) =
            effect.action
        && let [address, expected, ..] = effect.inputs[..]
    {
        return Some(Swap { address, expected, size, scope: order.scope });
    }
    let (callee, arguments) = flow.callee(op)?;
    let swap = (*wrapped.get(callee)?)?;
    let (&address, &expected) = (arguments.get(swap.address)?, arguments.get(swap.expected)?);
    Some(Swap { address, expected, ..swap })
}

/// The swap that a routine makes of its parameters, as `atomicCAS` does in unoptimised code.
fn wrapped_by(flow: &Flow<'_>, wrapped: &[Option<Swap>]) -> Option<Swap> {
    let swap = flow.each().find_map(|(_, op)| swap_at(flow, op, wrapped))?;
    let (parameters, guess) = (&flow.routine.parameters, sources(flow, swap.expected));
    let address = parameters.iter().position(|&it| place(flow, swap.address) == (it, 0))?;
    let expected = parameters.iter().position(|it| guess.contains(it))?;
    Some(Swap { address, expected, ..swap })
}

fn guesses_of(flow: &Flow<'_>, swap: Swap) -> impl Iterator<Item = (Pc, Scope)> {
    let writers = sources(flow, swap.expected).into_iter().flat_map(|it| flow.writers(it));
    let is_guess = move |load: &Transfer| {
        matches!(load.semantics, Semantics::Weak)
            && load.size() == swap.size
            && place(flow, load.pointer) == place(flow, swap.address)
    };
    writers
        .filter(move |&&(_, pc)| matches!(&flow.ops[pc], Op::Transfer(load) if is_guess(load)))
        .map(move |&(_, pc)| (pc, swap.scope))
}

/// Each with the scope of its swap.
pub fn of(flows: &[Flow<'_>]) -> Vec<(Pc, Scope)> {
    let mut wrapped = vec![None; flows.len()];
    for _ in 0..WRAPPER_DEPTH {
        wrapped = flows.iter().map(|flow| wrapped_by(flow, &wrapped)).collect();
    }
    let mut guesses = Vec::new();
    for flow in flows {
        let in_loops = flow.each().zip(loops::spanned(flow)).filter(|(_, is_in_loop)| *is_in_loop);
        for swap in in_loops.filter_map(|((_, op), _)| swap_at(flow, op, &wrapped)) {
            guesses.extend(guesses_of(flow, swap));
        }
    }
    guesses
}
