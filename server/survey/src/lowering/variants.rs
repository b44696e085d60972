//! Lists an intrinsic's variants: every choice of immediates, overloads and pointer size.

use super::{
    immediates::Immediates,
    probes::{Probe, Role},
};
use crate::{Error, Result};
use llvm_ir_parser::Type;
use ptx_explorer_catalog::call::Call;
use ptx_explorer_measured::{Choice, OverloadKind, Signature, Targets, VariantKey};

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

pub fn base_overloads(signature: &Signature) -> Vec<Type> {
    signature.overloads.iter().map(|&kind| candidates(kind).swap_remove(0)).collect()
}

/// The call of a variant. `holes` gives a position and a value for each numeric immediate.
pub fn call_for<'a>(
    signature: &'a Signature,
    choices: &[Choice],
    key: &VariantKey,
    holes: impl Iterator<Item = (usize, i64)>,
) -> Result<Call<'a>> {
    let ty = |suffix: &String| {
        Type::from_mangled(suffix)
            .ok_or_else(|| Error::Unexpected(format!("`{suffix}` is no type")))
    };
    let mut call = Call::new(signature, key.types.iter().map(ty).collect::<Result<_>>()?)?;
    let chosen = choices.iter().map(|choice| choice.operand).zip(key.values.iter().copied());
    chosen.chain(holes).for_each(|(position, value)| call.set_immediate(position, value));
    Ok(call)
}

pub fn add_probes<'a>(
    probes: &mut Vec<Probe<'a>>,
    owner: usize,
    signature: &'a Signature,
    immediates: &Immediates,
    targets: &Targets,
) -> Result<()> {
    let first = probes.len();
    let suffixes = |types: &[Type]| types.iter().map(Type::mangled).collect::<Vec<_>>();
    for types in overload_candidates(signature) {
        let generic: Vec<_> = types
            .iter()
            .map(|ty| if matches!(ty, Type::Ptr(_)) { Type::Ptr(0) } else { ty.clone() })
            .collect();
        for values in product(immediates.choices.iter().map(|choice| choice.values.clone())) {
            let changed = immediates
                .choices
                .iter()
                .zip(&values)
                .filter(|(choice, value)| choice.values[0] != **value)
                .count();
            let anchor_key =
                VariantKey { values: values.clone(), types: suffixes(&generic), short: false };
            let key = VariantKey { values, types: suffixes(&types), short: false };
            let holes = immediates.holes.iter().map(|(hole, marker)| (hole.operand, *marker));
            let call = call_for(signature, &immediates.choices, &key, holes)?;
            let anchor = (generic != types)
                .then(|| probes[first..].iter().position(|probe| probe.key == anchor_key));
            let anchor = anchor.flatten().map(|at| first + at);
            let role = match anchor {
                Some(anchor) => Role::Pointer { anchor },
                None if changed <= 1 => Role::Principal,
                None => Role::Combination,
            };
            let short = call.has_pointer_into(&targets.short_spaces).then(|| {
                let role = Role::Pointer { anchor: anchor.unwrap_or(probes.len()) };
                Probe::new(owner, VariantKey { short: true, ..key.clone() }, call.clone(), role)
            });
            probes.push(Probe::new(owner, key, call, role));
            probes.extend(short);
        }
    }
    Ok(())
}
