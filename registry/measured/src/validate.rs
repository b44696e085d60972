//! Refuses a release whose records point past each other, as a file from elsewhere may.

use crate::{Lowering, Release, Signature, is_construct};

pub fn fault(signature: &Signature, lowering: &Lowering) -> Option<&'static str> {
    let holes = lowering.holes.iter().map(|hole| hole.operand);
    let choices = lowering.choices.iter().map(|choice| choice.operand);
    let mut positions = signature.immediates.keys().copied().chain(holes).chain(choices);
    let mut slots = signature.results.iter().chain(&signature.operands);
    let mut forms = lowering.variants.iter().flat_map(|variant| &variant.forms);
    let mut keys = lowering.variants.iter().map(|variant| &variant.key);
    if positions.any(|position| position >= signature.operands.len()) {
        Some("an immediate that is not among its operands")
    } else if slots.any(|ty| Signature::slot(ty).is_some_and(|at| at >= signature.overloads.len()))
    {
        Some("a type that is not among its overloads")
    } else if forms.any(|form| form.on >= lowering.supports.len()) {
        Some("PTX for targets that are not listed")
    } else if keys.any(|key| {
        key.values.len() != lowering.choices.len() || key.types.len() != signature.overloads.len()
    }) {
        Some("a variant that does not fit its signature")
    } else if is_construct(&signature.name) != signature.pattern.is_some() {
        Some("the name of one kind of entry and the record of another")
    } else {
        None
    }
}

pub fn validate(release: &Release) -> Result<(), String> {
    release.intrinsics.iter().try_for_each(|intrinsic| {
        match fault(&intrinsic.signature, &intrinsic.lowering) {
            Some(fault) => Err(format!("`{}` has {fault}", intrinsic.name())),
            None => Ok(()),
        }
    })
}
