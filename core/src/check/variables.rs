//! Variables and aliases that this back end cannot emit.

use super::{
    Code, Edit,
    context::Cx,
    finding::{Finding, Repair},
    symbols::{has, is_emitted},
};
use llvm_ir_parser::{
    Type,
    tree::{Global, Module, Name, Term},
};
use petgraph::{algo::toposort, graphmap::DiGraphMap};

/// The variables that its initial value names.
fn referred<'m>(
    module: &'m Module<'m>,
    global: &Global<'_>,
) -> impl Iterator<Item = &'m Global<'m>> {
    let mut all = Vec::new();
    global.value.iter().for_each(|value| {
        value.walk(&mut |part| {
            if let Term::Global(name) = part.value {
                all.extend(module.global(&name.key()));
            }
        });
    });
    all.into_iter()
}

fn variable(cx: &mut Cx<'_, '_>, global: &Global<'_>) {
    let (key, space) = (global.name.key(), global.address_space());
    let is_set =
        global.value.as_ref().is_some_and(|value| !["undef", "poison"].contains(&value.text));
    let is_null = global.value.as_ref().is_some_and(|value| {
        ["zeroinitializer", "null", "0", "0.0", "0.000000e+00", "false"].contains(&value.text)
    });
    let is_aggregate = matches!(
        cx.module.resolve(&global.ty.ty),
        Type::Array(..) | Type::Struct(_) | Type::Packed(_) | Type::Vector(..)
    );
    let aliases_function = || {
        global
            .value
            .as_ref()
            .is_some_and(|value| cx.module.function(&Name(value.text).key()).is_some())
    };
    let (feature, what) = match (global.kind, space) {
        _ if ["llvm.global_ctors", "llvm.global_dtors"].contains(&&*key) && !is_null => {
            ("global constructor".into(), format!("`{key}`"))
        }
        _ if key.starts_with("llvm.") => return,
        ("alias", _) if aliases_function() => {
            ("function alias".into(), "an alias of a function".into())
        }
        ("alias", _) => ("global alias".into(), "an alias of a variable".into()),
        _ if has(&global.prefix, &["thread_local"]) => {
            ("global thread_local".into(), "a `thread_local` variable".into())
        }
        (_, 3 | 5) if is_set && !is_null => (
            format!("global initialised {space}{}", if is_aggregate { " aggregate" } else { "" }),
            format!("an initial value in address space {space}"),
        ),
        (_, 0 | 1 | 4) if referred(cx.module, global).any(|other| other.address_space() == 3) => (
            "global holding shared".into(),
            "an initial value that is an address in shared memory".into(),
        ),
        (_, 0 | 1 | 3 | 4) => match global.ty.ty {
            Type::Int(bits @ 9..64) if !bits.is_power_of_two() => {
                ("global odd integer".into(), format!("a variable of the type `i{bits}`"))
            }
            _ => return,
        },
        _ => (
            format!("global space {}", if space > 7 { 10 } else { space }),
            format!("a variable in address space {space}"),
        ),
    };
    let is_dropped = cx.setup.release.feature(&feature).is_some_and(|one| one.ignored);
    let dropped =
        || Finding::warning(Code::Ignored, format!("{} drops {what} in silence", cx.setup.llvm()));
    let Some(finding) = cx.feature(&feature, &what).or_else(|| is_dropped.then(dropped)) else {
        return;
    };
    let value = global.value.as_ref().filter(|_| space == 3 && feature.contains("initialised"));
    let repair = value.map(|value| {
        Repair::guess(
            "Leave it `undef`, and fill it in the kernel",
            vec![Edit::replace(cx.span(value.text), "undef")],
        )
    });
    cx.report(finding.at(cx.span(global.name.0)).repair(repair));
}

/// PTX declares nothing ahead, so each variable must follow those that it names.
fn cycle(cx: &mut Cx<'_, '_>) -> Option<()> {
    let module = cx.module;
    let edges = module.globals.iter().filter(|one| is_emitted(one)).flat_map(|from| {
        referred(module, from).map(|to| (module.span(from.name.0), module.span(to.name.0)))
    });
    let span = toposort(&DiGraphMap::<_, ()>::from_edges(edges), None).err()?.node_id();
    let finding = cx.feature("global cycle", "a variable whose initial value leads back to it")?;
    cx.report(finding.at(span));
    Some(())
}

pub fn check(cx: &mut Cx<'_, '_>) {
    let module = cx.module;
    module.globals.iter().filter(|one| is_emitted(one)).for_each(|global| variable(cx, global));
    cycle(cx);
}
