//! Static shared and constant memory and a kernel's parameters, against the limits that ptxas was measured to have.

use super::{context::Context, finding::Finding, reach::Reach};
use llvm_ir_parser::{
    Layout,
    tree::{Function, Global, Parameter},
};
use ptx_explorer_catalog::names::demangled;
use ptx_explorer_grammar::shipped;
use ptx_explorer_measured::Cell;
use ptx_explorer_source::Code;
use std::{cmp::Reverse, collections::HashMap};

const SHARED: u32 = 3;
const CONSTANT: u32 = 4;
/// No target has less of either, so a module that uses no more needs no look at the limits.
const LEAST_LIMIT: u64 = 16 << 10;
const LEAST_PARAMETERS: u64 = 4 << 10;
const KERNELS_ADDED_UP: usize = 500;

/// The target's limit, if `total` is over it.
fn exceeded(cx: &mut Context<'_, '_>, space: &str, total: u64) -> Option<(Cell, u64)> {
    let limit_on = |cell| shipped().limit(space, cell);
    cx.found.require(cx.setup.release, |cell| limit_on(cell).is_none_or(|limit| total <= limit));
    let cell = cx.setup.cell?;
    Some((cell, limit_on(cell).filter(|&limit| total > limit)?))
}

fn parameters(cx: &mut Context<'_, '_>, kernel: &Function<'_>) -> Option<()> {
    let size = |parameter: &Parameter<'_>| {
        let byval = parameter.attributes.iter().find(|one| one.name == "byval");
        let ty = byval.map_or(Some(parameter.ty.ty.clone()), |one| one.argument?.parse().ok())?;
        Layout::plain(cx.module).saturating_size(&ty)
    };
    let total = kernel.parameters.iter().filter_map(size).fold(0, u64::saturating_add);
    let (Cell { sm, ptx }, limit) =
        (total > LEAST_PARAMETERS).then(|| exceeded(cx, "param", total))??;
    let message = format!(
        "the parameters of `{}` take {total} bytes, and {sm} with PTX {ptx} allows {limit}",
        demangled(&kernel.name.key())
    );
    let help = "Keep large arguments in global memory, and pass their address.".to_owned();
    cx.report(Finding::error(Code::StaticMemory, message).at(cx.span(kernel.name.0)).help(help));
    Some(())
}

fn total_bytes(variables: &[(&Global<'_>, u64)]) -> u64 {
    variables.iter().map(|one| one.1).fold(0, u64::saturating_add)
}

fn against_limit(
    cx: &mut Context<'_, '_>,
    variables: &[(&Global<'_>, u64)],
    space: &str,
    user: &str,
    help: &str,
) -> Option<()> {
    let total = total_bytes(variables);
    let (cell, limit) = (total > LEAST_LIMIT).then(|| exceeded(cx, space, total))??;
    let (largest, size) = variables.iter().rev().max_by_key(|one| one.1)?;
    let message = format!(
        "{user} {total} bytes of static `.{space}` memory, and {} allows {limit}; `{}` has {size}. {help}",
        cell.sm,
        demangled(&largest.name.key())
    );
    let finding = Finding::error(Code::StaticMemory, message).at(cx.span(largest.name.0));
    cx.report(Finding { source: cx.source_of(&largest.attachments), ..finding });
    Some(())
}

pub fn check(cx: &mut Context<'_, '_>) {
    let module = cx.module;
    let mut sizes = HashMap::new();
    let mut size =
        |ty| *sizes.entry(ty).or_insert_with(|| Layout::plain(module).saturating_size(ty));
    let mut sized = |space: u32| -> Vec<_> {
        let defined = module.globals.iter().filter(|one| {
            one.address_space() == space && one.value.is_some() && one.kind != "alias"
        });
        defined.filter_map(|one| Some((one, size(&one.ty.ty)?))).collect()
    };
    let (shared, constant) = (sized(SHARED), sized(CONSTANT));
    let help = "Keep large tables in global memory";
    against_limit(cx, &constant, "const", "this module has", help);
    let keyed: Vec<_> = shared.iter().map(|(one, bytes)| (one.name.key(), *bytes)).collect();
    let reach = (total_bytes(&shared) > LEAST_LIMIT).then(|| Reach::new(module, &keyed));
    let mut large = Vec::new();
    let kernels: Vec<_> = module.functions.iter().filter(|one| cx.is_kernel(one.name)).collect();
    for kernel in kernels {
        parameters(cx, kernel);
        let most = reach.as_ref().map_or(0, |reach| reach.most_bytes(kernel));
        large.extend((most > LEAST_LIMIT).then_some((most, kernel)));
    }
    let Some(reach) = reach else { return };
    // Adding a kernel's variables up costs as much as all that it calls.
    large.sort_by_key(|&(most, _)| Reverse(most));
    if let Some(&(most, _)) = large.get(KERNELS_ADDED_UP)
        && exceeded(cx, "shared", most).is_some()
    {
        let message = format!(
            "shared memory was added up only for the {KERNELS_ADDED_UP} kernels that may have the most"
        );
        cx.report(Finding::note(Code::NotMeasured, message));
    }
    for (_, kernel) in large.into_iter().take(KERNELS_ADDED_UP) {
        let own: Vec<_> = reach.variables(kernel).into_iter().map(|at| shared[at]).collect();
        let help = "More must be dynamic shared memory: declare it `external addrspace(3) global [0 x i8]`, and give its size at launch";
        let user = format!("the kernel `{}` uses", demangled(&kernel.name.key()));
        against_limit(cx, &own, "shared", &user, help);
    }
}
