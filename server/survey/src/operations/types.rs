//! The lists of types that operations are tried on.

use crate::{Error, Result, lowering::product};
use llvm_ir_parser::Type;
use serde::Deserialize;
use std::collections::BTreeMap;

/// What must hold of the first two types of a probe.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Relation {
    #[default]
    SameLanes,
    /// And the second has fewer bits.
    Narrower,
    Wider,
    /// And they are two types.
    Different,
    /// Two types with as many bits in all.
    SameSize,
    Any,
}

/// Each entry is the name of another list, or types such as `i8 half p3`, or `2 4 x i8 half`.
#[derive(Deserialize)]
pub struct Lists(BTreeMap<String, Vec<String>>);

pub fn mangled(types: &[Type]) -> Vec<String> {
    types.iter().map(Type::mangled).collect()
}

/// A type with the lanes of `like`.
pub fn shaped(like: &Type, element: Type) -> Type {
    match like.lanes() {
        Some(lanes) => Type::Vector(lanes, Box::new(element)),
        None => element,
    }
}

/// `None` for pointers.
pub fn bits(ty: &Type) -> Option<u64> {
    let lane = match ty.scalar() {
        Type::Other(name) => name.rsplit_once("fp")?.1.parse().ok()?,
        other => other.bits()?,
    };
    Some(lane * u64::from(ty.lanes().unwrap_or(1)))
}

impl Relation {
    fn holds(self, first: &Type, second: &Type) -> bool {
        let has_same_lanes = first.lanes() == second.lanes();
        match self {
            Self::SameLanes => has_same_lanes,
            Self::Narrower => has_same_lanes && bits(second) < bits(first),
            Self::Wider => has_same_lanes && bits(second) > bits(first),
            Self::Different => has_same_lanes && first != second,
            Self::SameSize => first != second && bits(first) == bits(second),
            Self::Any => true,
        }
    }
}

impl Lists {
    fn expand(&self, entry: &str) -> Result<Vec<Type>> {
        let mut types = Vec::new();
        if let Some(list) = self.0.get(entry) {
            for entry in list {
                types.extend(self.expand(entry)?);
            }
            return Ok(types);
        }
        let unknown = || Error::Unexpected(format!("`{entry}` is no list of types"));
        let (counts, elements) = entry.split_once(" x ").unwrap_or(("", entry));
        for word in elements.split(' ') {
            let element = Type::from_mangled(word).or(word.parse().ok()).ok_or_else(unknown)?;
            for count in counts.split_whitespace() {
                let lanes = count.parse().map_err(|_| unknown())?;
                types.push(Type::Vector(lanes, Box::new(element.clone())));
            }
            types.extend(counts.is_empty().then_some(element));
        }
        Ok(types)
    }

    /// Each way to pick one type of each entry. Like elements stand together, and so do their faults.
    pub fn combinations(&self, entries: &[String], relation: Relation) -> Result<Vec<Vec<Type>>> {
        let lists = entries.iter().map(|entry| self.expand(entry)).collect::<Result<Vec<_>>>()?;
        let mut all = product(lists.into_iter());
        all.retain(|types| types.len() < 2 || relation.holds(&types[0], &types[1]));
        all.sort_by_cached_key(|types| {
            let element = |ty: &Type| {
                let scalar = ty.scalar();
                (matches!(scalar, Type::Int(_)), bits(scalar), scalar.mangled())
            };
            let mut elements: Vec<_> = types.iter().map(element).collect();
            elements.sort();
            (elements, types.iter().map(Type::lanes).collect::<Vec<_>>(), mangled(types))
        });
        all.dedup();
        Ok(all)
    }
}
