//! Calls of `llvm.*` functions. Equal calls are judged once, and all calls of one function share
//! a fix, for they share its declaration.

mod barriers;
mod declared;
mod generic;
mod judgement;
mod lifetimes;
mod nvvm;
mod port;
mod rewrite;
mod shape;
mod unknown;
mod upgrades;
mod verdict;

pub use judgement::Judgement;
pub use rewrite::Rewrite;
pub use shape::CallShape;
pub use verdict::judge_construct;

use crate::{
    SafeFix,
    context::Context,
    finding::{Finding, Repair},
    flow::Site,
    setup::Setup,
};
use indexmap::{IndexMap, IndexSet};
use llvm_ir_parser::tree::{Function, Module};
use ptx_explorer_measured::{FeatureName, PREFIX};
use ptx_explorer_source::{Code, Edit};
use std::collections::HashMap;

/// The calls of one function.
#[derive(Default)]
struct Callers {
    repair: Repair,
    declarations: IndexSet<String>,
    findings: Vec<usize>,
    /// Some call stays as it is.
    has_others: bool,
    is_guess: bool,
}

#[derive(Default)]
pub struct CallChecker<'a> {
    judged: HashMap<CallShape, Judgement>,
    callers: IndexMap<String, Callers>,
    markers: lifetimes::Markers<'a>,
}

fn judge(setup: &Setup<'_, '_>, shape: &CallShape) -> Judgement {
    if shape.name.starts_with(PREFIX) {
        nvvm::judge(setup, shape)
    } else {
        generic::judge(setup, shape)
    }
}

fn declared_name(declaration: &str) -> &str {
    declaration.split_once('@').and_then(|(_, rest)| rest.split_once('(')).map_or("", |one| one.0)
}

/// For a call that lacks a declaration, or does not fit the one that it has.
fn declaration_fault(
    setup: &Setup<'_, '_>,
    shape: &CallShape,
    declared: Option<&CallShape>,
) -> Finding {
    let name = &shape.name;
    let Some(declared) = declared else {
        let llvm = setup.llvm();
        let message =
            format!("`{name}` is not declared, and {llvm} declares no intrinsic by itself");
        return Finding::error(Code::Undefined, message);
    };
    let (declared, called) = (declared.types(), shape.types());
    let message = format!("`{name}` is declared as `{declared}`, and called as `{called}`");
    Finding::error(Code::Signature, message)
}

/// Whether the module's function has the types of the `declare` in `line`.
fn is_declared_as(module: &Module<'_>, present: &Function<'_>, line: &str) -> bool {
    let (wanted, _) = llvm_ir_parser::parse(line);
    let Some(function) = wanted.functions.first() else { return false };
    CallShape::of_declaration(&wanted, function)
        .has_types_of(&CallShape::of_declaration(module, present))
}

impl<'a> CallChecker<'a> {
    pub fn check(&mut self, cx: &mut Context<'a, '_>, site: Site<'_, 'a>) {
        let Some(callee) = site.it.called().filter(|_| site.it.calls_intrinsic()) else { return };
        let Some(shape) = CallShape::of_site(cx, site) else { return };
        let declaration = cx.module.function(&shape.name);
        let callers = self.callers.entry(shape.name.clone()).or_default();
        if self.markers.check(cx, site, &shape) {
            return callers.has_others = true;
        }
        let declared = declaration.map(|function| CallShape::of_declaration(cx.module, function));
        let is_misdeclared = declared.as_ref().is_some_and(|one| !one.has_types_of(&shape))
            && declaration.is_some_and(|function| !function.variadic);
        let is_undeclared =
            declared.is_none() && cx.setup.is_unread(FeatureName::SyntaxUndeclaredIntrinsic);

        let is_first = !self.judged.contains_key(&shape);
        let known = self.judged.entry(shape.clone());
        let judgement = known.or_insert_with(|| judge(cx.setup, &shape));
        let mut finding = judgement.report(cx, site, callee.0, is_first);
        let mut rewrite = judgement.rewrite.clone();
        let is_only_misnamed = judgement.found.findings.iter().all(|one| one.code == Code::Suffix);
        if (is_misdeclared || is_undeclared)
            && !judgement.found.fails()
            && (rewrite.is_none() || is_only_misnamed)
        {
            let fault = declaration_fault(cx.setup, &shape, declared.as_ref());
            let reported = cx.report_at(site, fault.at(cx.span(callee.0)));
            // The fix for a suffix declares the right name.
            callers.findings.extend(finding.filter(|_| rewrite.is_some()));
            finding = reported;
            let title = format!("Declare `{}` as it is called", shape.name);
            rewrite.get_or_insert_with(|| {
                Rewrite::renaming(SafeFix::Declaration, &shape, &shape.name, title)
            });
        }
        let Some(rewrite) = rewrite else { return callers.has_others = true };
        callers.repair.edits.extend(rewrite.edit(cx, site.it));
        callers.findings.extend(finding);
        callers.is_guess |= rewrite.kind_at(site.it).is_none();
        callers.declarations.extend(rewrite.declarations);
        if callers.repair.title.is_empty() {
            (callers.repair.title, callers.repair.kind) = (rewrite.title, rewrite.kind);
        }
    }

    pub fn finish(self, cx: &mut Context<'a, '_>) {
        self.markers.finish(cx);
        let module = cx.module;
        for (name, Callers { mut repair, declarations, findings, has_others, is_guess }) in
            self.callers
        {
            let old = module.function(&name).filter(|_| !has_others);
            if let Some(old) = old {
                let removal = Edit::remove(module.source, module.span(old.text));
                repair.declare_at =
                    module.source[..removal.end].ends_with('\n').then_some(removal.start);
                repair.edits.push(removal);
            }
            let (mut clashes, mut names) = (false, IndexSet::new());
            for line in declarations {
                let new = declared_name(&line);
                clashes |= !names.insert(new.to_owned());
                match module.function(new).filter(|_| new != name || old.is_none()) {
                    None => repair.declarations.push(line),
                    Some(present) => clashes |= !is_declared_as(module, present, &line),
                }
            }
            if !clashes {
                repair.kind = repair.kind.filter(|_| !is_guess);
                cx.share_repair(&findings, repair);
            }
        }
    }
}
