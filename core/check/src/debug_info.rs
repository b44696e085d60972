//! Debug information that LLVM writes in a way that the target's PTX version does not have.

use super::{context::Context, finding::Finding, operations::Query};
use llvm_ir_parser::{
    Opcode,
    tree::{Instruction, Metadata, Module, Node},
};
use std::collections::HashSet;

const KINDS: [&str; 4] = ["NoDebug", "FullDebug", "LineTablesOnly", "DebugDirectivesOnly"];
const NAME_TABLES: [&str; 3] = ["Default", "GNU", "None"];

/// LLVM's reader strips debug information of any other version.
const VERSION: i128 = 3;

/// A field that holds one of `names`, or its position there. The first is the default.
fn choice<'a>(unit: &Node<'a>, field: &str, names: &[&'a str]) -> &'a str {
    let Some(&Metadata::Literal(text)) = unit.field(field) else { return names[0] };
    text.parse().ok().and_then(|at: usize| names.get(at).copied()).unwrap_or(text)
}

fn is_kept(module: &Module<'_>) -> bool {
    module
        .flags()
        .any(|(name, value)| name == "Debug Info Version" && value.integer() == Some(VERSION))
}

/// The units of the functions and variables that are defined here, each with the place that names it.
fn units<'m>(module: &'m Module<'m>) -> Vec<(&'m Node<'m>, &'m str)> {
    let mut units = Vec::new();
    for function in module.defined_functions() {
        let Some(attachment) = function.attachments.iter().find(|one| one.kind == "!dbg") else {
            continue;
        };
        let unit =
            module.follow(&attachment.value).and_then(|one| module.follow(one.field("unit")?));
        units.extend(unit.map(|unit| (unit, attachment.text)));
    }
    for field in module.node("llvm.dbg.cu").into_iter().flat_map(|list| &list.fields) {
        let has_variables = |unit: &&Node<'_>| {
            let list = unit.field("globals").and_then(|list| module.follow(list));
            list.is_some_and(|list| !list.fields.is_empty())
        };
        units.extend(
            module.follow(&field.value).filter(has_variables).map(|unit| (unit, field.text)),
        );
    }
    units
}

fn locates_a_variable(it: &Instruction<'_>) -> bool {
    it.op == Opcode::DbgValue || it.called().is_some_and(|name| name.key() == "llvm.dbg.value")
}

/// For a unit whose functions say where their variables are. LLVM decides which of them get a list
/// of locations, and it describes a function with inlined code in another way.
fn check_variables(cx: &mut Context<'_, '_>, (kind, place): (&str, &str), is_inlined: bool) {
    let what = format!("the location of a variable, in debug information of the kind `{kind}`");
    let judge =
        |contents| Query::new(format!("debug {kind} {contents}"), []).judge(cx.setup, &what);
    let (fixed, moving) = (judge("variable").found, judge("moving").found);
    let finding = if fixed.fails() && !is_inlined {
        cx.found.absorb(&fixed);
        fixed.findings.into_iter().next()
    } else {
        moving.findings.into_iter().find(Finding::is_error).map(Finding::if_that_applies)
    };
    if let Some(finding) = finding {
        cx.report(finding.at(cx.span(place)));
    }
}

pub fn check(cx: &mut Context<'_, '_>) {
    let module = cx.module;
    if !is_kept(module) {
        return;
    }
    let is_inlined = module.metadata.iter().any(|one| one.node.field("inlinedAt").is_some());
    let (contents, mut seen) = (if is_inlined { "inlined" } else { "lines" }, HashSet::new());
    let has_variables = module.instructions().any(locates_a_variable);
    for (unit, place) in units(module) {
        let kind = choice(unit, "emissionKind", &KINDS);
        let names = choice(unit, "nameTableKind", &NAME_TABLES);
        if !seen.insert((kind, names)) {
            continue;
        }
        let query = |names| Query::new(format!("debug {kind} {names} {contents}"), []);
        let what = format!("debug information of the kind `{kind}`");
        let judgement = query(names).judge(cx.setup, &what);
        cx.found.absorb(&judgement.found);
        if has_variables && !judgement.found.fails() {
            check_variables(cx, (kind, place), is_inlined);
        }
        for mut finding in judgement.found.findings {
            if finding.is_error() && !query("None").judge(cx.setup, &what).found.fails() {
                let way = "With `nameTableKind: None` in its unit, it works here.";
                finding.help =
                    Some(finding.help.map_or(way.into(), |help| format!("{help} {way}")));
            }
            cx.report(finding.at(cx.span(place)));
        }
    }
}
