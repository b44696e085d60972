//! Parameters and results that the calling convention cannot carry, and calls that do not fit.

use crate::check::{Code, SourcePlace, context::Cx, demangled, finding::Finding, flow::Site};
use llvm_ir_parser::{Type, tree::Function};

/// The type that stood for this one in the survey.
fn surveyed(ty: &Type) -> Option<&'static str> {
    match ty {
        Type::Int(256) => Some("i256"),
        Type::Other(name) if name == "fp128" => Some("fp128"),
        Type::Array(0, _) => Some("{}"),
        Type::Struct(fields) if fields.is_empty() => Some("{}"),
        Type::Vector(2, lane) if **lane == Type::BFloat => Some("<2 x bfloat>"),
        Type::Vector(..) if ty.bits()? > 1024 => Some("<64 x float>"),
        _ => None,
    }
}

pub fn check_definition(cx: &mut Cx<'_, '_>, function: &Function<'_>) {
    let parameters = function.parameters.iter().map(|one| ("parameter", &one.ty));
    for (role, spelt) in parameters.chain([("result", &function.result)]) {
        let Some(ty) = surveyed(cx.module.resolve(&spelt.ty)) else { continue };
        let what = format!("a {role} of the type `{}`", spelt.ty);
        let Some(finding) = cx.feature(&format!("{role} {ty}"), &what) else { continue };
        let source = SourcePlace::of(cx.module, &function.attachments);
        let function = Some(function.name.key().into_owned());
        cx.report(Finding { function, source, ..finding.at(cx.span(spelt.text)) });
    }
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
