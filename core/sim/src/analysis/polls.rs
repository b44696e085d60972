//! Tells the volatile loads that wait for a flag from those that fetch data.

use super::{
    flow::{Flow, Origins},
    loops,
};
use crate::program::{Action, Op, Pc, Semantics};

fn is_volatile(op: &Op) -> bool {
    matches!(op, Op::Transfer(it) if matches!(it.semantics, Semantics::Volatile))
}

/// What decides when a loop ends, and with `returns` what makes the result.
fn deciding(flow: &Flow<'_>, returns: bool) -> Origins {
    let ends = flow.each().filter(|(_, op)| returns && matches!(op.action(), Some(Action::Return)));
    flow.origins(ends.map(|(pc, _)| pc).chain(loops::tests(flow)).collect())
}

/// For each routine: whether its result decides when a caller's loop ends, or is passed on.
fn polled(flows: &[Flow<'_>]) -> Vec<bool> {
    let mut is_polled = vec![false; flows.len()];
    for flow in flows {
        let deciding = deciding(flow, true);
        for (_, op) in flow.each().filter(|(pc, _)| deciding.has_op(*pc)) {
            if let Some((callee, _)) = flow.callee(op)
                && let Some(is_polled) = is_polled.get_mut(callee)
            {
                *is_polled = true;
            }
        }
    }
    is_polled
}

/// The loads that poll. A routine that is polled and only fetches a value polls that.
pub fn of(flows: &[Flow<'_>]) -> Vec<Pc> {
    if !flows.iter().any(|flow| flow.each().any(|(_, op)| is_volatile(op))) {
        return Vec::new();
    }
    let mut polls = Vec::new();
    for (flow, is_polled) in flows.iter().zip(polled(flows)) {
        let volatile: Vec<_> = flow.each().filter(|(_, op)| is_volatile(op)).collect();
        if !volatile.is_empty() {
            let deciding = deciding(flow, is_polled && volatile.len() == 1);
            let loads =
                volatile.iter().filter(|(_, op)| matches!(op, Op::Transfer(it) if it.loads));
            polls.extend(loads.map(|&(pc, _)| pc).filter(|&pc| deciding.has_op(pc)));
        }
    }
    polls
}
