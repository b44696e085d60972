//! Matches an intrinsic's variants in one release with those in another, and speaks of one.

use super::InRelease;
use crate::{
    answer::{Pick, Question},
    target::Target,
};
use ptx_explorer_measured::{Cell, Slot, Template, Variant, VariantKey};
use std::{borrow::Cow, collections::HashMap};

/// The same variant in the old and in the new release, by position.
pub type Pair = [usize; 2];

/// The values, the types and the pointer size of a variant, as far as both releases have them.
type SharedKey<'a> = (Vec<i64>, &'a [String], bool);

impl<'a> InRelease<'a> {
    pub fn variant(&self, index: usize) -> &'a Variant {
        &self.intrinsic.lowering.variants[index]
    }

    fn chosen(&self, key: &VariantKey, position: usize) -> Option<i64> {
        Some(key.values[self.intrinsic.lowering.choice(position)?.0])
    }

    pub fn pick(&self, index: usize) -> Pick {
        let key = &self.variant(index).key;
        let values = self.intrinsic.lowering.chosen(key);
        let args = values.map(|(at, value)| (self.operand(at).to_owned(), value.to_string()));
        Pick { args: args.collect(), overloads: key.types.clone(), short_ptr: key.short }
    }

    pub fn is_ignored(&self, index: usize, cell: Cell) -> bool {
        let question = Question::new(
            self.release,
            self.intrinsic,
            Target::at(self.release, cell),
            &self.pick(index),
        );
        question.is_ok_and(|question| question.is_ignored())
    }

    pub fn value_name(&self, position: usize, value: i64) -> String {
        self.docs[position].value_name(value).map_or(value.to_string(), str::to_owned)
    }

    pub fn describe(&self, index: usize, cell: Cell) -> String {
        let key = &self.variant(index).key;
        let values = self.intrinsic.lowering.chosen(key);
        let values = values
            .map(|(at, value)| format!("`{}={}`", self.operand(at), self.value_name(at, value)));
        let mut parts: Vec<_> =
            key.types.iter().map(|ty| format!("`{ty}`")).chain(values).collect();
        parts.extend(key.short.then(|| "short pointers".into()));
        parts.push(format!("{}, PTX {}", cell.sm, cell.ptx));
        parts.join(", ")
    }

    /// With each hole as this release prints a value that both take, so that a hole can be held
    /// against a choice, and a change of spelling shows.
    pub fn filled(
        &self,
        ptx: &'a Template,
        other: &InRelease<'_>,
        other_key: &VariantKey,
    ) -> Cow<'a, Template> {
        let holes = &self.intrinsic.lowering.holes;
        let fill = |slot| {
            let hole = holes.iter().find(|hole| slot == Slot::Hole { position: hole.operand })?;
            let twin = other.intrinsic.lowering.hole(hole.operand);
            let is_common = |&value: &i64| {
                hole.lowers.contains(value) && twin.is_none_or(|twin| twin.lowers.contains(value))
            };
            let value =
                other.chosen(other_key, hole.operand).or_else(|| (0..=256).find(is_common))?;
            Some(hole.spelling.spell(value))
        };
        if holes.is_empty() { Cow::Borrowed(ptx) } else { Cow::Owned(ptx.filled(fill)) }
    }
}

/// A choice that only one side has stays at its first value, and an overload at its first type.
pub fn pairs(old: &InRelease<'_>, new: &InRelease<'_>) -> Vec<Pair> {
    fn keyed<'a>(side: &InRelease<'a>, other: &InRelease<'_>) -> Vec<(SharedKey<'a>, usize)> {
        let (lowering, theirs) = (&side.intrinsic.lowering, &other.intrinsic.lowering);
        let has_same_slots =
            side.intrinsic.signature.overloads == other.intrinsic.signature.overloads;
        let key = |(index, Variant { key, .. }): (usize, &'a Variant)| {
            let mut values = Vec::new();
            for (choice, &value) in lowering.choices.iter().zip(&key.values) {
                match theirs.choice(choice.operand).is_some() {
                    true => values.push(value),
                    false => (choice.values.first() == Some(&value)).then_some(())?,
                }
            }
            (has_same_slots || key.types == lowering.variants[0].key.types).then_some(())?;
            Some(((values, if has_same_slots { &key.types[..] } else { &[] }, key.short), index))
        };
        lowering.variants.iter().enumerate().filter_map(key).collect()
    }
    let olds: HashMap<_, _> = keyed(old, new).into_iter().collect();
    keyed(new, old).into_iter().filter_map(|(key, index)| Some([*olds.get(&key)?, index])).collect()
}
