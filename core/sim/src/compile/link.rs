//! Gives an address to every buffer, variable and function that the kernel can reach.

use super::constants::Constants;
use crate::{
    Job,
    address::{RANK_SHIFT, Space, window},
    image::{Image, SharedVariable},
    names::source_name,
    stop::Result,
};
use llvm_ir_parser::{
    Layout, Type,
    tree::{Attribute, Function, Global, Module, Operand, Term},
};
use ptx_explorer_launch::{Kernel, by_value};
use std::collections::{HashMap, HashSet};

pub struct Symbols<'m, 'a> {
    /// The kernel first. A function's position is its routine's.
    pub functions: Vec<&'m Function<'a>>,
    /// As pointers into the symbol's own address space.
    pub addresses: HashMap<String, u64>,
    /// The same for the second block of a cluster, if the launch has one.
    pub addresses_in_rank_1: Option<HashMap<String, u64>>,
    /// The parameter bank.
    pub parameters: Vec<u8>,
}

pub fn alignment(words: &[Attribute<'_>]) -> Option<u64> {
    let stated = words.iter().find(|word| word.name == "align")?.argument?.trim().parse().ok();
    stated.filter(|alignment: &u64| alignment.is_power_of_two() && *alignment <= 1 << 32)
}

fn reachable<'m, 'a>(
    module: &'m Module<'a>,
    kernel: &'m Function<'a>,
) -> (Vec<&'m Function<'a>>, Vec<&'m Global<'a>>) {
    let (mut seen, mut work, mut functions) =
        (HashSet::from([kernel.name.key()]), vec![kernel.name], Vec::new());
    while let Some(name) = work.pop() {
        let mut visit = |operand: &Operand<'a>| match operand.value {
            Term::Global(name) if seen.insert(name.key()) => work.push(name),
            _ => {}
        };
        if let Some(function) = module.function(&name.key()).filter(|it| !it.blocks.is_empty()) {
            functions.push(function);
            function.instructions().for_each(|instruction| instruction.walk(&mut visit));
        } else if let Some(value) = module.global(&name.key()).and_then(|it| it.value.as_ref()) {
            value.walk(&mut visit);
        }
    }
    (functions, module.globals.iter().filter(|global| seen.contains(&global.name.key())).collect())
}

/// What reports call a variable: what its source does, or with no source what the IR does.
fn shown(module: &Module<'_>, global: &Global<'_>) -> String {
    let (key, has_source) = (global.name.key(), module.node("llvm.dbg.cu").is_some());
    source_name(&key).unwrap_or_else(|| if has_source { key.into() } else { global.name.0.into() })
}

fn note_parameter_alignments(image: &mut Image, layout: &Layout<'_, '_>, kernel: &Function<'_>) {
    for (at, parameter) in kernel.parameters.iter().enumerate() {
        if let Some((size, natural)) =
            by_value(parameter).and_then(|ty| layout.size_and_alignment(&ty))
        {
            let aligned = alignment(&parameter.attributes).unwrap_or(1).max(natural);
            let name = parameter.name.map_or(parameter.text, |name| name.0);
            image.note_alignment(name, image.arguments[at], size, aligned);
        }
    }
}

impl<'m, 'a> Symbols<'m, 'a> {
    pub fn link(
        job: &Job<'_>,
        module: &'m Module<'a>,
        kernel: &Kernel<'m, 'a>,
    ) -> Result<(Self, Image)> {
        let (functions, globals) = reachable(module, kernel.function);
        let (layout, mut image) = (job.backend().layout(module), Image::new(job, &kernel.args)?);
        note_parameter_alignments(&mut image, &layout, kernel.function);
        let routines = functions
            .iter()
            .zip(0..)
            .map(|(it, at)| (it.name.key().into(), window::CODE << 32 | at));
        let mut addresses: HashMap<String, u64> = routines.collect();
        let (mut shared, mut shared_keys, mut initialised) = (Vec::new(), Vec::new(), Vec::new());
        let variables = globals.iter().filter(|it| matches!(it.kind, "global" | "constant"));
        let variables: Vec<_> = variables.map(|&it| (it, shown(module, it))).collect();
        for &(global, ref name) in &variables {
            let Some((size, natural)) = layout.size_and_alignment(&global.ty.ty) else { continue };
            let (aligned, space) =
                (alignment(&global.clauses).unwrap_or(natural), global.address_space());
            if space == 3 {
                let size = global.value.as_ref().map(|_| size);
                let of_words =
                    matches!(&global.ty.ty, Type::Array(_, element) if **element == Type::Int(64));
                shared.push(SharedVariable { name, size, alignment: aligned, of_words });
                shared_keys.push(global.name.key().into());
                continue;
            }
            let Some(value) = global.value.as_ref().filter(|_| matches!(space, 0 | 1 | 4)) else {
                continue;
            };
            let space = if space == 4 { Space::Constant } else { Space::Global };
            let writable = global.kind == "global";
            let address = image.add_variable(job, name, space, (size, aligned), writable)?;
            addresses.insert(global.name.key().into(), space.narrow(address));
            initialised.push((value, address));
        }
        addresses.extend(shared_keys.iter().cloned().zip(image.place_shared(job, &shared)?));
        for alias in globals.iter().filter(|it| it.kind == "alias") {
            let constants = Constants { module, layout: &layout, addresses: &addresses };
            let target =
                alias.value.as_ref().and_then(|value| constants.scalars(value).ok()?.pop());
            addresses.extend(target.map(|target| (alias.name.key().into(), target)));
        }
        let constants = Constants { module, layout: &layout, addresses: &addresses };
        for (value, address) in initialised {
            constants.write(value, image.bytes_from(address))?;
        }
        let parameters = image.parameters().to_vec();
        let moved = |(key, &address): (&String, &u64)| {
            (key.clone(), address + (u64::from(shared_keys.contains(key)) << RANK_SHIFT))
        };
        let has_ranks = kernel.geometry.cluster.is_some_and(|shape| shape.count() > 1);
        let addresses_in_rank_1 = has_ranks.then(|| addresses.iter().map(moved).collect());
        Ok((Self { functions, addresses, addresses_in_rank_1, parameters }, image))
    }
}
