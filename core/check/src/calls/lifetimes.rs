//! `llvm.lifetime.start` and `.end`, which lost their size and came to take only an `alloca`.
//!
//! LLVM gives two objects one slot unless their markers overlap, so the loss of one marker corrupts
//! the stack. All the markers of a module therefore share one fix, and an object either keeps every
//! one of them or, living throughout, none.

use super::{CallShape, nvvm::upgrade_finding};
use crate::{
    SafeFix,
    context::Context,
    finding::{Finding, Repair},
    flow::{Body, Site},
};
use indexmap::IndexSet;
use llvm_ir_parser::{
    Declaration, Opcode, Span, Type, Value,
    tree::{Instruction, Operand},
};
use ptx_explorer_measured::FeatureName;
use ptx_explorer_source::{Code, Edit, Severity, newline};
use std::collections::HashSet;

const STEMS: [&str; 2] = ["llvm.lifetime.start", "llvm.lifetime.end"];

struct Marker<'a> {
    it: &'a Instruction<'a>,
    stem: &'static str,
    /// What it is to mark, or `None` if it is to go.
    pointer: Option<&'a Operand<'a>>,
    /// The places of that `alloca` and of its function.
    owners: [Option<Span>; 2],
}

#[derive(Default)]
pub struct Markers<'a> {
    all: Vec<Marker<'a>>,
    /// The places of the objects, and of the functions, that lose their markers.
    unmarked: HashSet<Span>,
    /// The instructions that were followed in search of those.
    followed: HashSet<Span>,
    findings: Vec<usize>,
    noted: HashSet<String>,
}

fn stem(name: &str) -> Option<&'static str> {
    let is_its = |rest: &str| rest.is_empty() || rest.starts_with('.');
    STEMS.into_iter().find(|stem| name.strip_prefix(stem).is_some_and(is_its))
}

/// The operand that names the `alloca` whose very start `pointer` is, and that `alloca`.
fn object<'a>(
    body: &Body<'a>,
    mut pointer: &'a Operand<'a>,
) -> Option<(&'a Operand<'a>, &'a Instruction<'a>)> {
    for (step, base) in body.function.derivation(&body.scope, pointer) {
        if step.operands.iter().skip(1).any(|index| index.integer() != Some(0)) {
            return None;
        }
        pointer = base;
    }
    Some((pointer, body.instruction(pointer).filter(|it| it.op == Opcode::Alloca)?))
}

impl<'a> Markers<'a> {
    /// Every object that `pointer` may point into loses its markers.
    fn unmark(&mut self, cx: &Context<'a, '_>, body: &Body<'a>, pointer: &'a Operand<'a>) {
        let mut open = vec![pointer];
        while let Some(pointer) = open.pop() {
            let Some(it) = body.instruction(pointer) else { continue };
            if !self.followed.insert(cx.span(it.text)) {
                continue;
            }
            match it.op {
                Opcode::Alloca => _ = self.unmarked.insert(cx.span(it.text)),
                op if op.derives_pointer()
                    || matches!(op, Opcode::Phi | Opcode::Select | Opcode::Freeze) =>
                {
                    open.extend(it.operands.iter().filter(|one| matches!(one.ty.ty, Type::Ptr(_))));
                }
                _ => _ = self.unmarked.insert(cx.span(body.function.text)),
            }
        }
    }

    /// Says whether this is a marker that the release does not take as it stands.
    pub fn check(
        &mut self,
        cx: &mut Context<'a, '_>,
        site: Site<'_, 'a>,
        shape: &CallShape,
    ) -> bool {
        let (it, setup, name) = (site.it, cx.setup, &shape.name);
        let (Some(stem), Some(is_bare)) =
            (stem(name), setup.lowers_anywhere(FeatureName::LifetimeWithoutSize))
        else {
            return false;
        };
        let (given, has_size) = match &it.operands[..] {
            [pointer] => (pointer, false),
            [size, pointer] if size.integer().is_some() => (pointer, true),
            _ => return false,
        };
        if it.op != Opcode::Call
            || !matches!(given.ty.ty, Type::Ptr(_))
            || shape.result != Type::Void
        {
            return false;
        }
        let takes_any =
            !is_bare || setup.lowers_anywhere(FeatureName::LifetimeOfAnyPointer) != Some(false);
        let (pointer, alloca) = match takes_any || given.text == "poison" {
            true => (Some(given), None),
            false => object(site.body, given).unzip(),
        };
        if pointer.is_none() {
            self.unmark(cx, site.body, given);
        }
        let owners = [alloca.map(|it| cx.span(it.text)), Some(cx.span(site.body.function.text))];
        self.all.push(Marker { it, stem, pointer, owners });

        let is_direct = pointer.is_some_and(|pointer| std::ptr::eq(pointer, given));
        let refusal = |fault: &str| {
            Finding::error(Code::Signature, format!("in {} `{name}` {fault}", setup.llvm()))
        };
        let finding = match (has_size, is_bare) {
            (true, true) => upgrade_finding(setup, &format!("`{name}` with a size")),
            (false, false) => refusal("takes the object's size first"),
            _ if !is_direct => refusal("takes only an `alloca`"),
            _ => return false,
        };
        if finding.severity != Severity::Note || self.noted.insert(name.clone()) {
            let callee = it.callee.as_ref().map_or(it.core, |callee| callee.text);
            self.findings.extend(cx.report_at(site, finding.at(cx.span(callee))));
        }
        true
    }

    pub fn finish(self, cx: &mut Context<'a, '_>) {
        if self.findings.is_empty() {
            return;
        }
        let (module, source) = (cx.module, cx.module.source);
        let is_bare = cx.setup.lowers_anywhere(FeatureName::LifetimeWithoutSize) == Some(true);
        let (size_type, size) = (!is_bare).then_some((Type::Int(64), Value::Int(-1))).unzip();
        let (mut edits, mut declarations, mut drops) = (Vec::new(), IndexSet::new(), false);
        for Marker { it, stem, pointer, owners } in self.all {
            let is_kept = !owners.iter().flatten().any(|owner| self.unmarked.contains(owner));
            let Some(pointer) = pointer.filter(|_| is_kept) else {
                drops = true;
                edits.push(Edit::remove(source, cx.span(it.text)));
                continue;
            };
            let ty = &pointer.ty.ty;
            let callee = Declaration::new(format!("{stem}.{}", ty.mangled()), Type::Void)
                .taking(size_type.clone())
                .taking([ty.clone()]);
            let call =
                callee.call(size.clone().into_iter().chain([Value::Spelt(pointer.text.into())]));
            edits.push(Edit::replace(cx.span(it.core), call.to_string()));
            declarations.insert(callee.to_string());
        }
        let mut declarations = Vec::from_iter(declarations);
        for old in module.functions.iter().filter(|one| stem(&one.name.key()).is_some()) {
            let (span, lines) = (cx.span(old.text), std::mem::take(&mut declarations));
            edits.push(match lines.is_empty() {
                true => Edit::remove(source, span),
                false => Edit::replace(span, lines.join(newline(source))),
            });
        }
        let title = match (is_bare, drops) {
            (false, _) => "Give the size of each lifetime marker as unknown",
            (true, false) => "Give each lifetime marker its `alloca` alone",
            (true, true) => "Give each lifetime marker its `alloca` alone, or unmark the object",
        };
        // The other markers of a fragment's objects are out of sight.
        let kind = SafeFix::Lifetimes.only_if(!(drops && cx.setup.is_fragment));
        cx.share_repair(&self.findings, Repair { declarations, ..Repair::new(kind, title, edits) });
    }
}
