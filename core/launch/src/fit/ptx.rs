//! New arguments for the kernels of PTX, by what each does with its parameters.

use super::{
    start::{Start, integer},
    uses::{Field, MapUse, Use, uses},
};
use crate::{
    Argument, Bytes, Element, Launch, Member, Shape, Struct, argument::MAP_ALIGNMENT,
    limits::PARAMETER_BYTES, names::pointer_parameters, properties::Demands, slot::Slot,
    tensor_map::ENCODED_BYTES,
};
use ptx_explorer_ptx::{
    Declaration, Function, Module, ScalarType, StateSpace, Statement, TypeKind,
};

/// PTX does not say how much a kernel needs. Every GPU has this much.
const DYNAMIC_SHARED_BYTES: u32 = 32 << 10;

pub fn starts<'l>(old: &'l Launch, ptx: &str) -> Vec<Start<'l>> {
    let module = Module::parse(ptx);
    let bodies = module.functions.iter().flat_map(|function| &function.body);
    let mut declarations =
        module.statements.iter().chain(bodies).filter_map(Statement::declaration);
    let has_dynamic_shared =
        declarations.any(|one| one.space == StateSpace::Shared && one.length() == Some(0));
    let entries = module.functions.iter().filter(|function| function.is_kernel);
    let mut starts: Vec<_> = entries.map(|entry| start(old, entry)).collect();
    if has_dynamic_shared && old.shared_bytes == 0 {
        starts.iter_mut().for_each(|start| start.launch.shared_bytes = DYNAMIC_SHARED_BYTES);
    }
    starts
}

fn start<'l>(old: &'l Launch, entry: &Function<'_>) -> Start<'l> {
    let [block, largest_block, cluster] = [".reqntid", ".maxntid", ".reqnctapercluster"]
        .map(|name| Shape::padded(&entry.dimensions(name)).filter(|shape| shape.count() > 0));
    let mut start = Start::new(old, entry.name, Demands { block, largest_block, cluster });
    let (uses, pointers) = (uses(entry), pointer_parameters(entry.name));
    for (at, parameter) in entry.parameters.iter().enumerate() {
        let own =
            uses.range(Field { parameter: at, offset: 0 }..Field { parameter: at + 1, offset: 0 });
        let mut own: Vec<_> = own.map(|(field, how)| (field.offset, *how)).collect();
        if parameter.is_pointer || pointers.len() == entry.parameters.len() && pointers[at] {
            own = vec![(0, Use::Address)];
        }
        // Compilers name a parameter after its kernel, and number it.
        let name = parameter.variables.first().map(|variable| variable.name);
        let name = name.filter(|name| !name.ends_with(&format!("_param_{at}")));
        let (name, slot) =
            (name.map_or(format!("arg{at}"), str::to_owned), Slot::of_ptx(parameter));
        let text = format!("{} {name}", slot.text);
        start.pass(text, &slot, |start| argument(start, parameter, &name, &own));
    }
    start
}

fn scalar(ty: ScalarType) -> Option<Argument> {
    let element = match (ty.kind(), ty.bits()) {
        (TypeKind::Float, 16) => Element::F16,
        (TypeKind::Float, 32) => Element::F32,
        (TypeKind::Float, 64) => Element::F64,
        (_, bits) => integer((bits / 8).into())?,
    };
    Some(Argument::Scalar(element, 1.into()))
}

/// `uses` are those of the parameter's bytes, by their offsets.
fn argument(
    start: &mut Start<'_>,
    parameter: &Declaration<'_>,
    name: &str,
    uses: &[(u64, Use)],
) -> Argument {
    let slot = Slot::of_ptx(parameter);
    let size = slot.bytes.unwrap_or(0).min(PARAMETER_BYTES);
    let zeros = || Argument::Bytes(Bytes(vec![0; size as usize]));
    let is_map = size == ENCODED_BYTES as u64;
    match (parameter.length(), uses) {
        (None, [(0, Use::Address), ..]) if size == 8 => start.pointer(name),
        (None, _) => parameter.ty.and_then(scalar).unwrap_or_else(zeros),
        (_, [(0, Use::TensorMap(needs)), ..]) if is_map => start.tensor_map(name, *needs),
        (_, []) if is_map && slot.alignment >= MAP_ALIGNMENT => {
            start.tensor_map(name, MapUse::MATRIX)
        }
        (_, []) => zeros(),
        _ => fields(start, &slot, size, name, uses),
    }
}

/// A struct with a member for each field that the kernel reads.
fn fields(
    start: &mut Start<'_>,
    slot: &Slot,
    size: u64,
    name: &str,
    uses: &[(u64, Use)],
) -> Argument {
    let (mut members, mut end) = (Struct::default(), 0);
    for &(offset, how) in uses {
        let buffer = format!("{name}_{offset}");
        let argument = match how {
            _ if offset < end => None,
            Use::Value(ty) => scalar(ty),
            Use::Address => Some(start.pointer(&buffer)),
            Use::TensorMap(needs) => Some(start.tensor_map(&buffer, needs)),
        };
        if let Some(argument) = argument.filter(|it| offset.saturating_add(it.size()) <= size) {
            end = offset + argument.size();
            members.0.push(Member { at: Some(offset as u32), argument });
        }
    }
    if end < size && !slot.takes(&Argument::Struct(members.clone())) {
        let last = Argument::Bytes(Bytes(vec![0]));
        members.0.push(Member { at: Some(size as u32 - 1), argument: last });
    }
    Argument::Struct(members)
}
