//! Lists an intrinsic's variants: every choice of immediates, overloads and pointer size.

use super::{
    immediates::Immediates,
    overloads::{overload_candidates, product},
    probes::{Probe, Role},
};
use crate::{Error, Result};
use llvm_ir_parser::Type;
use ptx_explorer_catalog::call::Call;
use ptx_explorer_measured::{Choice, Intrinsic, Signature, Targets, VariantKey};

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

/// The same with the simplest value that lowers in each hole.
pub fn simplest_call<'a>(intrinsic: &'a Intrinsic, key: &VariantKey) -> Result<Call<'a>> {
    let Intrinsic { signature, lowering, .. } = intrinsic;
    let holes = lowering.holes.iter().filter_map(|one| Some((one.operand, one.lowers.simplest()?)));
    call_for(signature, &lowering.choices, key, holes)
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
