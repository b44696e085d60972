//! Atomics and fences, as the constructs that were surveyed.

use super::{alignment, pointer_space, with_feature};
use crate::check::{
    Code,
    calls::{Judgement, Shape, judge_construct},
    context::Setup,
    finding::Finding,
};
use llvm_ir_parser::{Type, tree::Instruction};

const SCOPES: [&str; 5] = ["system", "device", "block", "cluster", "singlethread"];

pub fn judge(setup: &Setup<'_, '_>, it: &Instruction<'_>, shape: &Shape) -> Option<Judgement> {
    let scope = it
        .word("syncscope")
        .and_then(|word| word.argument)
        .map(|name| name.trim().trim_matches('"'));
    let scope = scope.filter(|name| !name.is_empty()).unwrap_or(SCOPES[0]);
    if !SCOPES.contains(&scope) {
        let mut judgement = with_feature(
            setup,
            &format!("unknown scope {}", it.opcode),
            &format!("`syncscope(\"{scope}\")`"),
        );
        let help = "NVPTX has the scopes \"block\", \"cluster\" and \"device\", and the system's by default.";
        judgement
            .found
            .findings
            .iter_mut()
            .for_each(|one| (one.help, one.target) = (Some(help.into()), None));
        return Some(judgement);
    }
    let orderings =
        it.attributes.iter().filter(|word| word.name != "syncscope").map(|word| word.name);
    let mut choices: Vec<&str> =
        orderings.map(|name| if name == "unordered" { "monotonic" } else { name }).collect();
    let operation = it.flags.last().map_or("", |word| word.name);
    let (name, value) = match it.opcode {
        "fence" => ("ir.fence".to_owned(), None),
        "atomicrmw" => (format!("ir.atomicrmw.{operation}"), Some(&shape.result)),
        "cmpxchg" => ("ir.cmpxchg".into(), Some(&shape.operands.get(1)?.0)),
        "load" => ("ir.load.atomic".into(), Some(&shape.result)),
        _ => ("ir.store.atomic".into(), Some(&shape.operands.first()?.0)),
    };
    let words = [it.opcode, operation]
        .into_iter()
        .chain(choices.first().copied())
        .filter(|word| !word.is_empty());
    let on = value.map(|ty| format!(" on `{ty}`")).unwrap_or_default();
    let scoped =
        if scope == SCOPES[0] { String::new() } else { format!(" with the scope \"{scope}\"") };
    let what = format!("`{}`{on}{scoped}", words.collect::<Vec<_>>().join(" "));
    if value.and_then(Type::bits).zip(alignment(it)).is_some_and(|(bits, bytes)| bytes * 8 < bits) {
        let what = format!("{what} with less than its natural alignment");
        let mut judgement = with_feature(setup, "misaligned atomic", &what);
        // LLVM's reason names the instruction that the survey tried.
        for finding in
            judgement.found.findings.iter_mut().filter(|one| one.code == Code::NoLowering)
        {
            finding.message = format!("{} cannot lower {what}", setup.llvm());
        }
        return Some(judgement);
    }
    choices.push(scope);
    // An access moves bits, whatever they stand for.
    let moved = |ty: &Type| match (it.opcode, operation) {
        ("atomicrmw", name) if name != "xchg" => ty.clone(),
        _ => Type::Int(ty.bits().unwrap_or(64) as u32),
    };
    let overloads = value.map(moved).into_iter().chain(pointer_space(it).map(Type::Ptr)).collect();
    let operand: fn(usize) -> usize =
        if it.opcode == "store" { |at| 1 - at.min(1) } else { |at| at };
    let mut judgement =
        judge_construct(setup, &name, (overloads, choices), (&what, shape), operand);
    if it.opcode == "atomicrmw" && !setup.release.features.is_empty() {
        let feature = setup.release.feature(&format!("operation {operation}"));
        if feature.is_none_or(|one| one.unread)
            && (feature.is_some() || setup.release.id.shipped().is_some())
        {
            let message = format!("{} cannot read `atomicrmw {operation}`", setup.llvm());
            let those = setup.shelf.those(|other| {
                other.feature(&format!("operation {operation}")).is_some_and(|one| !one.unread)
            });
            let message =
                message + &those.map(|those| format!(", which needs {those}")).unwrap_or_default();
            judgement.found.findings = vec![Finding::error(Code::Unreadable, message)];
        }
    }
    Some(judgement)
}
