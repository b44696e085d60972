//! Parameters and results that the calling convention cannot carry, and calls that do not fit.

use crate::{
    api::Severity,
    check::{
        Code, SourcePlace,
        context::Cx,
        demangled,
        finding::Finding,
        flow::{Body, Site},
        operations::{Judged, Query, is_aggregate},
    },
};
use llvm_ir_parser::{
    Type,
    tree::{Definition, Spelt, Term},
};
use std::{cell::OnceCell, collections::HashSet};

fn what(query: &Query) -> String {
    let role = match query.name.rsplit(' ').next() {
        Some("argument") => "an argument",
        Some("result") => "a result",
        _ => "a parameter",
    };
    let pointer =
        if query.name.starts_with("indirect") { " in a call through a pointer" } else { "" };
    query.types.iter().map(|ty| format!("{role} of the type `{ty}`{pointer}")).collect()
}

/// The positions of the parameters that an instruction names.
fn used_parameters(body: &Body<'_>) -> HashSet<usize> {
    let mut used = HashSet::new();
    for site in body.sites().filter(|site| site.is_reachable()) {
        site.it.walk(&mut |operand| {
            if let Term::Local(name) = operand.value
                && let Some(Definition::Parameter(at)) =
                    body.scope.get(name).map(|one| one.definition)
            {
                used.insert(at);
            }
        });
    }
    used
}

fn check_type(
    cx: &mut Cx<'_, '_>,
    judged: &mut Judged,
    body: &Body<'_>,
    role: &str,
    spelt: &Spelt<'_>,
) {
    let (judgement, is_new) = judged.get(cx, Query::new(role, [spelt.ty.clone()]), what);
    if is_new {
        cx.found.absorb(&judgement.found);
    }
    for finding in
        judgement.found.findings.iter().filter(|one| is_new || one.severity != Severity::Note)
    {
        let source = SourcePlace::of(cx.module, &body.function.attachments);
        let function = Some(body.function.name.key().into_owned());
        cx.report(Finding { function, source, ..finding.clone().at(cx.span(spelt.text)) });
    }
}

pub fn check_definition(
    cx: &mut Cx<'_, '_>,
    judged: &mut Judged,
    body: &Body<'_>,
    is_kernel: bool,
) {
    let used = OnceCell::new();
    for (at, parameter) in body.function.parameters.iter().enumerate() {
        let role = match &parameter.ty.ty {
            ty if is_aggregate(cx.module, ty) => "parameter",
            // The survey found nothing of these that depends on their use, which is costly to know.
            Type::Ptr(_) | Type::Int(32 | 64) | Type::Float | Type::Double => "parameter",
            _ if !used.get_or_init(|| used_parameters(body)).contains(&at) => "unused parameter",
            _ if is_kernel => "kernel parameter",
            _ => "parameter",
        };
        check_type(cx, judged, body, role, &parameter.ty);
    }
    if body.function.result.ty != Type::Void {
        check_type(cx, judged, body, "result", &body.function.result);
    }
}

/// The types that a call of a function passes. Only the first that fails is reported.
pub fn check_passed<'a>(
    cx: &mut Cx<'a, '_>,
    judged: &mut Judged,
    site: Site<'_, 'a>,
) -> Option<()> {
    let it = site.it;
    let is_indirect = match &it.callee.as_ref()?.value {
        Term::Asm(_) => return None,
        Term::Global(name) if name.key().starts_with("llvm.") => return None,
        callee => !matches!(callee, Term::Global(_)),
    };
    let result = cx.module.result_type(it).filter(|ty| *ty != Type::Void);
    let arguments = it.operands.iter().filter(|one| one.ty.ty != Type::Label);
    let roles = arguments.map(|one| (["argument", "indirect argument"], one.ty.ty.clone()));
    for (names, ty) in roles.chain(result.map(|ty| (["call result", "indirect result"], ty))) {
        let name = names[usize::from(is_indirect && !is_aggregate(cx.module, &ty))];
        if judged.report(cx, site, Query::new(name, [ty]), what) {
            return None;
        }
    }
    let mut attributes = it.operands.iter().flat_map(|one| &one.attributes);
    if is_indirect && attributes.any(|one| one.name == "byval") {
        let what = |_: &Query| "a `byval` argument in a call through a pointer".into();
        judged.report(cx, site, Query::new("indirect byval", []), what);
    }
    None
}

/// The bits that a value takes in a call, where that is the same with every option.
fn width(ty: &Type) -> Option<u64> {
    match ty {
        Type::Ptr(0 | 1) => Some(64),
        Type::Int(..=64) | Type::Float | Type::Double => Some(ty.bits()?.next_multiple_of(32)),
        _ => None,
    }
}

pub fn check_call<'a>(cx: &mut Cx<'a, '_>, site: Site<'_, 'a>) -> Option<()> {
    let (it, name) = (site.it, site.it.called().filter(|name| !name.0.contains("llvm."))?);
    let callee = cx.module.function(&name.key())?;
    let (given, wanted) = (it.operands.len(), callee.parameters.len());
    let mut pairs = it.operands.iter().zip(&callee.parameters);
    let differs = |a: &Type, b: &Type| width(a).zip(width(b)).is_some_and(|(a, b)| a != b);
    let differing = pairs.find(|(given, wanted)| differs(&given.ty.ty, &wanted.ty.ty));
    let fault = match differing {
        _ if callee.variadic && given > wanted => {
            let finding = cx.feature("variadic function", "a call with `...`")?;
            return cx.report_at(site, finding).map(drop);
        }
        _ if given != wanted => format!("{given} arguments, where it takes {wanted}"),
        Some((given, wanted)) => format!("`{}`, where it takes `{}`", given.ty.ty, wanted.ty.ty),
        None => return None,
    };
    let what = format!("a call of `{}` with {fault}", demangled(&name.key()));
    let undefined = || Finding::warning(Code::Signature, format!("{what}, is undefined"));
    let finding = cx.feature("mismatched call", &format!("{what},")).unwrap_or_else(undefined);
    cx.report_at(site, Finding { code: Code::Signature, ..finding }).map(drop)
}
