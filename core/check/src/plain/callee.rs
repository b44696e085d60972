//! Calls that do not fit the function that they name.

use super::interface::Byval;
use crate::{
    context::Context, finding::Finding, flow::Site, operations::is_aggregate, symbols::has,
};
use llvm_ir_parser::{
    Opcode, Type,
    tree::{Function, Instruction, Module},
};
use ptx_explorer_catalog::names::demangled;
use ptx_explorer_measured::FeatureName;
use ptx_explorer_source::Code;

/// How a value is passed, where that is the same with every option.
#[derive(PartialEq)]
enum Passing {
    Bits(u64),
    /// An aggregate or a vector, which is an array of bytes in PTX.
    Bytes,
}

fn passing(module: &Module<'_>, ty: &Type) -> Option<Passing> {
    Some(match ty {
        Type::Ptr(0 | 1) => Passing::Bits(64),
        Type::Int(..=64) | Type::Float | Type::Double => {
            Passing::Bits(ty.bits()?.next_multiple_of(32))
        }
        Type::Vector(..) | Type::Int(128..) => Passing::Bytes,
        _ if is_aggregate(module, ty) => Passing::Bytes,
        _ => return None,
    })
}

struct Mismatch {
    /// What follows "a call with".
    words: String,
    /// The feature that is like it, if one is.
    probe: Option<FeatureName<'static>>,
}

/// Those that were measured come first.
fn mismatch(
    module: &Module<'_>,
    call: &Instruction<'_>,
    callee: &Function<'_>,
) -> Option<Mismatch> {
    let (given, wanted) = (call.operands.len(), callee.parameters.len());
    if given != wanted {
        let words = format!("{given} arguments, where it takes {wanted}");
        return Some(Mismatch { words, probe: Some(FeatureName::MismatchedCall) });
    }
    let mut all = Vec::new();
    for (argument, parameter) in call.operands.iter().zip(&callee.parameters) {
        let (given, wanted) = (&argument.ty.ty, &parameter.ty.ty);
        if module.resolve(given) != module.resolve(wanted) {
            let both = passing(module, given).zip(passing(module, wanted));
            let probe = both.is_some_and(|(a, b)| a != b).then_some(FeatureName::MismatchedCall);
            all.push(Mismatch { words: format!("`{given}`, where it takes `{wanted}`"), probe });
        }
        // A call takes over its callee's `byval`, but not the other way round.
        let Some(copied) = Byval::of(module, &argument.attributes) else { continue };
        let (words, probe) = match Byval::of(module, &parameter.attributes) {
            None => {
                ("a `byval`, where it takes a plain pointer", Some(FeatureName::MismatchedByval))
            }
            Some(own) if own != copied => ("a `byval` of another size or alignment", None),
            Some(_) => continue,
        };
        all.push(Mismatch { words: words.into(), probe });
    }
    let (given, wanted) = (module.result_type(call)?, &callee.result.ty);
    if module.resolve(&given) != module.resolve(wanted) {
        let words = format!("the result `{given}`, where it returns `{wanted}`");
        all.push(Mismatch { words, probe: None });
    }
    all.into_iter().min_by_key(|one| one.probe.is_none())
}

pub fn check<'a>(cx: &mut Context<'a, '_>, site: Site<'_, 'a>) -> Option<()> {
    let (it, name) = (site.it, site.it.called().filter(|name| !name.0.contains("llvm."))?);
    let callee = cx.module.function(&name.key()).filter(|_| it.op == Opcode::Call)?;
    let finding = if callee.variadic && it.operands.len() > callee.parameters.len() {
        cx.feature(FeatureName::VariadicFunction, "a call with `...`")?
    } else if let Some(Mismatch { words, probe }) = mismatch(cx.module, it, callee) {
        let what = format!("a call of `{}` with {words},", demangled(&name.key()));
        match probe {
            Some(probe) => {
                let undefined =
                    || Finding::warning(Code::Signature, format!("{what} is undefined"));
                let finding = cx.feature(probe, &what).unwrap_or_else(undefined);
                Finding { code: Code::Signature, ..finding }
            }
            None => {
                let message = format!("{what} is undefined; whether it compiles was not measured");
                Finding::warning(Code::NotMeasured, message)
            }
        }
    } else if has(&callee.prefix, &["available_externally"]) {
        let what = "a call of an `available_externally` function";
        cx.feature(FeatureName::CallOfAvailableExternally, what)?
    } else if has(&callee.prefix, &["extern_weak"]) {
        cx.feature(FeatureName::CallOfExternWeak, "a call of an `extern_weak` function")?
    } else {
        return None;
    };
    cx.report_at(site, finding).map(drop)
}
