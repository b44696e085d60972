//! A tensor map that a kernel takes by value, and that LLVM copies to where TMA cannot read it.

use super::{Annotations, spellings::works};
use crate::{
    SafeFix,
    context::Context,
    finding::{Finding, Repair},
};
use llvm_ir_parser::{
    Opcode::{IntToPtr, Load, Phi, PtrToInt, Select},
    tree::{Function, Instruction, Name, Term},
};
use ptx_explorer_source::{Code, Edit};
use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
};

const ATTRIBUTE: &str = "\"nvvm.grid_constant\"";

/// What the instructions of a call are named: its intrinsic, or the opcodes of its asm.
fn operations(it: &Instruction<'_>) -> Vec<String> {
    match it.callee.as_ref().map(|callee| &callee.value) {
        Some(Term::Global(name)) if name.0.starts_with("@llvm.nvvm.") => vec![name.0.into()],
        Some(Term::Asm(asm)) => crate::asm::instruction_names(asm.template),
        _ => Vec::new(),
    }
}

fn takes_tensor_map(operation: &str) -> bool {
    [".tensor.", "prefetch.tensor", "tensormap"].iter().any(|word| operation.contains(word))
}

/// Whether it may write through an address that is a tensor map's.
fn may_write(operation: &str) -> bool {
    if takes_tensor_map(operation) {
        let writing = ["replace", "cp_fenceproxy", "cp.fenceproxy"];
        return writing.iter().any(|word| operation.contains(word));
    }
    !["setp.", "elect.", "mov.", "cvta."].iter().any(|harmless| operation.starts_with(harmless))
}

/// The instructions that use each local name.
type Users<'a> = HashMap<Cow<'a, str>, Vec<&'a Instruction<'a>>>;

fn users<'a>(function: &'a Function<'a>) -> Users<'a> {
    let mut users = Users::new();
    for it in function.instructions() {
        for operand in &it.operands {
            if let Term::Local(name) = operand.value {
                users.entry(name.key()).or_default().push(it);
            }
        }
    }
    users
}

/// Whether the parameter's address reaches TMA, and whether nothing can write through it.
fn fate<'a>(users: &Users<'a>, parameter: Name<'a>) -> (bool, bool) {
    let (mut open, mut seen) = (vec![parameter.key()], HashSet::new());
    let (mut reaches, mut is_only_read) = (false, true);
    while let Some(address) = open.pop() {
        for it in users.get(&address).into_iter().flatten() {
            match it.op {
                op if op.derives_pointer() || matches!(op, PtrToInt | IntToPtr | Select | Phi) => {
                    open.extend(it.result.map(Name::key).filter(|name| seen.insert(name.clone())));
                }
                Load => {}
                _ => {
                    let all = operations(it);
                    reaches |= all.iter().any(|one| takes_tensor_map(one));
                    // Asm with a result may hand the address on.
                    let is_asm_with_result = it.called().is_none() && it.result.is_some();
                    is_only_read &= !all.is_empty()
                        && !is_asm_with_result
                        && !all.iter().any(|one| may_write(one));
                }
            }
        }
    }
    (reaches, is_only_read)
}

pub fn check<'a>(
    cx: &mut Context<'a, '_>,
    function: &'a Function<'a>,
    annotations: &mut Annotations<'a>,
) {
    let [by_attribute, by_annotation] =
        ["attribute", "annotation"].map(|spelling| works(cx.setup, "grid_constant", spelling));
    let (llvm, mut listed) = (cx.setup.llvm(), Vec::new());
    let users = std::cell::LazyCell::new(|| users(function));
    for (position, parameter) in function.parameters.iter().enumerate() {
        let has = |name: &str| parameter.attributes.iter().find(|one| one.name == name);
        let Some(byval) = has("byval") else { continue };
        let has_attribute = has(ATTRIBUTE).is_some();
        let is_listed = annotations.lists_grid_constant(cx.module, function, position);
        if has_attribute && by_attribute != Some(false) || is_listed && by_annotation != Some(false)
        {
            continue;
        }
        let (reaches, is_only_read) =
            parameter.name.map_or((false, false), |name| fate(&users, name));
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
            let kind = SafeFix::GridConstant.only_if(is_safe);
            let repair = Repair::new(kind, format!("Add `{ATTRIBUTE}`"), vec![edit]);
            cx.report_in(function, finding.repair(repair));
        } else if by_annotation == Some(true) {
            let help = "List it under `grid_constant` in `!nvvm.annotations`.".to_owned();
            cx.report_in(function, finding.help(help));
            if is_safe && annotations.get(function, "grid_constant").is_none() {
                listed.push(format!("i32 {}", position + 1));
                annotations.answers_last(cx);
            }
        } else {
            cx.report_in(function, finding.help("No spelling works here: keep the map in global or constant memory, and pass its address.".to_owned()));
        }
    }
    if !listed.is_empty() {
        annotations.add_node(function, &format!("!\"grid_constant\", !{{{}}}", listed.join(", ")));
    }
}
