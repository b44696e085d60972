//! Variables and aliases that this back end cannot emit.

mod initial;

use super::{
    context::Context,
    finding::{Finding, Repair},
    operations::{Query, QueryCache, is_aggregate, not_measured},
    symbols::{has, is_emitted},
};
use llvm_ir_parser::{
    Type,
    tree::{Global, Module, Name, Operand, Role},
};
use petgraph::{algo::toposort, graphmap::DiGraphMap};
use ptx_explorer_measured::FeatureName;
use ptx_explorer_source::{Code, Edit};
use std::{borrow::Cow, cell::OnceCell, collections::HashSet};

/// The variables that its initial value names.
fn referred<'m>(
    module: &'m Module<'m>,
    global: &Global<'m>,
) -> impl Iterator<Item = &'m Global<'m>> {
    let names = global.value.iter().flat_map(Operand::globals);
    names.filter_map(|name| module.global(&name.key()))
}

const SHARED: u32 = 3;
const LOCAL: u32 = 5;
/// Padding for more can take a kernel over its limit of shared memory.
const PLAIN_SHARED_ALIGNMENT: u64 = 4096;

fn alignment(global: &Global<'_>) -> Option<u64> {
    global.clauses.iter().rfind(|word| word.name == "align")?.argument?.parse().ok()
}

fn linkage<'a>(global: &Global<'a>) -> &'a str {
    let words = global.prefix.iter().filter(|word| word.role() == Role::Linkage);
    let usual = if global.value.is_some() { "default" } else { "external" };
    words.map(|word| word.name).find(|&name| name != "external").unwrap_or(usual)
}

/// Every symbol that an instruction or an initial value names.
fn named<'m>(module: &'m Module<'m>) -> HashSet<Cow<'m, str>> {
    let mut all = HashSet::new();
    let mut note = |part: &Operand<'m>| all.extend(part.global().map(Name::key));
    module.instructions().for_each(|it| it.walk(&mut note));
    module.globals.iter().flat_map(|one| &one.value).for_each(|value| value.walk(&mut note));
    all
}

/// What a variable is judged by, each with its name in a sentence.
fn variable(module: &Module<'_>, global: &Global<'_>) -> Vec<(Query, String)> {
    let (ty, space, linkage) = (&global.ty.ty, global.address_space(), linkage(global));
    let kind = initial::kind(global.value.as_ref());
    let is_unfillable = kind == "value" && matches!(space, SHARED | LOCAL);
    let is_number = !is_aggregate(module, ty) && !matches!(ty, Type::Vector(..) | Type::Ptr(_));
    let shape = match ty {
        _ if kind != "value" => kind,
        _ if is_unfillable && is_number => "undefined",
        _ if is_number || matches!(ty, Type::Ptr(_)) => "value",
        _ => "aggregate",
    };
    let what = match linkage {
        _ if is_unfillable && !is_number => "an initial value".into(),
        "default" | "external" => "a variable".into(),
        _ => format!("a variable with `{linkage}` linkage"),
    };
    let placed = Query::new(format!("linkage {linkage} {shape}"), [Type::Ptr(space)]);
    let mut queries = vec![(placed, format!("{what} in address space {space}"))];
    if is_unfillable && is_number {
        let what = "an initial value in shared or local memory".into();
        queries.push((Query::new("shared value", [ty.clone()]), what));
    }
    let kind = match kind {
        _ if is_unfillable => "undefined",
        _ if linkage == "extern_weak" && is_aggregate(module, ty) => "weak",
        _ => kind,
    };
    match &global.value {
        Some(value) if kind == "value" => queries.extend(initial::queries(module, value)),
        _ => {
            let typed = Query::new(format!("variable {kind}"), [ty.clone()]);
            queries.push((typed, format!("a variable of the type `{ty}`")));
        }
    }
    queries
}

/// `None` for an alias of what was not surveyed, such as another alias.
fn alias(cx: &Context<'_, '_>, alias: &Global<'_>) -> Option<(Query, String)> {
    let module = cx.module;
    let function = module.function(&Name(alias.value.as_ref()?.text).key());
    let (word, noun) = match function {
        Some(one) if cx.is_kernel(one.name) => ("kernel", "a kernel"),
        Some(one) if has(&one.prefix, &["weak", "weak_odr", "linkonce", "linkonce_odr"]) => {
            ("weak-function", "a function that may be replaced")
        }
        Some(_) => ("function", "a function"),
        None if referred(module, alias).any(|one| one.kind != "alias") => {
            ("variable", "a variable")
        }
        None => return None,
    };
    let linkage = linkage(alias);
    let with =
        if linkage == "default" { String::new() } else { format!(" with `{linkage}` linkage") };
    Some((Query::new(format!("alias {word} {linkage}"), []), format!("an alias{with} of {noun}")))
}

/// Its gravest finding.
fn judge(
    cx: &mut Context<'_, '_>,
    judged: &mut QueryCache,
    global: &Global<'_>,
) -> Option<Finding> {
    let key = global.name.key();
    let is_filled = initial::kind(global.value.as_ref()) == "value";
    let queries = match global.kind {
        _ if ["llvm.global_ctors", "llvm.global_dtors"].contains(&&*key) && is_filled => {
            return cx.feature(FeatureName::GlobalConstructor, &format!("`{key}`"));
        }
        _ if key.starts_with("llvm.") || key.starts_with("nvvm.") => return None,
        "ifunc" => vec![(Query::new("ifunc", []), "an `ifunc`".into())],
        "alias" => match alias(cx, global) {
            Some(query) => vec![query],
            None => return Some(not_measured(cx.setup, "such an alias")),
        },
        _ => variable(cx.module, global),
    };
    let mut findings = Vec::new();
    if has(&global.prefix, &["thread_local"]) {
        let always = cx.feature(FeatureName::GlobalThreadLocal, "a `thread_local` variable");
        let what = "a `thread_local` variable with an index";
        let indexed =
            cx.setup.feature(FeatureName::GlobalThreadLocalIndexed, what, &mut Default::default());
        findings.extend(always.or(indexed.map(Finding::if_that_applies)));
    }
    if global.address_space() == SHARED && alignment(global) > Some(PLAIN_SHARED_ALIGNMENT) {
        findings.push(not_measured(cx.setup, "so large an alignment in shared memory"));
    }
    for (query, what) in queries {
        // What the verifier refuses has its own diagnostic.
        let all = judged.findings(cx, query, |_| what);
        findings.extend(all.into_iter().filter(|one| one.code != Code::Signature));
    }
    findings.into_iter().min_by_key(|finding| finding.severity as u8)
}

fn check_global(cx: &mut Context<'_, '_>, judged: &mut QueryCache, global: &Global<'_>) {
    let Some(mut finding) = judge(cx, judged, global) else { return };
    if finding.is_miscompiled {
        finding.code = Code::Ignored;
    }
    let is_filled = initial::kind(global.value.as_ref()) == "value";
    let value = global.value.as_ref().filter(|_| is_filled && global.address_space() == SHARED);
    let repair = value.map(|value| {
        let edit = Edit::replace(cx.span(value.text), "undef");
        Repair::guess("Leave it `undef`, and fill it in the kernel", vec![edit])
    });
    cx.report(finding.at(cx.span(global.name.0)).repair(repair));
}

/// PTX declares nothing ahead, so each variable must follow those that it names.
fn cycle(cx: &mut Context<'_, '_>) -> Option<()> {
    let module = cx.module;
    let edges = module.globals.iter().filter(|one| is_emitted(one)).flat_map(|from| {
        referred(module, from).map(|to| (module.span(from.name.0), module.span(to.name.0)))
    });
    let span = toposort(&DiGraphMap::<_, ()>::from_edges(edges), None).err()?.node_id();
    let finding =
        cx.feature(FeatureName::GlobalCycle, "a variable whose initial value leads back to it")?;
    cx.report(finding.at(span));
    Some(())
}

pub fn check(cx: &mut Context<'_, '_>) {
    let (module, used) = (cx.module, OnceCell::new());
    let mut judged = QueryCache::default();
    for global in module.globals.iter().filter(|one| is_emitted(one)) {
        // LLVM leaves out a private variable that nothing names.
        let is_used = || used.get_or_init(|| named(module)).contains(&global.name.key());
        if linkage(global) != "private" || global.kind == "alias" || is_used() {
            check_global(cx, &mut judged, global);
        }
    }
    cycle(cx);
}
