//! The plans that are worth a try when one has gone wrong. Each differs from it in one guess.

use super::attempt::{Attempt, Trouble, has};
use ptx_explorer_launch::{
    Number, Outcome, Shape,
    fit::{Choice, Integers, Plan, Role, Scalar, Value},
};
use ptx_explorer_sim::footprint::Miss;
use ptx_explorer_source::Code;
use std::collections::VecDeque;

/// With fewer, a barrier that is missing between warps would not be missed.
const TWO_WARPS: u64 = 64;
/// How many other values of one integer are tried.
const CANDIDATES: usize = 10;

fn changed(plan: &Plan, change: impl FnOnce(&mut Plan)) -> Plan {
    let mut plan = plan.clone();
    change(&mut plan);
    plan
}

fn with_number(plan: &Plan, at: usize, scalar: &Scalar, number: Choice<Number>) -> Plan {
    let mut scalar = scalar.clone();
    scalar.number = number;
    changed(plan, |plan| plan.inputs[at].value = Value::Number(scalar))
}

fn guessed_numbers(plan: &Plan) -> impl Iterator<Item = (usize, &Scalar)> {
    plan.inputs.iter().enumerate().filter_map(|(at, input)| match &input.value {
        Value::Number(it) if it.number.is_guess() => Some((at, it)),
        _ => None,
    })
}

/// The sizes, the strides and the counts of rounds.
fn guessed_integers(plan: &Plan) -> impl Iterator<Item = (usize, &Scalar)> {
    guessed_numbers(plan).filter(|(_, it)| it.role != Role::Other)
}

fn blocks(attempt @ Attempt { plan, trouble, .. }: &Attempt) -> Vec<Plan> {
    let (own, is_serial) = (plan.block.value, plan.traits.thread_axes == [false; 3]);
    let is_worth = |block: &Shape| match trouble {
        _ if attempt.result.outcome == Outcome::Limit => false,
        _ if trouble.is_fatal() || attempt.is_crowded() => true,
        Trouble::Race => block.count() >= TWO_WARPS || is_serial,
        _ => plan.has_arrays() || block.count() > own.count(),
    };
    let others = plan.blocks().into_iter().filter(|block| plan.block.is_guess() && *block != own);
    others.filter(is_worth).map(|block| changed(plan, |plan| plan.block.value = block)).collect()
}

fn clusters(plan: &Plan) -> Vec<Plan> {
    let all = [[2, 1, 1], [4, 1, 1], [1, 2, 1], [2, 2, 1], [8, 1, 1], [1; 3]].map(Shape);
    let others = all.into_iter().filter(|it| plan.cluster.is_guess() && *it != plan.one_cluster());
    others.map(|it| changed(plan, |plan| plan.cluster.value = Some(it))).collect()
}

/// With all sizes and strides chosen anew.
fn resized(attempt @ Attempt { plan, result, trouble, .. }: &Attempt) -> Vec<Plan> {
    let sizes: &[u64] = match trouble {
        _ if guessed_integers(plan).next().is_none() => return Vec::new(),
        // Fewer rounds would only hide a hang.
        _ if result.hangs() || plan.has_arrays() => &[],
        _ if has(result, Code::Limit) => &[64, 16, 4],
        Trouble::Stop | Trouble::Address => &[64, 32, 1024],
        _ if attempt.is_crowded() => &[1024],
        _ => &[],
    };
    let mut all = Vec::new();
    if guessed_integers(plan).filter(|(_, it)| it.role == Role::Stride).count() > 1 {
        all.push(changed(plan, |plan| plan.has_unit_strides = !plan.has_unit_strides));
    }
    let others = sizes.iter().filter(|&&size| size != plan.size);
    all.extend(others.map(|&size| changed(plan, |plan| plan.size = size)));
    all.iter_mut().for_each(Plan::choose_sizes);
    all
}

/// Those that are likeliest for each integer come first.
fn integers(Attempt { plan, result, trouble, .. }: &Attempt) -> Vec<Plan> {
    let mut all = Vec::new();
    for (at, scalar) in guessed_integers(plan) {
        let mut candidates = plan.candidates(at);
        if !plan.has_arrays() {
            let why = scalar.number.guess.clone().unwrap_or_default();
            let is_faulty = trouble.is_fatal() && !result.hangs();
            candidates = Vec::from_iter(is_faulty.then(|| Choice::guessed(Number::from(1), why)));
        }
        candidates.retain(|number| number.value != scalar.number.value);
        for (rank, number) in candidates.into_iter().take(CANDIDATES).enumerate() {
            all.push((rank, with_number(plan, at, scalar, number)));
        }
    }
    all.sort_by_key(|(rank, _)| *rank);
    all.into_iter().map(|(_, plan)| plan).collect()
}

/// An integer with no role may be where something starts, as the corner of a box is.
fn aligned(Attempt { plan, result, .. }: &Attempt) -> Vec<Plan> {
    let may_be_start = |(_, it): &(usize, &Scalar)| {
        has(result, Code::Misaligned) && it.role == Role::Other && !it.element.is_float()
    };
    let at_zero = |(at, scalar): (usize, &Scalar)| {
        with_number(plan, at, scalar, Choice { value: Number::from(0), ..scalar.number.clone() })
    };
    guessed_numbers(plan).filter(may_be_start).map(at_zero).collect()
}

fn refilled(plan: &Plan) -> Vec<Plan> {
    let mut made_up = plan.inputs.iter().filter_map(|input| input.memory());
    let reads_integers =
        made_up.any(|it| it.given.is_none() && it.is_read && !it.element.value.is_float());
    let others = [Integers::Small, Integers::Zeros].into_iter();
    let others = others.filter(|it| reads_integers && *it != plan.integers);
    others.map(|integers| changed(plan, |plan| plan.integers = integers)).collect()
}

pub fn from(attempt @ Attempt { plan, result, trouble, .. }: &Attempt) -> VecDeque<Plan> {
    if attempt.is_flawless() || *trouble == Trouble::Unsupported {
        return VecDeque::new();
    }
    let mut kinds = vec![blocks(attempt)];
    if *trouble != Trouble::None || plan.has_arrays() {
        kinds.extend([resized(attempt), integers(attempt)]);
    }
    let is_of_block = result.hangs() || attempt.footprint.miss == Some(Miss::Shared);
    if !is_of_block && (plan.has_arrays() || result.outcome == Outcome::Limit) {
        kinds.rotate_left(1);
    }
    if trouble.is_fatal() {
        kinds.insert(0, aligned(attempt));
        kinds.extend([clusters(plan), refilled(plan)]);
    }
    kinds.into_iter().flatten().collect()
}

fn note<T: PartialEq>(new: &mut Choice<T>, old: &Choice<T>, shown: String, trouble: &str) {
    if let Some(why) = new.guess.as_mut().filter(|_| new.value != old.value) {
        let first = why.split("; with ").next().unwrap_or_default();
        *why = format!("{first}; with {shown}, a trial run {trouble}");
    }
}

/// Adds to each guess that has changed what went wrong with its old value.
pub fn explain(plan: &mut Plan, before @ Attempt { plan: old, result, .. }: &Attempt) {
    let trouble = &match result.outcome {
        _ if before.footprint.miss.is_some() => "went out of bounds".into(),
        _ if before.matches == Some(false) && !before.trouble.is_fatal() => {
            "did not give the expected values".into()
        }
        Outcome::Completed if before.is_full() && has(result, Code::Unwritten) => {
            "read memory that nothing wrote".into()
        }
        Outcome::Completed => "left more of the arrays alone".into(),
        outcome => format!("ended with `{}`", outcome.name()),
    };
    note(&mut plan.block, &old.block, format!("{:?}", old.block.value.0), trouble);
    note(&mut plan.cluster, &old.cluster, format!("{:?}", old.one_cluster().0), trouble);
    for (at, before) in guessed_numbers(old) {
        if let Value::Number(own) = &mut plan.inputs[at].value {
            note(&mut own.number, &before.number, before.number.value.to_string(), trouble);
        }
    }
}
