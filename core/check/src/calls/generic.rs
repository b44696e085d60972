//! Judges a call of one of LLVM's own intrinsics.

use super::{CallShape, Judgement, Rewrite, declared, judge_construct, rewrite::RESULT, unknown};
use crate::{
    SafeFix,
    callees::stems,
    finding::Finding,
    flow::Origin,
    operations::{self, Query},
    setup::Setup,
};
use llvm_ir_parser::{IntPredicate, Opcode, Statement, Type, Typed, Value};
use ptx_explorer_measured::{FeatureName, Release, Stage};
use ptx_explorer_source::{Code, Severity};

/// The record's name, and whether `name` is that with suffixes which it does not take.
fn lookup<'n>(release: &Release, name: &'n str) -> Option<(&'n str, bool)> {
    stems(name).find_map(|stem| {
        let has = |feature| release.feature(feature).is_some();
        if has(FeatureName::OverloadedIntrinsic(stem)) {
            return Some((stem, false));
        }
        has(FeatureName::Intrinsic(stem)).then_some((stem, stem != name))
    })
}

/// Plain IR for what only later releases have.
fn expansion(shape: &CallShape) -> Option<Rewrite> {
    let (result, stem) = (&shape.result, shape.name.split('.').nth(1)?);
    let ty = &shape.operands.first()?.0;
    let mut rewrite = Rewrite::new(SafeFix::PlainIr, "Write plain IR");
    let (greater, less) = match stem {
        "scmp" => (IntPredicate::Sgt, IntPredicate::Slt),
        "ucmp" => (IntPredicate::Ugt, IntPredicate::Ult),
        "fake" => return Some(rewrite),
        _ => return None,
    };
    let flags =
        ty.lanes().map_or(Type::Int(1), |lanes| Type::Vector(lanes, Box::new(Type::Int(1))));
    let (left, right) = (Typed::local(ty, "op0"), Value::Local("op1".into()));
    rewrite.push(Statement::compare(greater, &left, &right), "%gt");
    rewrite.push(Statement::compare(less, &left, &right), "%lt");
    rewrite.push(Statement::cast(Opcode::ZExt, &Typed::local(&flags, "gt"), result), "%above");
    rewrite.push(Statement::cast(Opcode::ZExt, &Typed::local(&flags, "lt"), result), "%below");
    let (above, below) = (Typed::local(result, "above"), Value::Local("below".into()));
    rewrite.push(Statement::binary(Opcode::Sub, &above, &below), RESULT);
    Some(rewrite)
}

/// libdevice names a function as C does, with `f` for `float`.
fn libdevice(stem: &str, shape: &CallShape) -> Option<Rewrite> {
    const FUNCTIONS: &str = "sin cos tan asin acos atan atan2 sinh cosh tanh exp exp2 exp10 log log2 log10 pow powi ldexp \
                             llround llrint";
    let function =
        FUNCTIONS.split_whitespace().find(|&one| Some(one) == stem.strip_prefix("llvm."))?;
    let name = match shape.operands.first()?.0 {
        Type::Float | Type::Half => format!("__nv_{function}f"),
        Type::Double => format!("__nv_{function}"),
        _ => return None,
    };
    let title = format!("Call `{name}`, and link libdevice");
    if shape.result != Type::Half {
        return Some(Rewrite::renaming(None, shape, &name, title));
    }
    let mut rewrite = Rewrite::new(None, title);
    let wide = CallShape::new(name, Type::Float, shape.operands.iter().map(|_| Type::Float));
    let arguments: Vec<_> = (0..shape.operands.len()).map(|at| format!("%wide{at}")).collect();
    for (at, name) in arguments.iter().enumerate() {
        let narrow = Typed::local(&Type::Half, format!("op{at}"));
        rewrite.push(Statement::cast(Opcode::FpExt, &narrow, &Type::Float), name);
    }
    rewrite.call(&wide, &arguments, "%value");
    let value = Typed::local(&Type::Float, "value");
    rewrite.push(Statement::cast(Opcode::FpTrunc, &value, &Type::Half), RESULT);
    Some(rewrite)
}

/// The operation says whether it lowers. A construct also knows its PTX, and what to write instead.
fn lowering(setup: &Setup<'_, '_>, stem: &str, shape: &CallShape) -> Judgement {
    let ((flags, is_unsafe), surveyed) = (shape.fast_math, crate::setup::surveyed(setup));
    let what = match shape.result {
        Type::Void => format!("`{stem}`"),
        _ => format!("`{}`", shape.name),
    };
    let choices = vec![flags, if is_unsafe { "on" } else { "off" }];
    let (name, overloads) = (format!("ir.{stem}"), vec![shape.result.clone()]);
    let construct = judge_construct(setup, &name, (overloads, choices), (&what, shape), |at| at);
    let flagged = format!("{stem} {flags} {}", if is_unsafe { "unsafe" } else { "none" });
    let Some(operation) = surveyed.operation(&flagged).or(surveyed.operation(stem)) else {
        let (mut judgement, feature) = (construct, FeatureName::Call(stem));
        let finding = setup.feature(feature, &what, &mut judgement.found);
        let is_measured = setup.release.intrinsic(&name).is_some()
            || setup.release.feature(feature).is_some()
            // These go with the rest of the debug information.
            || stem.starts_with("llvm.dbg.");
        judgement.add(finding.or((!is_measured).then(|| operations::not_measured(setup, &what))));
        return judgement;
    };
    let query = Query::new(&operation.name, declared::overloads(setup.release, stem, shape));
    // Tensor memory and parameters are not read and written as any other space is.
    let is_exact = stem.starts_with("llvm.mem")
        && query.types.iter().any(|ty| matches!(ty, Type::Ptr(6 | 101)));
    let query = Query { sources: shape.sources.clone(), flushes: shape.flushes, is_exact, ..query };
    let mut judgement = query.judge(setup, &what);
    if judgement.found.fails() && construct.found.fails() {
        return construct;
    }
    judgement.found.instructions = construct.found.instructions;
    judgement
}

fn known(setup: &Setup<'_, '_>, stem: &str, shape: &CallShape) -> Judgement {
    let (mut judgement, flags) = (lowering(setup, stem, shape), shape.fast_math.0);
    let is_constant = |origin: &Origin| matches!(origin, Origin::Integer(_) | Origin::Constant);
    let has_constant_exponent =
        stem == "llvm.pow" && shape.operands.last().is_some_and(|one| is_constant(&one.1));
    if judgement.rewrite.is_none() && judgement.found.fails() {
        judgement.rewrite = libdevice(stem, shape);
    }
    let lowers_fast = || {
        let fast = CallShape { fast_math: ("fast", true), ..shape.clone() };
        shape.fast_math != fast.fast_math && !known(setup, stem, &fast).found.fails()
    };
    let lanes = shape.operand_types().map(|ty| ty.scalar().clone());
    let lane = CallShape::new(String::new(), shape.result.scalar().clone(), lanes);
    let findings = judgement.found.findings.iter_mut();
    for finding in findings.filter(|one| one.code == Code::NoLowering && one.is_error()) {
        if has_constant_exponent && flags == "fast" {
            finding.severity = Severity::Warning;
            finding.message += ", unless it has a rule for this exponent";
        }
        if shape.rules_out_values && stem.starts_with("llvm.m") && lowers_fast() {
            (finding.severity, finding.code) = (Severity::Warning, Code::NotMeasured);
            finding.message += "; what `nnan` and `nsz` change was not measured";
            continue;
        }
        let for_lanes = libdevice(stem, &lane).filter(|_| lane.result != shape.result);
        let ways = [
            lowers_fast().then(|| "With `fast` on the call and `\"unsafe-fp-math\"=\"true\"` on its function, it becomes an approximation.".to_owned()),
            for_lanes.map(|rewrite| format!("For each lane: {}.", rewrite.title.replacen('C', "c", 1))),
        ];
        let sentences: Vec<_> = [finding.help.take()].into_iter().chain(ways).flatten().collect();
        finding.help = (!sentences.is_empty()).then(|| sentences.join(" "));
    }
    judgement
}

pub fn judge(setup: &Setup<'_, '_>, shape: &CallShape) -> Judgement {
    let (release, name, llvm) = (setup.release, &shape.name, setup.llvm());
    let has = |other: &Release| {
        lookup(other, name).is_some_and(|(_, has_stray_suffix)| !has_stray_suffix)
    };
    if !release.has(Stage::Features) || lookup(release, "llvm.trap").is_none() {
        return Judgement::of(setup, operations::not_measured(setup, &format!("`{name}`")));
    }
    let found = lookup(release, name);
    if let Some((stem, false)) = found {
        return declared::judge(setup, stem, shape, || known(setup, stem, shape));
    }
    let mut older =
        setup.releases.around(release.major()).filter(|other| other.major() < release.major());
    if name.starts_with("llvm.experimental.") && !setup.releases.around(0).any(has)
        || older.any(has)
    {
        let message = format!(
            "{llvm} no longer has `{name}`; whether its reader upgrades it was not measured"
        );
        return match setup.in_memory {
            true => Judgement::of(setup, Finding::error(Code::Removed, message)),
            false => Judgement::of(setup, Finding::note(Code::NotMeasured, message)),
        };
    }
    let mut judgement = unknown::judge(setup, shape, has);
    let bare = found.map(|(stem, _)| Rewrite::resuffixing(shape, stem, stem));
    let stem =
        || setup.releases.around(release.major()).find_map(|other| Some(lookup(other, name)?.0));
    let lowered = || {
        stem().and_then(|stem| known(setup, stem, shape).rewrite.or_else(|| libdevice(stem, shape)))
    };
    if judgement.found.findings.iter().all(|one| one.code == Code::TooNew) && !setup.is_trial {
        let rewrite = bare.or_else(|| expansion(shape)).filter(|one| one.passes(setup, shape));
        judgement.rewrite = judgement.rewrite.or(rewrite).or_else(lowered);
    }
    judgement
}
