//! The names of functions and variables, and what is left to link.

use super::{
    SafeFix,
    context::Context,
    finding::{Finding, Repair},
};
use indexmap::IndexMap;
use llvm_ir_parser::{
    TokenKind, tokens,
    tree::{Attribute, Function, Global, Instruction, Module, Name, Operand, Term},
};
use ptx_explorer_catalog::names::demangled;
use ptx_explorer_measured::FeatureName;
use ptx_explorer_source::{Code, Edit};
use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
};

/// The driver supplies these, or LLVM folds them away.
pub const PROVIDED: [&str; 5] = ["vprintf", "malloc", "free", "__assertfail", "__nvvm_reflect"];

/// Words of PTX that have the form of a name.
pub const RESERVED: [&str; 4] = ["_", "WARP_SZ", "function_name", "inlined_at"];

/// What libdevice has under `__nv_`, with `f` for `float`.
const C_MATHS: &str = "acos asin atan atan2 cbrt ceil cos cosh erf exp exp2 exp10 expm1 fabs floor fmax fmin fmod hypot ldexp \
                       log log10 log1p log2 pow round sin sinh sqrt tan tanh trunc";

pub fn is_emitted(global: &Global<'_>) -> bool {
    let is_metadata = global.clauses.iter().any(|one| one.argument == Some("llvm.metadata"));
    !is_metadata || global.name.key().starts_with("llvm.global_")
}

pub fn has(words: &[Attribute<'_>], wanted: &[&str]) -> bool {
    words.iter().any(|word| wanted.contains(&word.name))
}

/// The survey's word for each thing about a name that PTX does not allow.
fn offences(name: &str) -> impl Iterator<Item = (&'static str, char)> {
    let digit = name.chars().next().filter(char::is_ascii_digit).map(|first| ("digit", first));
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '$';
    let others = name.chars().filter(move |&c| !is_allowed(c)).map(|c| match c {
        '.' => ("dot", c),
        '@' => ("at", c),
        '<' | '>' => ("angle", c),
        '-' => ("dash", c),
        _ => ("other", c),
    });
    digit.into_iter().chain(others).chain(RESERVED.contains(&name).then_some(("reserved", ' ')))
}

/// The names that a new one must not be, besides those of the module.
#[derive(Default)]
struct Names<'a> {
    spellings: Option<HashMap<Cow<'a, str>, Vec<&'a str>>>,
    given: HashSet<String>,
}

/// Each place where a symbol or a comdat is named, by its key.
fn spellings(source: &str) -> HashMap<Cow<'_, str>, Vec<&str>> {
    let mut all = HashMap::<_, Vec<_>>::new();
    for token in tokens(source) {
        if matches!(token.kind, TokenKind::Global | TokenKind::Comdat) {
            all.entry(Name(token.text).key()).or_default().push(token.text);
        }
    }
    all
}

fn name<'a>(
    cx: &mut Context<'a, '_>,
    name: Name<'_>,
    prefix: &[Attribute<'_>],
    kind: &str,
    names: &mut Names<'a>,
) {
    let (key, is_internal) = (name.key(), has(prefix, &["internal", "private"]));
    if name.number().is_some() || key.starts_with("llvm.") || key.starts_with("nvvm.") {
        return;
    }
    let linkage = match kind {
        _ if is_internal => "internal",
        "function" => "external",
        _ => "dso_local",
    };
    let fails = |(offence, _): &(&str, char)| {
        let feature = cx.setup.release.feature(FeatureName::Name(linkage, kind, offence));
        feature.is_some_and(|one| one.rejection.is_some() || one.refusal.is_some())
    };
    let Some((offence, character)) = offences(&key).find(fails) else { return };
    let rule = match offence {
        "digit" => "start with a digit".into(),
        "reserved" => "be a word of the language".into(),
        _ => format!("have `{}` in it", character.escape_debug()),
    };
    // Names that differ only in what PTX does not allow get ever longer new ones.
    let is_affordable = cx.found.findings.len() < crate::limits::DIAGNOSTICS;
    let mut new: String =
        key.chars().map(|c| if c.is_ascii_alphanumeric() || c == '$' { c } else { '_' }).collect();
    while new.starts_with(|c: char| c.is_ascii_digit())
        || RESERVED.contains(&new.as_str())
        || cx.module.function(&new).is_some()
        || cx.module.global(&new).is_some()
        || PROVIDED.contains(&new.as_str())
        || is_affordable && !names.given.insert(new.clone())
    {
        new.insert(0, '_');
    }
    let spellings = names.spellings.get_or_insert_with(|| spellings(cx.module.source));
    let uses = spellings.get(&*key).into_iter().flatten();
    let edits: Vec<_> = uses.map(|spelt| Edit::replace(cx.span(&spelt[1..]), &new)).collect();
    // The host looks a kernel up by name, whatever its linkage.
    let safe = SafeFix::InternalName.only_if(is_internal && !cx.is_kernel(name));
    let repair = is_affordable.then(|| Repair::new(safe, format!("Rename it `{new}`"), edits));
    let help = (!is_internal).then(|| "LLVM renames only what is `internal`. Whoever looks this name up needs the new one too.".to_owned());
    let message = format!("PTX does not allow the name `{key}`: a name cannot {rule}");
    cx.report(
        Finding::error(Code::SymbolName, message).at(cx.span(name.0)).help(help).repair(repair),
    );
}

/// Where a function is first named: the spelling, and the instruction unless it is an initial value.
type Use<'m> = (&'m str, Option<(&'m Function<'m>, &'m Instruction<'m>)>);

fn unlinked(cx: &mut Context<'_, '_>, key: &str, (spelt, user): Use<'_>) {
    let in_libdevice =
        C_MATHS.split_whitespace().any(|one| Some(one) == key.strip_suffix('f') || one == key);
    let finding = match key.starts_with("__nv_") {
        true => Finding::warning(Code::Libdevice, format!("`{key}` is in libdevice, which is not linked into this module"))
            .help("Link `libdevice.10.bc` before lowering, as `lower --libdevice` does. Neither ptxas nor the driver has it.".to_owned()),
        false => Finding::warning(Code::Unlinked, format!("`{}` is not defined here, so the PTX loads only once it is linked", demangled(key)))
            .help(in_libdevice.then(|| format!("A GPU has no C library. libdevice has `__nv_{key}`."))),
    };
    let source = user.map(|(_, it)| cx.source_of(&it.attachments)).unwrap_or_default();
    let function = user.map(|(caller, _)| caller.name.key().into_owned());
    cx.report(Finding { function, source, ..finding.at(cx.span(spelt)) });
}

/// The functions that are named and not defined.
fn external<'m>(module: &'m Module<'m>) -> IndexMap<Cow<'m, str>, Use<'m>> {
    let mut all = IndexMap::new();
    let mut note = |operand: &Operand<'m>, user| {
        if let Term::Global(name) = operand.value
            && !name.0.starts_with("@llvm.")
            && module.function(&name.key()).is_some_and(|callee| callee.blocks.is_empty())
        {
            all.entry(name.key()).or_insert((name.0, user));
        }
    };
    for function in &module.functions {
        function
            .instructions()
            .for_each(|it| it.walk(&mut |part| note(part, Some((function, it)))));
    }
    let values = module.globals.iter().filter(|one| is_emitted(one)).flat_map(|one| &one.value);
    values.for_each(|value| value.walk(&mut |part| note(part, None)));
    all
}

pub fn check(cx: &mut Context<'_, '_>) {
    let module = cx.module;
    let external = external(module);
    for (key, first) in &external {
        let is_provided = PROVIDED.contains(&key.strip_suffix("_ocl").unwrap_or(key));
        if !key.starts_with("llvm.") && !is_provided {
            unlinked(cx, key, *first);
        }
    }
    let mut names = Names::default();
    for function in &module.functions {
        let is_defined =
            !function.blocks.is_empty() && !has(&function.prefix, &["available_externally"]);
        if is_defined || external.contains_key(&function.name.key()) {
            name(cx, function.name, &function.prefix, "function", &mut names);
        }
    }
    for global in module.globals.iter().filter(|one| is_emitted(one)) {
        name(cx, global.name, &global.prefix, "variable", &mut names);
    }
}
