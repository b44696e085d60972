//! The types that are tried in the overload slots of an intrinsic.

use crate::error::Result;
use llvm_ir_parser::Type;
use ptx_explorer_catalog::call::Call;
use ptx_explorer_measured::{OverloadKind, Signature};

/// The surveyed types of an overload slot, the most usual first.
fn candidates(kind: OverloadKind) -> Vec<Type> {
    let suffixes = match kind {
        OverloadKind::AnyInt => "i32 i64 i16 i8 i128 v2i16 v4i8 v2i32 v4i32 v2i64",
        OverloadKind::AnyFloat => "f32 f64 f16 bf16 v2f16 v2bf16 v2f32 v4f32 v2f64",
        OverloadKind::AnyPtr => "p0 p1 p3 p4 p5 p7 p101",
    };
    suffixes.split(' ').filter_map(Type::from_mangled).collect()
}

/// Every way to take one item from each list, the first items first.
pub fn product<T: Clone>(lists: impl Iterator<Item = Vec<T>>) -> Vec<Vec<T>> {
    lists.fold(vec![Vec::new()], |starts, items| {
        let longer = |start: &Vec<T>| {
            items
                .iter()
                .map(|item| [&start[..], std::slice::from_ref(item)].concat())
                .collect::<Vec<_>>()
        };
        starts.iter().flat_map(longer).collect()
    })
}

pub fn overload_candidates(signature: &Signature) -> Vec<Vec<Type>> {
    product(signature.overloads.iter().map(|&kind| candidates(kind)))
}

/// The call with the most usual type in each slot.
pub fn base_call(signature: &Signature) -> Result<Call<'_>> {
    let types = signature.overloads.iter().map(|&kind| candidates(kind).swap_remove(0));
    Ok(Call::new(signature, types.collect())?)
}
