//! The initial values of variables.

use super::{
    cursor::{Read, quoted},
    facts::Fact,
    names::resolve,
    reader::Reader,
    symbol::{Linkage, Symbol, Type, Variable},
};
use ptx_explorer_ptx::{
    Element, Initial, ScalarType, StateSpace, Statement, StorageError, TokenKind, TypeKind,
};
use ptx_explorer_source::Code;

/// Takes what follows a `=`, whose values are read once the whole declaration is.
pub fn skip(reader: &mut Reader<'_>) -> Read<()> {
    let (at, mut depth) = (&mut reader.at, 0usize);
    loop {
        let is_cast = at.last == "(";
        let ends = match at.peek() {
            "," | "}" if depth == 0 => true,
            next => matches!(next, "" | ";") || at.is_at(TokenKind::Directive) && !is_cast,
        };
        let lacks_value = match at.last {
            "=" | "," => ends || matches!(at.peek(), "," | "}"),
            last => last == "{" && at.peek() == ",",
        };
        if lacks_value {
            return Err(at.expected("a value"));
        }
        if ends {
            return if depth == 0 { Ok(()) } else { Err(at.expected("a closing bracket")) };
        }
        match at.take() {
            "{" | "(" => depth += 1,
            "}" | ")" => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
}

fn address_fault<'a>(
    reader: &mut Reader<'a>,
    ty: ScalarType,
    value: Initial<'a>,
) -> Option<String> {
    let Initial::Address { name, is_generic, mask, .. } = value else { return None };
    let is_masked = mask != u64::MAX;
    if is_masked {
        reader.require(Fact::Mask, name);
    }
    if is_generic {
        reader.require(Fact::GenericAddress, name);
    }
    let fault = match resolve(reader, name)? {
        _ if is_masked && !(0..8).any(|byte| mask == 0xff << (8 * byte)) => {
            format!("a mask must keep one whole byte, and {mask:#x} does not")
        }
        _ if ty.kind() != TypeKind::Unsigned || ty.bits() < 32 && !is_masked => {
            format!("an address needs a variable of `.u32` or `.u64`, and this is `.{ty}`")
        }
        Symbol::Variable(one) if !matches!(one.space, StateSpace::Global | StateSpace::Const) => {
            format!("{} is not in `.global` or `.const`, so it has no address yet", quoted(name))
        }
        Symbol::Function(_) if is_generic => {
            format!("{} is a function, which has no generic address", quoted(name))
        }
        Symbol::Function(at) if reader.functions[at].is_kernel => {
            reader.require(Fact::KernelAddress, name);
            return None;
        }
        _ => return None,
    };
    Some(fault)
}

fn constant_fault(ty: ScalarType, value: Initial<'_>) -> Option<String> {
    let Initial::Constant(constant) = value else { return None };
    match (ty.kind(), constant.integer()) {
        _ if ty.element == Element::F16 => {
            Some(format!("a variable of `.{ty}` cannot have an initial value"))
        }
        (TypeKind::Float, Some(_)) => {
            Some(format!("a variable of `.{ty}` cannot start as an integer"))
        }
        (TypeKind::Signed | TypeKind::Unsigned, None) => {
            Some(format!("a variable of `.{ty}` cannot start as a float"))
        }
        _ => None,
    }
}

/// `text` declares `variables`, and each that is marked has an initialiser. That may give it its length.
pub fn check<'a>(reader: &mut Reader<'a>, text: &'a str, variables: &mut [(Variable<'a>, bool)]) {
    for (variable, _) in variables.iter().filter(|one| one.1) {
        let fault = match variable.space {
            _ if variable.linkage == Some(Linkage::Extern) => "is `.extern`",
            StateSpace::Global | StateSpace::Const => continue,
            _ => "is not in `.global` or `.const`",
        };
        let message =
            format!("{} {fault}, so it cannot have an initial value", quoted(variable.name));
        return reader.error(Code::Directive, variable.name, message);
    }
    let Some(Type::Scalar(ty)) = variables.first().map(|one| one.0.ty) else { return };
    let all = match Statement::parse(text).declaration().map(|whole| whole.storage()) {
        Some(Ok(all)) => all,
        Some(Err(StorageError::Value(value))) => {
            let message = format!("{} is not a constant or an address", quoted(value));
            return reader.error(Code::Syntax, value, message);
        }
        // A length of 0 is left open too, so any number of values fits it.
        Some(Err(error @ StorageError::Shape(name))) if !text.contains("[0]") => {
            return reader.error(Code::Type, name, error.to_string());
        }
        _ => return,
    };
    for ((variable, _), storage) in variables.iter_mut().zip(all).filter(|one| one.0.1) {
        if variable.length == Some(0) {
            variable.length = storage.bytes.and_then(|bytes| bytes.checked_div(storage.stride));
        }
        let name = variable.name;
        let is_ragged = variable.lanes.is_some_and(|lanes| storage.initial.len() % lanes != 0);
        let fault = storage.initial.into_iter().find_map(|value| {
            let place = if let Initial::Address { name, .. } = value { name } else { name };
            Some((place, address_fault(reader, ty, value).or_else(|| constant_fault(ty, value))?))
        });
        let ragged = is_ragged.then(|| (name, "each element of a vector needs a value".into()));
        if let Some((place, message)) = fault.or(ragged) {
            reader.error(Code::Type, place, message);
        }
    }
}
