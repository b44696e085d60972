//! Folds diagnostics that say the same in many places into the first of them.

use crate::{
    diagnostic::{Detail, Diagnostic},
    limits::UNFOLDED,
};
use indexmap::{IndexMap, IndexSet};
use ptx_explorer_source::{Code, Severity};
use std::hash::Hash;

/// How many lines are named for people.
const NAMED_LINES: usize = 6;

/// In the order of their first members. Those with one key are a group if they are many, and one
/// with no key stays alone.
pub fn grouped<T, K: Hash + Eq>(all: Vec<T>, key: impl Fn(&T) -> Option<K>) -> Vec<Vec<T>> {
    let mut alike = IndexMap::<_, Vec<_>>::new();
    for (at, one) in all.into_iter().enumerate() {
        alike.entry(key(&one).ok_or(at)).or_default().push((at, one));
    }
    let mut groups = Vec::new();
    for members in alike.into_values() {
        if members.len() > UNFOLDED {
            groups.push((members[0].0, members.into_iter().map(|(_, one)| one).collect()));
        } else {
            groups.extend(members.into_iter().map(|(at, one)| (at, vec![one])));
        }
    }
    groups.sort_by_key(|&(at, _)| at);
    groups.into_iter().map(|(_, members)| members).collect()
}

/// What the members of a group share.
pub fn likeness(severity: Severity, code: Code, message: &str) -> (u8, Code, String) {
    (severity as u8, code, message.to_owned())
}

/// The first, with the others as its repeats.
pub fn folded(group: impl IntoIterator<Item = Diagnostic>) -> Option<Diagnostic> {
    let mut group = group.into_iter();
    let mut first = group.next()?;
    first.detail.repeated_at.extend(group.map(Into::into));
    first.detail.repeats = first.detail.repeated_at.len();
    Some(first)
}

/// It and each of its repeats, as diagnostics of their own.
pub fn unfolded(mut first: Diagnostic) -> impl Iterator<Item = Diagnostic> {
    let repeats = std::mem::take(&mut first.detail.repeated_at);
    first.detail.repeats = 0;
    let pattern = first.clone();
    std::iter::once(first).chain(repeats.into_iter().map(move |one| one.like(&pattern)))
}

impl Detail {
    /// Such as `and 7 more times, on lines 12, 14, 20`, or by their source `…, at k.py:12, k.py:14`.
    pub fn repeats_in_words(&self) -> Option<String> {
        let (all, times) = (self.repeated_at.iter(), more_times(self.repeats)?);
        let in_source = all.clone().map(|one| Some(one.source.as_ref()?.brief()));
        let (lead, places) = match in_source.collect::<Option<IndexSet<_>>>() {
            Some(places) => ("at", places),
            None => {
                let lines: IndexSet<_> =
                    all.filter_map(|one| Some(one.line?.to_string())).collect();
                (if lines.len() == 1 { "on line" } else { "on lines" }, lines)
            }
        };
        let more = if places.len() > NAMED_LINES { ", …" } else { "" };
        let named: Vec<_> = places.into_iter().take(NAMED_LINES).collect();
        Some(format!("{times}, {lead} {}{more}", named.join(", ")))
    }
}

/// Such as `and 7 more times`, for `check` and for runs. `None` for no repeats.
pub fn more_times(repeats: usize) -> Option<String> {
    (repeats > 0).then(|| format!("and {repeats} more time{}", if repeats == 1 { "" } else { "s" }))
}
