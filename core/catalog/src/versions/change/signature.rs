//! Changes of types and of the number of operands.

use super::{Change, InRelease, Kind};
use ptx_explorer_measured::Signature;

fn result(signature: &Signature) -> String {
    let types: Vec<_> = signature.results.iter().map(|ty| signature.generic(ty)).collect();
    match types[..] {
        [] => "void".into(),
        [one] => one.into(),
        _ => format!("{{ {} }}", types.join(", ")),
    }
}

fn operand(signature: &Signature, position: usize) -> Option<&str> {
    signature.operands.get(position).map(|ty| signature.generic(ty))
}

fn retyped(subject: &str, old: &str, new: &str) -> Change {
    let kind = if old.starts_with("ptr") && new.starts_with("ptr") {
        Kind::AddressSpace
    } else if old.starts_with('<') || new.starts_with('<') {
        Kind::VectorType
    } else {
        Kind::Type
    };
    Change::new(kind, true, format!("{subject} is `{new}`, not `{old}`"))
}

pub fn changes(old: &InRelease<'_>, new: &InRelease<'_>) -> Vec<Change> {
    let (before, after) = (&old.intrinsic.signature, &new.intrinsic.signature);
    let results = (result(before), result(after));
    let mut changes = Vec::new();
    if results.0 != results.1 {
        changes.push(retyped("The result", &results.0, &results.1));
    }
    for position in 0..before.operands.len().max(after.operands.len()) {
        changes.extend(match (operand(before, position), operand(after, position)) {
            (Some(was), Some(is)) => {
                (was != is).then(|| retyped(&format!("`{}`", new.operand(position)), was, is))
            }
            (None, Some(ty)) => {
                let default =
                    after.immediates.get(&position).and_then(|immediate| immediate.default);
                let default =
                    default.map(|value| format!(", which text may leave out for {value}"));
                let summary = format!(
                    "Has the new operand `{ty} {}`{}",
                    new.operand(position),
                    default.unwrap_or_default()
                );
                Some(Change::new(Kind::Operand, true, summary))
            }
            (Some(ty), None) => Some(Change::new(
                Kind::Operand,
                true,
                format!("Has lost the operand `{ty} {}`", old.operand(position)),
            )),
            (None, None) => None,
        });
    }
    if changes.is_empty() && before.overloads != after.overloads {
        changes.push(Change::new(Kind::Type, true, "Takes other overload suffixes".into()));
    }
    changes
}
