//! What a question across releases is about: a name of any release, with its overload.

use super::{Setting, Timeline, sample::question};
use crate::{answer::Pick, names};
use indexmap::IndexSet;
use ptx_explorer_registry::{Upgrade, full_name};
use ptx_explorer_written as written;
use std::collections::BTreeSet;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Subject {
    /// Without `llvm.nvvm.`.
    pub name: String,
    /// The overload suffixes, as far as they were given.
    pub types: Vec<String>,
    /// The name that led to it, if that was only ever proposed.
    pub proposed: Option<String>,
}

impl Subject {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// With its suffixes, and without `llvm.nvvm.`.
    pub fn text(&self) -> String {
        self.types.iter().fold(self.name.clone(), |text, ty| text + "." + ty)
    }

    pub fn setting(&self) -> Setting {
        Setting { sm: None, pick: Pick { overloads: self.types.clone(), ..Pick::default() } }
    }

    pub fn is_called_by(&self, upgrade: &Upgrade) -> bool {
        upgrade.call.callees().eq([full_name(&self.text()).as_str()])
    }
}

impl Timeline<'_> {
    /// What `text` stands for in any release, in auto-upgrade or in a proposal.
    pub(super) fn resolve(&self, text: &str) -> Option<Subject> {
        let name = names::short(text);
        let is_old = |name: &str| self.upgrades().any(|upgrade| upgrade.name == name);
        if self.releases.iter().any(|release| release.intrinsic(name).is_some()) || is_old(name) {
            return Some(Subject::named(name));
        }
        let found = self.releases.iter().rev().filter_map(|release| names::find(release, text));
        let found = found.min_by_key(|(_, types)| types.len());
        let found = found.map(|(one, types)| Subject { types, ..Subject::named(one.name()) });
        let stem = || name.rsplit_once(".p").map(|(stem, _)| stem).filter(|stem| is_old(stem));
        let proposed = || written::landed(name).map(|_| name);
        found.or_else(|| stem().or_else(proposed).map(Subject::named))
    }

    /// Also takes a name as source spells it: `Intrinsic::nvvm_barrier0`, `__syncthreads`.
    pub(super) fn look_up(&self, text: &str) -> Option<Subject> {
        self.resolve(text).or_else(|| match &self.names_in(text)[..] {
            [only] => self.resolve(only),
            _ => None,
        })
    }

    /// With a type for every overload slot. One that was not given is the usual one, or else the
    /// first whose upgrade was measured.
    pub(super) fn completed(&self, subject: &Subject) -> Subject {
        let holders = self
            .releases
            .iter()
            .rev()
            .filter_map(|&one| Some((one, one.intrinsic(&subject.name)?)));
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

    /// The names in any release that a name with an optional trailing `*` stands for, sorted.
    pub(super) fn matching(&self, pattern: &str) -> BTreeSet<&str> {
        let names =
            self.releases.iter().flat_map(|release| &release.intrinsics).map(|one| one.name());
        names.filter(|name| written::matches(pattern, name)).collect()
    }

    /// The names that a proposed one became.
    fn landed(&self, name: &str) -> BTreeSet<&str> {
        let Some(pattern) = written::landed(name) else { return BTreeSet::new() };
        let kin =
            || self.matching(&format!("{}.*", pattern.rsplit_once('.').unwrap_or_default().0));
        Some(self.matching(&pattern)).filter(|exact| !exact.is_empty()).unwrap_or_else(kin)
    }

    /// What `names` stand for, and those that stand for nothing.
    pub(super) fn expand(&self, names: &[String]) -> (Vec<Subject>, Vec<String>) {
        let (mut found, mut unknown) = (IndexSet::new(), Vec::new());
        for name in names {
            let landed = self.landed(name).into_iter();
            let mut all: Vec<_> = landed
                .map(|to| Subject { proposed: Some(name.clone()), ..Subject::named(to) })
                .collect();
            match all.is_empty() {
                true if name.ends_with('*') => {
                    all.extend(self.matching(name).into_iter().map(Subject::named))
                }
                true => all.extend(self.look_up(name)),
                false => {}
            }
            unknown.extend(all.is_empty().then(|| full_name(name)));
            found.extend(all);
        }
        (found.into_iter().collect(), unknown)
    }
}
