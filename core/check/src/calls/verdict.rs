//! Holds a well-formed call, or a construct, against the target.

use super::{
    CallShape, Judgement,
    port::{port_construct, with_denormals},
};
use crate::{
    finding::Finding,
    setup::Setup,
    support::{Support, reason},
};
use llvm_ir_parser::Type;
use ptx_explorer_catalog::{
    answer::{Answer, Pick, Ptxas, Question, Status, denormals_operand, is_compare_and_swap_loop},
    target::{PtxChoice, Target},
};
use ptx_explorer_measured::{Intrinsic, Numbers, Release};
use ptx_explorer_source::Code;

fn in_words(numbers: &Numbers) -> String {
    let interval = |&(low, high): &(i64, i64)| {
        if low == high { low.to_string() } else { format!("{low} to {high}") }
    };
    numbers.0.iter().map(interval).collect::<Vec<_>>().join(", ")
}

fn out_of_range(intrinsic: &Intrinsic, answer: &Answer, pick: &Pick) -> Option<(usize, Finding)> {
    if let Some(problem) = answer.problems.iter().find(|problem| problem.operand.is_some()) {
        let position = problem.operand?;
        let is_declared =
            intrinsic.signature.immediates.get(&position).is_some_and(|one| one.range.is_some());
        let finding = match answer.status {
            Status::Unknown if !is_declared => Finding::warning(
                Code::OutOfRange,
                format!("{}, as far as it was surveyed", problem.message),
            ),
            _ => Finding {
                is_late: !is_declared,
                ..Finding::error(Code::OutOfRange, &problem.message)
            },
        };
        return Some((position, finding));
    }
    intrinsic.assembly.holes.iter().find_map(|hole| {
        let value =
            pick.args.iter().find(|(at, _)| at.parse() == Ok(hole.operand))?.1.parse().ok()?;
        let message = format!(
            "{value} is out of range: ptxas takes `{}` from {}, and LLVM does not check it",
            answer.operands.get(hole.operand)?.name,
            in_words(&hole.accepts)
        );
        hole.rejects
            .contains(value)
            .then(|| (hole.operand, Finding::late_error(Code::OutOfRange, message)))
    })
}

/// The releases that make PTX of it which ptxas takes, for this sm.
fn elsewhere(setup: &Setup<'_, '_>, name: &str, pick: &Pick) -> Option<String> {
    let works = |other: &Release| {
        let target = Target::resolve(other, Some(setup.target.sm), None).ok()?;
        let answer = Question::new(other, other.intrinsic(name)?, target, pick).ok()?.answer();
        (answer.status == Status::Lowers && answer.ptxas != Ptxas::Rejects).then_some(())
    };
    (!setup.is_trial).then(|| setup.releases.those(|other| works(other).is_some())).flatten()
}

/// `what` names it in a sentence.
pub fn judge(
    setup: &Setup<'_, '_>,
    intrinsic: &Intrinsic,
    pick: &Pick,
    what: &str,
    judgement: &mut Judgement,
) -> Option<Answer> {
    let (release, llvm) = (setup.release, setup.llvm());
    let pick = &Pick { short_ptr: setup.short_ptr, ..pick.clone() };
    // Without a target, one that LLVM takes still shows what is wrong on every one.
    let usable = || Target::resolve(release, Some(setup.target.sm), Some(PtxChoice::Default)).ok();
    let target = setup.cell.map_or_else(usable, |_| Some(setup.target))?;
    let question = Question::new(release, intrinsic, target, pick).ok()?;
    let answer = question.answer();
    if let Some((position, finding)) = out_of_range(intrinsic, &answer, pick) {
        judgement.operand = Some(position);
        judgement.add(finding);
        return None;
    }
    judgement.found.require(release, |cell| question.works_on(cell));
    if answer.status == Status::Lowers {
        let opcodes = answer.template.opcodes().map(str::to_owned).collect();
        judgement.found.instructions.insert(what.into(), opcodes);
    }
    let fault = match (answer.status, answer.ptxas) {
        (Status::Unsupported, _) => format!("{llvm} cannot lower {what}"),
        (_, Ptxas::Rejects) => format!("ptxas rejects what {llvm} makes of {what}"),
        _ => return Some(answer),
    };
    let works = |cell| question.works_on(cell);
    if release.targets.cells().any(works) {
        let finding = Support::new(release, works).finding(setup, &fault);
        judgement.add(finding.map(|one| match answer.ptxas {
            Ptxas::Rejects => Finding { code: Code::PtxasRejects, ..one },
            _ => one,
        }));
        return Some(answer);
    }
    let (code, cause) = match &answer.ptxas_detail {
        Some(detail) if answer.status == Status::Lowers => {
            (Code::PtxasRejects, format!(": {detail}"))
        }
        _ if question.lowers_only_with_long_pointers() => {
            (Code::NoLowering, " with short pointers".into())
        }
        _ => (Code::NoLowering, reason(question.refusal())),
    };
    let those =
        elsewhere(setup, intrinsic.name(), pick).map(|those| format!("; it works on {those}"));
    let finding = Finding::late_error(code, format!("{fault}{cause}{}", those.unwrap_or_default()));
    judgement.add(finding);
    Some(answer)
}

/// `choices` are the construct's, by name and in order, but for the denormal mode, which is `shape`'s.
/// `operand` maps its operands to `shape`'s.
pub fn judge_construct(
    setup: &Setup<'_, '_>,
    name: &str,
    (overloads, choices): (Vec<Type>, Vec<&str>),
    (what, shape): (&str, &CallShape),
    operand: fn(usize) -> usize,
) -> Judgement {
    let mut judgement = Judgement::new(setup);
    let Some(construct) = setup.release.intrinsic(name) else { return judgement };
    let denormals = denormals_operand(construct);
    let args = (construct.lowering.choices.iter())
        .filter(|one| Some(one.operand) != denormals)
        .zip(&choices)
        .map(|(one, value)| (one.operand.to_string(), (*value).into()));
    let overloads =
        overloads.iter().take(construct.signature.overloads.len()).map(Type::mangled).collect();
    let plain = Pick { args: args.collect(), overloads, short_ptr: false };
    let is_surveyed = |pick: &Pick| {
        let question = Question::new(setup.release, construct, setup.target, pick);
        question.is_ok_and(|question| question.answer().problems.is_empty())
    };
    let mut picks = with_denormals(construct, &plain, shape).into_iter().chain([plain.clone()]);
    let Some(pick) = picks.find(is_surveyed) else { return judgement };
    let Some(answer) = judge(setup, construct, &pick, what, &mut judgement) else {
        return judgement;
    };
    if judgement.found.fails() && !setup.is_trial {
        judgement.rewrite = port_construct(setup, name, &plain, shape, operand);
    } else if let Ok(question) = Question::new(setup.release, construct, answer.target, &pick)
        && (name.contains("atomic") || name.ends_with("cmpxchg"))
    {
        let llvm = setup.llvm();
        if is_compare_and_swap_loop(&answer.template) {
            let message =
                format!("on {llvm} {what} becomes a compare-and-swap loop, not one instruction");
            judgement.add(Finding::note(Code::AtomicLoop, message));
        }
        if question.is_idle(0) {
            let message = format!(
                "{llvm} drops the ordering of {what}: the PTX is the same as for `monotonic`"
            );
            let help = "A `fence` beside it keeps the order.".to_owned();
            judgement.add(Finding::note(Code::AtomicOrdering, message).help(help));
        }
    }
    judgement
}
