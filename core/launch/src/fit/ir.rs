//! New arguments for the kernels of IR, by their parameters' types.

use super::{
    start::{Start, integer},
    uses::MapUse,
};
use crate::{
    Argument, Bytes, Element, Launch, by_value,
    kernel::{is_kernel, slot},
    limits::PARAMETER_BYTES,
    properties::Properties,
    tensor_map::ENCODED_BYTES,
};
use llvm_ir_parser::{Layout, Type, tree::Parameter};

pub fn starts<'l>(old: &'l Launch, ir: &str) -> Vec<Start<'l>> {
    let (module, _) = llvm_ir_parser::parse(ir);
    let (layout, mut starts) = (Layout::of(&module), Vec::new());
    for function in module.functions.iter().filter(|function| is_kernel(&module, function)) {
        let own = Properties::new(&module, function, None).demands();
        let mut start = Start::new(old, &function.name.key(), own);
        for (at, parameter) in function.parameters.iter().enumerate() {
            let slot = slot(&layout, parameter);
            let size = slot.bytes.unwrap_or(0).min(PARAMETER_BYTES);
            start.pass(parameter.text.into(), &slot, |start| argument(start, parameter, at, size));
        }
        starts.push(start);
    }
    starts
}

/// The buffer that it needs is named after the parameter.
fn argument(start: &mut Start<'_>, parameter: &Parameter<'_>, at: usize, size: u64) -> Argument {
    let named = parameter.text.rsplit_once(" %").map(|(_, name)| name.trim_matches('"'));
    let named = named.filter(|name| name.starts_with(|c: char| !c.is_ascii_digit()));
    let name = named.map_or(format!("arg{at}"), str::to_owned);
    let element = match by_value(parameter).unwrap_or_else(|| parameter.ty.ty.clone()) {
        Type::Ptr(_) if size == 8 => return start.pointer(&name),
        _ if size == ENCODED_BYTES as u64 => return start.tensor_map(&name, MapUse::MATRIX),
        Type::Half => Some(Element::F16),
        Type::BFloat => Some(Element::Bf16),
        Type::Float => Some(Element::F32),
        Type::Double => Some(Element::F64),
        Type::Int(_) => integer(size),
        _ => None,
    };
    match element {
        Some(element) => Argument::Scalar(element, 1.into()),
        None => Argument::Bytes(Bytes(vec![0; size as usize])),
    }
}
