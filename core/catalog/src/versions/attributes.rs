//! Function attributes whose effect on the PTX was measured, such as `"unsafe-fp-math"`.

use ptx_explorer_measured::{FeatureName, Intrinsic, Release, ReleaseId, Variant};
use serde::Serialize;

/// What an attribute's name starts with in a list of names.
pub const ATTRIBUTE: &str = "ir.attribute.";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    Works,
    Ignored,
    /// LLVM's reader does not know it.
    Refused,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct AttributeChange {
    pub name: String,
    pub breaks: bool,
    pub before: Effect,
    pub after: Effect,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct AttributeUse {
    pub name: String,
    pub works_on: Vec<ReleaseId>,
}

pub fn measured(release: &Release) -> impl Iterator<Item = &str> {
    let names = release.family(FeatureName::Effect("")).map(|(name, _)| name);
    names.filter(|name| !name.contains(' '))
}

fn effect(release: &Release, name: &str) -> Option<Effect> {
    let feature = release.feature(FeatureName::Effect(name))?;
    Some(match (feature.unread, feature.ignored) {
        (true, _) => Effect::Refused,
        (_, true) => Effect::Ignored,
        _ => Effect::Works,
    })
}

impl AttributeChange {
    pub(super) fn new(name: &str, from: &Release, to: &Release) -> Option<Self> {
        let (before, after) = (effect(from, name)?, effect(to, name)?);
        let breaks = before == Effect::Works || after == Effect::Refused;
        (before != after).then(|| Self { name: name.into(), breaks, before, after })
    }
}

impl AttributeUse {
    pub(super) fn new(name: &str, range: &[&Release]) -> Self {
        let working = range.iter().filter(|one| effect(one, name) == Some(Effect::Works));
        Self { name: name.into(), works_on: working.map(|one| one.id).collect() }
    }
}

/// Whether a construct was surveyed with and without the attribute, and became something else.
pub fn decides(name: &str, Intrinsic { signature, lowering, .. }: &Intrinsic) -> bool {
    let (Some(pattern), quoted) = (&signature.pattern, format!("\"{name}\"")) else { return false };
    let Some(index) = lowering.choices.iter().position(|choice| {
        let words = pattern.words.get(&choice.operand);
        words.is_some_and(|words| words.iter().any(|word| word.contains(&quoted)))
    }) else {
        return false;
    };
    let are_twins = |a: &Variant, b: &Variant| {
        let mut values = a.key.values.iter().zip(&b.key.values).enumerate();
        (&a.key.types, a.key.short) == (&b.key.types, b.key.short)
            && values.all(|(at, (a, b))| at == index || a == b)
    };
    let all = &lowering.variants;
    all.iter().any(|a| all.iter().any(|b| are_twins(a, b) && a.forms != b.forms))
}
