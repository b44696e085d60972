//! Finds what a name or a pattern stands for, in any release.

use super::{
    Timeline,
    attributes::{self, ATTRIBUTE},
    sample::question,
    subject::Subject,
};
use crate::names;
use indexmap::IndexSet;
use ptx_explorer_measured::full_name;
use ptx_explorer_written as written;
use std::collections::BTreeSet;

/// What some names stand for.
#[derive(Default)]
pub struct Expanded<'a> {
    pub subjects: IndexSet<Subject>,
    pub attributes: BTreeSet<&'a str>,
    /// Those that stand for nothing.
    pub unknown: Vec<String>,
}

impl<'a> Timeline<'a> {
    /// What `text` stands for in any release, in auto-upgrade or in a proposal.
    pub(super) fn resolve(&self, text: &str) -> Option<Subject> {
        let name = names::short(text);
        let is_old = |name: &str| self.vocabulary().is_old(name);
        if self.holders(name).next().is_some() || is_old(name) {
            return Some(Subject::named(name));
        }
        let found = self.releases.iter().rev().filter_map(|release| names::find(release, text));
        let found = found.min_by_key(|(_, types)| types.len());
        let found = found.map(|(one, types)| Subject { types, ..Subject::named(one.name()) });
        let stem = || name.rsplit_once(".p").map(|(stem, _)| stem).filter(|stem| is_old(stem));
        let proposed = || written::landed(name).map(|_| name);
        found.or_else(|| stem().or_else(proposed).map(Subject::named))
    }

    /// Also takes a name as source spells it: `Intrinsic::nvvm_barrier0`, `__syncthreads`. Of the
    /// intrinsics that a CUDA name stands for, it gives the first.
    pub(super) fn look_up(&self, text: &str) -> Option<Subject> {
        self.resolve(text).or_else(|| {
            let names = self.names_in(text);
            let is_one = names.len() == 1 || !text.trim().contains([' ', ',']);
            self.resolve(names.first().filter(|_| is_one)?)
        })
    }

    /// With or without `ir.attribute.`.
    pub(super) fn attribute_named(&self, text: &str) -> Option<&'a str> {
        self.vocabulary().attributes.get(text.strip_prefix(ATTRIBUTE).unwrap_or(text)).copied()
    }

    /// With a type for every overload slot. One that was not given is the usual one, or else the
    /// first whose upgrade was measured.
    pub(super) fn completed(&self, subject: &Subject) -> Subject {
        let holders = self.holders(&subject.name);
        let mut overloaded =
            holders.filter(|(_, intrinsic)| !intrinsic.signature.overloads.is_empty());
        let Some((release, intrinsic)) = overloaded.next() else { return subject.clone() };
        let asked = question(release, intrinsic, &subject.setting());
        let usual = Subject {
            types: asked.map(|one| one.explicit_pick().overloads).unwrap_or_default(),
            ..subject.clone()
        };
        let upgrades = || self.upgrades().filter(|upgrade| upgrade.name == subject.name);
        if !subject.types.is_empty() || upgrades().any(|upgrade| usual.is_called_by(upgrade)) {
            return usual;
        }
        let measured =
            upgrades().find_map(|upgrade| names::find(release, upgrade.call.callees().next()?));
        measured.map_or(usual, |(_, types)| Subject { types, ..subject.clone() })
    }

    /// The names of any release that a pattern stands for, in which `*` is any text.
    pub fn matching(&self, pattern: &str) -> BTreeSet<&'a str> {
        self.vocabulary().matching(pattern)
    }

    /// The names that a proposed one became.
    fn landed(&self, name: &str) -> BTreeSet<&str> {
        let Some(pattern) = written::landed(name) else { return BTreeSet::new() };
        let kin =
            || self.matching(&format!("{}.*", pattern.rsplit_once('.').unwrap_or_default().0));
        Some(self.matching(&pattern)).filter(|exact| !exact.is_empty()).unwrap_or_else(kin)
    }

    /// For a name or a pattern as [`Self::read`] gives it.
    fn subjects(&self, name: &str) -> Vec<Subject> {
        let landed = self.landed(name);
        if !landed.is_empty() {
            let proposed = |to| Subject { proposed: Some(name.into()), ..Subject::named(to) };
            landed.into_iter().map(proposed).collect()
        } else if name.contains('*') {
            self.matching(name).into_iter().map(Subject::named).collect()
        } else if let Some(attribute) = self.attribute_named(name) {
            let constructs = self.releases.iter().flat_map(|release| release.constructs());
            let decided = constructs.filter(|one| attributes::decides(attribute, one));
            decided.map(|one| Subject::named(one.name())).collect()
        } else {
            self.resolve(name).into_iter().collect()
        }
    }

    /// `names` may also be as source spells them. An attribute brings the plain IR that it decides.
    pub(super) fn expand(&self, names: &[String]) -> Expanded<'a> {
        let mut expanded = Expanded::default();
        for name in names {
            let (mut subjects, mut attributes) = (self.subjects(name), Vec::new());
            attributes.extend(self.attribute_named(name));
            if subjects.is_empty() {
                for spelt in self.names_in(name) {
                    subjects.extend(self.subjects(&spelt));
                    attributes.extend(self.attribute_named(&spelt));
                }
            }
            if subjects.is_empty() && attributes.is_empty() {
                expanded.unknown.push(full_name(name));
            }
            expanded.subjects.extend(subjects);
            expanded.attributes.extend(attributes);
        }
        expanded
    }
}
