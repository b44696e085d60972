//! Holds a call of one of LLVM's own intrinsics against the signature that TableGen declares.

use super::{CallShape, Judgement, Rewrite, nvvm};
use crate::{finding::Finding, flow::Origin, setup::Setup};
use llvm_ir_parser::Type;
use ptx_explorer_catalog::operands::Source;
use ptx_explorer_measured::{FeatureName, Release};
use ptx_explorer_source::Code;

/// LLVM's reader upgrades forms of these that are older than any release here.
const ONCE_OTHER: [&str; 10] = [
    "llvm.ctlz",
    "llvm.cttz",
    "llvm.mem",
    "llvm.objectsize",
    "llvm.dbg.",
    "llvm.ptr.annotation",
    "llvm.var.annotation",
    "llvm.coro.",
    "llvm.experimental.",
    "llvm.invariant.",
];

struct Declared<'r> {
    results: Vec<&'r str>,
    operands: Vec<&'r str>,
}

impl<'r> Declared<'r> {
    fn of(release: &'r Release, stem: &str) -> Option<Self> {
        let text = release
            .feature(FeatureName::OverloadedIntrinsic(stem))
            .or_else(|| release.feature(FeatureName::Intrinsic(stem)))?
            .signature
            .as_ref()
            .filter(|one| !one.contains("..."))?;
        let words = |side: &'r str| side.split(',').filter(|word| !word.is_empty()).collect();
        let (results, operands) = text.split_once('=')?;
        Some(Self { results: words(results), operands: words(operands) })
    }

    /// The types of the overloads, or what does not fit.
    fn fit<'s>(&self, shape: &'s CallShape) -> Result<Vec<&'s Type>, String> {
        let (takes, given) = (self.operands.len(), shape.operands.len());
        if takes != given {
            let plural = if takes == 1 { "" } else { "s" };
            return Err(format!("it takes {takes} operand{plural}, not {given}"));
        }
        let results = match (&shape.result, self.results.len()) {
            (Type::Void, 0) => &[][..],
            (Type::Struct(fields), count) if count > 1 && fields.len() == count => fields,
            (one, 1) => std::slice::from_ref(one),
            (other, count) => {
                return Err(format!("it has {count} results, and this call returns `{other}`"));
            }
        };
        let mut overloads = Vec::new();
        let words = self.results.iter().chain(&self.operands);
        let all = words.zip(results.iter().chain(shape.operand_types()));
        for (word, ty) in all.map(|(word, ty)| (word.trim_start_matches('!'), ty)) {
            let class = match word {
                "int" => Some(("an integer", matches!(ty.scalar(), Type::Int(_)))),
                "float" => Some(("a floating-point type", ty.scalar().is_any_float())),
                "pointer" => Some(("a pointer", matches!(ty.scalar(), Type::Ptr(_)))),
                "any" => Some(("", true)),
                _ => None,
            };
            let again =
                word.strip_prefix('$').and_then(|slot| overloads.get(slot.parse::<usize>().ok()?));
            let exact = again.map(|ty: &&Type| (*ty).clone()).or_else(|| Type::from_mangled(word));
            overloads.extend(class.map(|_| ty));
            match (class, exact) {
                _ if matches!(ty, Type::Other(_) | Type::Named(_)) => {}
                (Some((class, false)), _) => {
                    return Err(format!("it has {class} where this has `{ty}`"));
                }
                (_, Some(exact)) if exact != *ty => {
                    return Err(format!("it has `{exact}` where this has `{ty}`"));
                }
                _ => {}
            }
        }
        Ok(overloads)
    }
}

/// The types of the overloads of a call that fits.
pub fn overloads(release: &Release, stem: &str, shape: &CallShape) -> Vec<Type> {
    let fitted = Declared::of(release, stem).and_then(|declared| declared.fit(shape).ok());
    fitted.into_iter().flatten().cloned().collect()
}

/// A typed pointer's suffix goes on to name what it points to.
fn has_suffixes(name: &str, stem: &str, right: &[String]) -> bool {
    let given: Vec<_> = name[stem.len()..].split('.').skip(1).collect();
    let agrees = |(given, right): (&&str, &String)| {
        given.strip_prefix(right).is_some_and(|rest| {
            rest.is_empty() || right.contains('p') && rest.starts_with(char::is_alphabetic)
        })
    };
    given.len() >= right.len() && given.iter().zip(right).all(agrees)
}

/// `lowering` judges a call that fits.
pub fn judge(
    setup: &Setup<'_, '_>,
    stem: &str,
    shape: &CallShape,
    lowering: impl FnOnce() -> Judgement,
) -> Judgement {
    let Some(declared) = Declared::of(setup.release, stem) else { return lowering() };
    let (name, llvm) = (&shape.name, setup.llvm());
    let overloads = match declared.fit(shape) {
        Ok(overloads) => overloads,
        Err(fault) => {
            let fits = |other: &Release| {
                Declared::of(other, stem).is_some_and(|one| one.fit(shape).is_ok())
            };
            let mut older = setup.releases.all().filter(|one| one.major() < setup.release.major());
            let may_be_upgraded =
                ONCE_OTHER.iter().any(|start| stem.starts_with(start)) || older.any(fits);
            let message = format!("this call does not fit `{stem}` in {llvm}: {fault}");
            if may_be_upgraded && !setup.in_memory {
                let message = format!("{message}; whether its reader upgrades it was not measured");
                return Judgement::of(setup, Finding::note(Code::NotMeasured, message));
            }
            let those = setup.releases.those(fits);
            let help = those.map(|those| format!("This call's signature is that of {those}."));
            return Judgement::of(setup, Finding::error(Code::Signature, message).help(help));
        }
    };
    let is_variable = |at: usize| {
        !matches!(shape.operands[at].1, Origin::Integer(_) | Origin::Constant)
            || shape.sources.get(at) == Some(&Source::Undefined)
    };
    let mut positions = 0..declared.operands.len();
    if let Some(at) =
        positions.find(|&at| declared.operands[at].starts_with('!') && is_variable(at))
    {
        let message = format!("this operand of `{name}` must be a constant");
        return Judgement::of_operand(setup, at, Finding::error(Code::NotConstant, message));
    }
    let mut judgement = lowering();
    let is_plain = |ty: &&Type| Type::from_mangled(&ty.mangled()).is_some();
    let suffixes: Vec<_> = overloads.iter().map(|ty| ty.mangled()).collect();
    if overloads.iter().all(is_plain) && !has_suffixes(name, stem, &suffixes) {
        let right = format!("{stem}.{}", suffixes.join("."));
        if judgement.found.findings.is_empty() {
            judgement.rewrite = Some(Rewrite::resuffixing(shape, stem, &right));
        }
        // A release that did not overload it gave it this very name.
        let was_its_name = || {
            setup.releases.all().any(|other| other.feature(FeatureName::Intrinsic(name)).is_some())
        };
        let finding = nvvm::suffix(setup, shape, stem, &right);
        judgement.add(match !setup.in_memory && was_its_name() {
            true => Finding::note(Code::AutoUpgrade, finding.message),
            false => finding,
        });
    }
    judgement
}
