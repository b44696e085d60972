//! Changes in which operands must be constants, and in the values that they may have.

use super::{Change, InRelease, Kind};
use crate::answer::allowed_values;
use ptx_explorer_measured::{Intrinsic, Numbers};

/// The values that were seen to lower, and those that were seen not to.
fn domain(Intrinsic { lowering, .. }: &Intrinsic, position: usize) -> Option<(Numbers, &Numbers)> {
    if let Some(hole) = lowering.hole(position) {
        return Some((hole.lowers.clone(), &hole.refused));
    }
    let (index, choice) = lowering.choice(position)?;
    let lowering = lowering.variants.iter().filter(|variant| !variant.forms.is_empty());
    let values = lowering.map(|variant| (variant.key.values[index], variant.key.values[index]));
    Some((Numbers(values.collect()), &choice.refused))
}

fn overlap(a: &Numbers, b: &Numbers) -> bool {
    a.0.iter().any(|&(low, high)| b.0.iter().any(|&(start, end)| low <= end && start <= high))
}

fn change(old: &InRelease<'_>, new: &InRelease<'_>, position: usize) -> Option<Change> {
    let (name, is_immarg) = (new.operand(position), |side: &InRelease<'_>| {
        side.intrinsic.signature.immediates.contains_key(&position)
    });
    if is_immarg(old) != is_immarg(new) {
        let breaks = !old.intrinsic.is_immediate(position);
        let need = if is_immarg(new) { "must" } else { "need not" };
        return Some(Change::new(
            Kind::Immediate,
            breaks,
            format!("`{name}` {need} be a constant"),
        ));
    }
    let (before, after) = (domain(old.intrinsic, position)?, domain(new.intrinsic, position)?);
    let (breaks, how) = match (overlap(&before.0, after.1), overlap(&after.0, before.1)) {
        (true, true) => (true, "other"),
        (true, false) => (true, "fewer"),
        (false, true) => (false, "more"),
        (false, false) => return None,
    };
    let allowed =
        |side: &InRelease<'_>| vec![allowed_values(side.intrinsic, position, &side.docs[position])];
    let change = Change::new(Kind::Immediate, breaks, format!("`{name}` takes {how} values"));
    Some(Change { before: allowed(old), after: allowed(new), ..change })
}

pub fn changes(old: &InRelease<'_>, new: &InRelease<'_>) -> Vec<Change> {
    (0..old.docs.len().min(new.docs.len()))
        .filter_map(|position| change(old, new, position))
        .collect()
}
