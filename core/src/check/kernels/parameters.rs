//! A tensor map that a kernel takes by value, and that LLVM copies to where TMA cannot read it.

use super::{Annotations, report, works};
use crate::check::{
    Code, Edit,
    context::Cx,
    finding::{Finding, Repair},
};
use llvm_ir_parser::tree::{Function, Instruction, Name, Term};
use std::collections::HashSet;

const ATTRIBUTE: &str = "\"nvvm.grid_constant\"";

fn reads_tensor_map(it: &Instruction<'_>) -> bool {
    let has_word = |text: &str| {
        ["bulk.tensor", "prefetch.tensor", "tensormap"].iter().any(|word| text.contains(word))
    };
    match it.callee.as_ref().map(|callee| &callee.value) {
        Some(Term::Global(name)) => {
            name.0.starts_with("@llvm.nvvm.") && (has_word(name.0) || name.0.contains(".tensor."))
        }
        Some(Term::Asm(asm)) => has_word(asm.template),
        _ => false,
    }
}

/// Whether the parameter's address reaches TMA, and whether it goes nowhere else.
fn fate<'a>(function: &Function<'a>, parameter: Name<'a>) -> (bool, bool) {
    let (mut addresses, mut reaches, mut is_only_read) =
        (HashSet::from([parameter.key()]), false, true);
    for it in function.instructions() {
        let is_address =
            |term: &Term<'a>| matches!(term, Term::Local(name) if addresses.contains(&name.key()));
        if !it.operands.iter().any(|operand| is_address(&operand.value)) {
            continue;
        }
        match it.opcode {
            "addrspacecast" | "bitcast" | "getelementptr" | "ptrtoint" | "inttoptr" | "select"
            | "phi" => {
                addresses.extend(it.result.map(Name::key));
            }
            _ if reads_tensor_map(it) => reaches = true,
            opcode => is_only_read &= opcode == "load",
        }
    }
    (reaches, is_only_read)
}

pub fn check<'a>(
    cx: &mut Cx<'a, '_>,
    function: &'a Function<'a>,
    annotations: &mut Annotations<'a>,
) {
    let [by_attribute, by_annotation] =
        ["attribute", "annotation"].map(|spelling| works(cx.setup, "grid_constant", spelling));
    let (llvm, mut listed) = (cx.setup.llvm(), Vec::new());
    for (position, parameter) in function.parameters.iter().enumerate() {
        let has = |name: &str| parameter.attributes.iter().find(|one| one.name == name);
        let Some(byval) = has("byval") else { continue };
        let (has_attribute, is_listed) = (
            has(ATTRIBUTE).is_some(),
            annotations.lists_grid_constant(cx.module, function, position),
        );
        if has_attribute && by_attribute != Some(false) || is_listed && by_annotation != Some(false)
        {
            continue;
        }
        let (reaches, is_only_read) =
            parameter.name.map_or((false, false), |name| fate(function, name));
        let (name, copied) =
            (parameter.name.map_or("this parameter", |name| name.0), "copies it to local memory");
        let finding = match (has_attribute, is_listed) {
            (false, false) if !reaches => continue,
            (false, false) => format!(
                "the tensor map `{name}` lacks `grid_constant`, so {llvm} {copied}, where TMA cannot read it"
            ),
            (true, _) => format!(
                "{llvm} ignores the attribute `{ATTRIBUTE}` in silence, and {copied} if its address is taken"
            ),
            (false, true) => format!(
                "{llvm} does not heed the annotation `grid_constant` here, and {copied} if its address is taken"
            ),
        };
        let finding = Finding::warning(Code::GridConstant, finding).at(cx.span(parameter.text));
        let is_safe = is_only_read || has_attribute || is_listed;
        if by_attribute == Some(true) {
            let edit = Edit::insert(cx.span(byval.text).end, format!(" {ATTRIBUTE}"));
            report(
                cx,
                function,
                finding.repair(Repair {
                    is_safe,
                    ..Repair::safe(format!("Add `{ATTRIBUTE}`"), vec![edit])
                }),
            );
        } else if by_annotation == Some(true) {
            report(
                cx,
                function,
                finding.help("List it under `grid_constant` in `!nvvm.annotations`.".to_owned()),
            );
            if is_safe && annotations.get(function, "grid_constant").is_none() {
                listed.push(format!("i32 {}", position + 1));
                annotations.answers_last(cx);
            }
        } else {
            report(cx, function, finding.help("No spelling works here: keep the map in global or constant memory, and pass its address.".to_owned()));
        }
    }
    if !listed.is_empty() {
        annotations.add_node(function, &format!("!\"grid_constant\", !{{{}}}", listed.join(", ")));
    }
}
