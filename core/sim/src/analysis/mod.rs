//! What can be told of a program from its operations, whether they came from IR or from PTX.

mod first_values;
mod flow;
mod guesses;
mod loops;
mod polls;
mod stack;
mod steering;

use crate::{
    order::Order,
    program::{Facts, Op, Program, Semantics},
};
use flow::Flow;

/// Gives each routine its facts, and marks the loads that poll or only guess.
pub fn analyse(program: &mut Program) {
    let ends = program.routines.iter().skip(1).map(|next| next.entry).chain([program.ops.len()]);
    let routines = program.routines.iter().zip(ends);
    let flows: Vec<_> = routines.map(|(it, end)| Flow::new(&program.ops, it, end)).collect();
    let facts = |(number, flow): (usize, &Flow<'_>)| {
        let (steering, idle) = steering::of(flow, number == 0);
        let mut initialised = first_values::needed(flow);
        initialised.extend(idle.iter().map(|slot| slot.variable));
        Facts { initialised, steering, idle }
    };
    let (facts, polls): (Vec<_>, _) =
        (flows.iter().enumerate().map(facts).collect(), polls::of(&flows));
    let guesses = guesses::of(&flows);
    program.routines.iter_mut().zip(facts).for_each(|(routine, facts)| routine.facts = facts);
    let polls = polls.into_iter().map(|pc| (pc, Semantics::Polling));
    let relaxed = |(pc, scope)| (pc, Semantics::Atomic(Order { scope, ..Order::RELAXED }));
    for (pc, semantics) in polls.chain(guesses.into_iter().map(relaxed)) {
        if let Op::Transfer(load) = &mut program.ops[pc] {
            load.semantics = semantics;
        }
    }
}
