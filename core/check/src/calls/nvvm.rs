//! Judges a call of an `llvm.nvvm.*` name.

use super::{
    CallShape, Judgement, Rewrite, barriers,
    port::{adapted, port},
    rewrite::RESULT,
    shape::pick_of,
    unknown, upgrades, verdict,
};
use crate::{SafeFix, callees::lookup, finding::Finding, flow::Origin, setup::Setup};
use llvm_ir_parser::Type;
use ptx_explorer_catalog::{
    answer::{crashes_on_constant_handle, operand_docs},
    call::Call,
    names,
};
use ptx_explorer_measured::{FeatureName, Intrinsic, PREFIX, Reading, Release, Upgrade};
use ptx_explorer_source::{Code, Severity};

/// Whether the name's suffixes are those of its types. A typed pointer's may name what it points to.
fn is_well_named(release: &Release, shape: &CallShape, call: &Call<'_>) -> bool {
    let mangled = || call.overloads.iter().map(Type::mangled);
    shape.name == call.callee()
        || names::find(release, &shape.name)
            .is_some_and(|(_, suffixes)| suffixes.into_iter().eq(mangled()))
}

/// `right` is the name that the call's types give, and `stem` that without suffixes.
pub fn suffix(setup: &Setup<'_, '_>, shape: &CallShape, stem: &str, right: &str) -> Finding {
    let is_missing = shape.name == stem;
    let (feature, fault) = if is_missing {
        (FeatureName::SuffixMissing, "lacks its overload suffix")
    } else {
        (FeatureName::SuffixWrong, "has a suffix that is not that of its types")
    };
    let message = format!("`{}` {fault}: these types are `{right}`", shape.name);
    match setup.lowers_anywhere(feature) {
        Some(false) => Finding::error(Code::Suffix, message),
        _ if setup.in_memory => Finding::error(Code::Suffix, message)
            .help("Only LLVM's reader repairs this.".to_owned()),
        _ => Finding::warning(Code::Suffix, message)
            .help(format!("{} goes by the types, in silence.", setup.llvm())),
    }
}

fn not_constant(intrinsic: &Intrinsic, shape: &CallShape) -> Option<(usize, Finding)> {
    let is_variable = |(at, (_, origin)): &(usize, &(Type, Origin))| {
        intrinsic.is_immediate(*at) && !matches!(origin, Origin::Integer(_))
    };
    let (position, (_, origin)) = shape.operands.iter().enumerate().find(is_variable)?;
    let name = &operand_docs(&intrinsic.signature)[position].name;
    let message = format!("the operand `{name}` of `{}` must be a constant", shape.name);
    let finding = match origin {
        _ if intrinsic.signature.immediates.contains_key(&position) => {
            Finding::error(Code::NotConstant, message)
        }
        Origin::Runtime => Finding::late_error(Code::NotConstant, message),
        _ => Finding::warning(
            Code::NotConstant,
            format!("{message}: it lowers only if LLVM folds this value"),
        ),
    };
    let help = "It is a part of the instruction. To choose at run time, branch to one call for each value.";
    Some((position, finding.help(help.to_owned())))
}

/// `shfl` and `vote` have a `.sync` form, which takes the mask of the lanes first.
fn with_sync(setup: &Setup<'_, '_>, shape: &CallShape) -> Option<Rewrite> {
    let (family, rest) = shape.name.strip_prefix(PREFIX)?.split_once('.')?;
    let mut names = [format!("{family}.sync.{rest}"), format!("{family}.{rest}.sync")].into_iter();
    let name = names.find(|name| setup.release.intrinsic(name).is_some())?;
    let mut synced = shape.named(format!("{PREFIX}{name}"));
    synced.operands.insert(0, (Type::Int(32), Origin::Runtime));
    let arguments = std::iter::once("-1".into()).chain(shape.operand_names());
    let mut rewrite = Rewrite::new(None, "If every lane takes part, use the `.sync` form");
    rewrite.call(&synced, &arguments.collect::<Vec<_>>(), RESULT);
    rewrite.passes(setup, shape).then_some(rewrite)
}

fn own(
    setup: &Setup<'_, '_>,
    shape: &CallShape,
    intrinsic: &Intrinsic,
    call: &Call<'_>,
) -> Judgement {
    let mut judgement = Judgement::new(setup);
    let fault = not_constant(intrinsic, shape).or_else(|| barriers::fault(intrinsic, shape));
    if let Some((position, finding)) = fault {
        judgement = Judgement::of_operand(setup, position, finding);
    } else if let Some(pick) = pick_of(intrinsic, &call.overloads, shape) {
        let what = format!("`{PREFIX}{}`", intrinsic.name());
        verdict::judge(setup, intrinsic, &pick, &what, &mut judgement);
    }
    judgement.rewrite = match judgement.found.findings.first().map(|finding| finding.code) {
        Some(Code::NoLowering | Code::PtxasRejects) => port(setup, shape),
        Some(Code::SmTooNew | Code::PtxVersion) => with_sync(setup, shape),
        _ => None,
    };
    if !is_well_named(setup.release, shape, call) {
        let stem = format!("{PREFIX}{}", intrinsic.name());
        if judgement.found.findings.is_empty() {
            judgement.rewrite = Some(Rewrite::resuffixing(shape, &stem, &call.callee()));
        }
        judgement.add(suffix(setup, shape, &stem, &call.callee()));
    }
    let has_constant_handle =
        shape.operands.iter().take(2).any(|one| *one == (Type::Int(64), Origin::Constant));
    if has_constant_handle && crashes_on_constant_handle(setup.release, intrinsic) {
        let message = format!("{} can crash on a handle that is a constant", setup.llvm());
        judgement.add(Finding::warning(Code::Hazard, message));
    }
    judgement
}

pub fn upgrade_finding(setup: &Setup<'_, '_>, what: &str) -> Finding {
    let (severity, outcome) = match setup.in_memory {
        true => (Severity::Error, "IR that is built in memory is not upgraded"),
        false => (Severity::Note, "built through LLVM's API, this call would fail"),
    };
    let cause = format!("{} has {what} only in its reader, which upgrades it", setup.llvm());
    Finding::new(severity, Code::AutoUpgrade, format!("{cause}; {outcome}"))
}

/// For a call that LLVM's reader turns into something else.
fn upgraded(
    setup: &Setup<'_, '_>,
    shape: &CallShape,
    rewrite: Option<Rewrite>,
    what: &str,
) -> Judgement {
    let mut judgement = Judgement::of(setup, upgrade_finding(setup, what));
    if setup.is_trial {
        return judgement;
    }
    let is_malformed =
        |one: &Finding| [Code::Type, Code::Syntax, Code::Undefined].contains(&one.code);
    let tried = rewrite.map(|rewrite| (rewrite.trial(setup, shape), rewrite));
    if let Some((trial, rewrite)) =
        tried.filter(|(trial, _)| !trial.findings.iter().any(is_malformed))
    {
        judgement.found.viable = trial.viable;
        let opcodes = trial.instructions.into_values().flatten().collect::<Vec<_>>();
        if !opcodes.is_empty() {
            judgement.found.instructions.insert(format!("`{}`", shape.name), opcodes);
        }
        // A value that is a constant here is a parameter in the trial.
        let is_real =
            |one: &Finding| one.severity != Severity::Warning || one.code != Code::NotConstant;
        let real = trial.findings.into_iter().filter(is_real);
        judgement.found.findings.extend(real.map(|one| Finding { repair: None, ..one }));
        judgement.rewrite = Some(rewrite);
    } else if !setup.in_memory {
        let message = "what it makes of these types and operands was not measured";
        judgement.add(Finding::note(Code::NotMeasured, message));
    }
    judgement
}

fn is_read(upgrade: &Upgrade) -> bool {
    matches!(upgrade.reading, Reading::Becomes(_))
}

fn mismatch(setup: &Setup<'_, '_>, shape: &CallShape, intrinsic: &Intrinsic) -> Judgement {
    let (mut judgement, signature) = (Judgement::new(setup), &intrinsic.signature);
    let Some(call) = shape.nearest(signature) else { return judgement };
    let (wanted, docs) = (CallShape::of_intrinsic(&call), operand_docs(signature));
    let left_out = (shape.operands.len()..wanted.operands.len())
        .map(|at| signature.immediates.get(&at)?.default);
    if let Some(defaults) = left_out.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty()) {
        let arguments: Vec<_> =
            shape.operand_names().chain(defaults.iter().map(i64::to_string)).collect();
        let mut rewrite =
            Rewrite::new(SafeFix::Upgrade, "Write out the operands that have defaults");
        rewrite.call(&wanted, &arguments, RESULT);
        let what = format!("this short form of `{}`", shape.name);
        return upgraded(setup, shape, Some(rewrite), &what);
    }
    let mut faults = Vec::new();
    let (given, takes) = (shape.operands.len(), wanted.operands.len());
    let pairs = shape.operand_types().zip(wanted.operand_types()).enumerate();
    let differing: Vec<_> = pairs.filter(|(_, (given, wanted))| given != wanted).collect();
    faults.extend((given != takes).then(|| format!("it takes {takes} operands, not {given}")));
    for (at, (given, wanted)) in differing.iter().take(if given == takes { 3 } else { 1 }) {
        faults.push(format!("`{}` is `{wanted}`, not `{given}`", docs[*at].name));
    }
    if shape.result != wanted.result {
        faults.push(format!("it returns `{}`, not `{}`", wanted.result, shape.result));
    }
    let (name, llvm, faults) = (intrinsic.name(), setup.llvm(), faults.join("; "));
    let message = format!("this call does not fit `{PREFIX}{name}` in {llvm}: {faults}");
    let those = (!setup.is_trial)
        .then(|| setup.releases.those(|other| shape.resolve(other).is_some()))
        .flatten();
    let those = those.map(|those| format!(" This call's is that of {those}.")).unwrap_or_default();
    let help = format!("The signature is `{}`.{those}", wanted.types());
    judgement.add(Finding::error(Code::Signature, message).help(help));
    judgement.operand = differing.first().map(|one| one.0).filter(|_| given == takes);
    let guess =
        || adapted(setup.release, shape).map(Rewrite::guess).filter(|one| one.passes(setup, shape));
    judgement.rewrite = port(setup, shape).or_else(guess);
    judgement
}

/// The reader makes a `load` of the call, with the last operand for its alignment.
fn unreadable_alignment(setup: &Setup<'_, '_>, shape: &CallShape) -> Option<Judgement> {
    let [_, (_, alignment)] = shape.operands[..] else { return None };
    let (probe, code) = match alignment {
        _ if setup.is_trial || !shape.name.starts_with("llvm.nvvm.ldg.global.") => return None,
        Origin::Integer(0) => (FeatureName::UpgradedAlignmentZero, Code::OutOfRange),
        Origin::Integer(_) => return None,
        _ => (FeatureName::UpgradedAlignmentRegister, Code::NotConstant),
    };
    setup.release.feature(probe)?.refusal.as_ref()?;
    let message = format!(
        "{} makes a `load` of `{}`, and so its alignment must be a constant power of two",
        setup.llvm(),
        shape.name
    );
    Some(Judgement::of_operand(setup, 1, Finding::error(code, message)))
}

pub fn judge(setup: &Setup<'_, '_>, shape: &CallShape) -> Judgement {
    if let Some(judgement) = unreadable_alignment(setup, shape) {
        return judgement;
    }
    let release = setup.release;
    let upgrade = upgrades::measured(release, shape).filter(|upgrade| is_read(upgrade));
    match (shape.resolve(release), upgrade) {
        (Some((intrinsic, call)), _) if upgrade.is_none() || shape.name == call.callee() => {
            own(setup, shape, intrinsic, &call)
        }
        (_, Some(upgrade)) => {
            let form =
                if release.intrinsic(&upgrade.name).is_some() { "this signature of " } else { "" };
            let what = format!("{form}`{PREFIX}{}`", upgrade.name);
            upgraded(setup, shape, upgrades::forwards(upgrade, shape), &what)
        }
        _ => {
            // An overload that was not surveyed goes the way of those that were.
            let mut kin = upgrades::named(release, &shape.name).filter(|one| is_read(one));
            let was_valid = |one: &&Upgrade| {
                let last = one.last.and_then(|last| setup.releases.around(last).next());
                last.is_some_and(|last| {
                    shape.resolve(last).is_some_and(|(_, call)| !call.overloads.is_empty())
                })
            };
            match (kin.find(was_valid), lookup(release, &shape.name)) {
                (Some(_), _) => upgraded(setup, shape, None, &format!("`{}`", shape.name)),
                (None, Some(intrinsic)) => mismatch(setup, shape, intrinsic),
                (None, None) => {
                    unknown::judge(setup, shape, |other| lookup(other, &shape.name).is_some())
                }
            }
        }
    }
}
