//! Parameters and results that the calling convention cannot carry.

use crate::{
    context::Context,
    finding::Finding,
    flow::{Body, Site},
    operations::{Query, QueryCache, is_aggregate},
};
use llvm_ir_parser::{
    Layout, Type,
    tree::{Attribute, Definition, Function, Module, Spelt},
};
use ptx_explorer_measured::FeatureName;
use std::{cell::OnceCell, collections::HashSet};

const WIDEST_ALIGNMENT: u64 = 128;

/// What a pointer with `byval` passes.
#[derive(PartialEq)]
pub struct Byval {
    size: Option<u64>,
    alignment: Option<u64>,
}

impl Byval {
    pub fn of(module: &Module<'_>, attributes: &[Attribute<'_>]) -> Option<Self> {
        let argument = |name| Some(attributes.iter().rfind(|word| word.name == name)?.argument);
        let ty = argument("byval")?.and_then(|ty| ty.parse().ok());
        let (size, natural) =
            ty.and_then(|ty| Layout::plain(module).size_and_alignment(&ty)).unzip();
        let given = argument("align").flatten().and_then(|bytes| bytes.parse().ok());
        Some(Self { size, alignment: given.or(natural) })
    }
}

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
            if let Some(Definition::Parameter(at)) = body.scope.definition(operand) {
                used.insert(at);
            }
        });
    }
    used
}

fn check_type(
    cx: &mut Context<'_, '_>,
    judged: &mut QueryCache,
    body: &Body<'_>,
    role: &str,
    spelt: &Spelt<'_>,
) {
    for finding in judged.findings(cx, Query::new(role, [spelt.ty.clone()]), what) {
        cx.report_in(body.function, finding.at(cx.span(spelt.text)));
    }
}

/// A `byval` that is empty, or aligned beyond what PTX allows of a parameter.
fn check_byval(
    cx: &mut Context<'_, '_>,
    function: &Function<'_>,
    at: usize,
    is_kernel: bool,
) -> Option<()> {
    let byval = Byval::of(cx.module, &function.parameters[at].attributes)?;
    let is_last = at + 1 == function.parameters.len();
    let (of_kernel, of_function, what) = match byval.size {
        Some(0) if is_last => (
            FeatureName::ByvalOfKernelEmptyAndLast,
            FeatureName::ByvalOfFunctionEmptyAndLast,
            "of no bytes",
        ),
        Some(0) => {
            (FeatureName::ByvalOfKernelEmpty, FeatureName::ByvalOfFunctionEmpty, "of no bytes")
        }
        _ if byval.alignment > Some(WIDEST_ALIGNMENT) => (
            FeatureName::ByvalOfKernelAlignedTo256,
            FeatureName::ByvalOfFunctionAlignedTo256,
            "that is aligned to over 128 bytes",
        ),
        _ => return None,
    };
    let feature = if is_kernel { of_kernel } else { of_function };
    let finding = cx.feature(feature, &format!("a `byval` {what}"))?;
    let name = Some(function.name.key().into_owned());
    cx.report(Finding { function: name, ..finding }.at(cx.span(function.parameters[at].ty.text)));
    Some(())
}

pub fn check_definition(cx: &mut Context<'_, '_>, judged: &mut QueryCache, body: &Body<'_>) {
    let (is_kernel, used) = (cx.is_kernel(body.function.name), OnceCell::new());
    for (at, parameter) in body.function.parameters.iter().enumerate() {
        let role = match &parameter.ty.ty {
            ty if is_aggregate(cx.module, ty) && is_kernel => "kernel parameter",
            ty if is_aggregate(cx.module, ty) => "parameter",
            // The survey found nothing of these that depends on their use, which is costly to know.
            Type::Ptr(_) | Type::Int(32 | 64) | Type::Float | Type::Double => "parameter",
            _ if !used.get_or_init(|| used_parameters(body)).contains(&at) => "unused parameter",
            _ if is_kernel => "kernel parameter",
            _ => "parameter",
        };
        check_type(cx, judged, body, role, &parameter.ty);
        check_byval(cx, body.function, at, is_kernel);
    }
    if body.function.result.ty != Type::Void {
        check_type(cx, judged, body, "result", &body.function.result);
    }
}

/// The types that a call of a function passes. Only the first that fails is reported.
pub fn check_passed<'a>(
    cx: &mut Context<'a, '_>,
    judged: &mut QueryCache,
    site: Site<'_, 'a>,
) -> Option<()> {
    let it = site.it;
    if it.callee.is_none() || it.asm().is_some() || it.calls_intrinsic() {
        return None;
    }
    let is_indirect = it.called().is_none();
    let result = cx.module.result_type(it).filter(|ty| *ty != Type::Void);
    let arguments = it.operands.iter().filter(|one| one.ty.ty != Type::Label);
    let roles = arguments.map(|one| (["argument", "indirect argument"], one.ty.ty.clone()));
    for (names, ty) in roles.chain(result.map(|ty| (["call result", "indirect result"], ty))) {
        let name = names[usize::from(is_indirect && !is_aggregate(cx.module, &ty))];
        if judged.report(cx, site, Query::new(name, [ty]), what) {
            return None;
        }
    }
    if is_indirect && it.operands.iter().any(|one| Byval::of(cx.module, &one.attributes).is_some())
    {
        let what = |_: &Query| "a `byval` argument in a call through a pointer".into();
        judged.report(cx, site, Query::new("indirect byval", []), what);
    }
    None
}
