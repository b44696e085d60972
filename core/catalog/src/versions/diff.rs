//! All that differs between two releases.

use super::{
    Advice, Change, Error, Fate, Kind, LostTarget, NameUse, Sample, Setting, Timeline, Unread,
    Upgraded,
    attributes::{ATTRIBUTE, AttributeChange},
    change::Comparison,
    resolve::Expanded,
    subject::Subject,
};
use ptx_explorer_measured::{Intrinsic, Release, ReleaseId, Stage, full_name};
use ptx_explorer_written as written;
use serde::Serialize;
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

/// The family that attributes count to.
const PLAIN_IR: &str = "ir";

#[derive(Debug, Clone, Copy, Default)]
pub struct DiffFilter<'a> {
    /// The id of a family or of a group of them.
    pub family: Option<&'a str>,
    /// As [`Timeline::names_in`] gives them.
    pub names: Option<&'a [String]>,
}

/// `added`, `removed` and `changed` hold intrinsics alone.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Diff {
    pub from: ReleaseId,
    pub to: ReleaseId,
    pub covers: Coverage,
    /// How many names, attributes and targets can break a caller. A guess does not count.
    pub breaking: usize,
    /// These three are of the text that the names came from.
    pub unread: Vec<Unread>,
    pub uses: Vec<NameUse>,
    pub targets: Vec<LostTarget>,
    pub added: Vec<String>,
    pub removed: Vec<String>,
    /// Those that break a caller come first.
    pub changed: Vec<Changed>,
    /// The plain IR and kernel properties that changed.
    pub constructs: Vec<Changed>,
    /// The function attributes that start or stop working.
    pub attributes: Vec<AttributeChange>,
    /// Each distinct change once, with all that it befell.
    pub groups: Vec<Group>,
    /// For each of `added`.
    pub additions: BTreeMap<String, Sample>,
    /// For each of `removed`, each of `changed` whose types did, each of `no_longer_upgraded`,
    /// and each of `in_neither` that some release knows.
    pub replacements: BTreeMap<String, Replaced>,
    /// What to write on `to`, for each name and attribute that can break a caller.
    pub remedies: BTreeMap<String, Vec<Advice>>,
    /// Old calls that work on `from` through auto-upgrade, and not on `to`.
    pub no_longer_upgraded: Vec<String>,
    /// Of the names in the filter, those that are in neither release, or in none at all.
    pub in_neither: Vec<String>,
    pub notes: Vec<String>,
}

/// What a diff is about. It says nothing of anything else.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Coverage {
    pub family: Option<String>,
    /// What the names of the filter stand for. `None` is all that was surveyed.
    pub names: Option<Vec<String>>,
    /// The rest of what they stand for, which `family` leaves out.
    pub in_other_families: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Changed {
    pub name: String,
    pub breaks: bool,
    pub changes: Vec<Change>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Group {
    pub kind: Kind,
    pub breaks: bool,
    pub summary: String,
    pub names: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Replaced {
    pub write: Vec<Advice>,
    /// What `to` does with the call of `from`; `None` where that was not measured.
    pub old_call: Option<Fate>,
}

impl Diff {
    /// Whether a name that was removed merely became an overload of another.
    pub fn is_still_valid(&self, name: &str) -> bool {
        let old_call = self.replacements.get(name).and_then(|one| one.old_call.as_ref());
        old_call.is_some_and(|fate| fate.upgrade == Upgraded::Unneeded)
    }
}

fn groups(changed: &[Changed]) -> Vec<Group> {
    let mut groups: BTreeMap<_, Vec<String>> = BTreeMap::new();
    for Changed { name, changes, .. } in changed {
        for change in changes {
            let names = groups.entry((change.kind, change.breaks, &change.summary)).or_default();
            names.extend((names.last() != Some(name)).then(|| name.clone()));
        }
    }
    let group = |((kind, breaks, summary), names): ((_, _, &String), _)| Group {
        kind,
        breaks,
        summary: summary.clone(),
        names,
    };
    let mut groups: Vec<_> = groups.into_iter().map(group).collect();
    groups.sort_by_key(|group| (group.kind, Reverse(group.names.len())));
    groups
}

fn notes(from: &Release, to: &Release) -> Vec<String> {
    let mut notes = Vec::new();
    for release @ Release { id, version, .. } in [from, to] {
        if release.borrowed {
            notes.push(format!(
                "LLVM {id} has not been surveyed, so nothing here is about it: the registry of \
                 {version} stands in. Run `ptx-explorer survey --llvm {id}`."
            ));
        } else if !release.has(Stage::Lowering) {
            notes.push(format!(
                "Only the signatures of LLVM {id} were surveyed, so targets and PTX are not compared."
            ));
        }
    }
    for (a, b) in [(to, from), (from, to)] {
        let sms = a
            .targets
            .sms
            .iter()
            .filter(|one| b.targets.sm(one.sm).is_none())
            .map(|one| one.sm.to_string());
        let versions = a.targets.versions.iter().filter(|ptx| !b.targets.versions.contains(ptx));
        let only: Vec<_> = sms.chain(versions.map(|ptx| format!("PTX {ptx}"))).collect();
        if !only.is_empty() {
            notes.push(format!(
                "Only LLVM {} knows {}. Changes are counted on the targets that both know.",
                a.id,
                only.join(", ")
            ));
        }
    }
    notes
}

impl<'a> Timeline<'a> {
    fn replaced(&self, subject: &Subject, from: &Release, to: &'a Release) -> Replaced {
        // The signature of `from` is the oldest that lasted until then.
        let is_absent = from.intrinsic(&subject.name).is_none();
        let mut fates = Fate::all(to, &self.completed(subject)).into_iter();
        let old_call =
            fates.rfind(|fate| is_absent || fate.last.is_none_or(|last| last >= from.major()));
        Replaced { write: self.advise(subject, to, &self.spellings(subject)), old_call }
    }

    pub fn diff(
        &self,
        from: ReleaseId,
        to: ReleaseId,
        filter: DiffFilter<'_>,
    ) -> Result<Diff, Error> {
        let (old, new) = (self.get(from)?, self.get(to)?);
        if let Some(id) = filter.family.filter(|id| !written::is_family(id)) {
            return Err(Error::UnknownFamily(id.to_owned()));
        }
        let Expanded { subjects, attributes, unknown: mut in_neither } =
            self.expand(filter.names.unwrap_or_default());
        let listed: BTreeMap<&str, &Subject> =
            subjects.iter().rev().map(|one| (one.name.as_str(), one)).collect();
        let is_in_family = |name: &str| {
            filter.family.is_none_or(|id| match name.starts_with(ATTRIBUTE) {
                true => id == PLAIN_IR,
                false => written::family(name).is_within(id),
            })
        };
        let is_wanted = |name: &&str| {
            (filter.names.is_none() || listed.contains_key(name)) && is_in_family(name)
        };
        let attributes =
            if filter.names.is_some() { &attributes } else { &self.vocabulary().attributes };
        let asked = listed.keys().map(|name| full_name(name));
        let (covered, in_other_families) = asked
            .chain(
                attributes
                    .iter()
                    .filter(|_| filter.names.is_some())
                    .map(|name| format!("{ATTRIBUTE}{name}")),
            )
            .partition(|name| is_in_family(crate::names::short(name)));
        let covers = Coverage {
            family: filter.family.map(str::to_owned),
            names: filter.names.map(|_| covered),
            in_other_families,
        };
        let attributes = attributes.iter().filter(|_| is_in_family(ATTRIBUTE));
        let only_in = |a: &'a Release, b: &'a Release| {
            a.nvvm()
                .iter()
                .map(Intrinsic::name)
                .filter(move |name| b.intrinsic(name).is_none())
                .filter(is_wanted)
        };
        let comparison = Comparison::new(old, new);
        let changed = |all: &[Intrinsic]| {
            let changed = all.iter().map(Intrinsic::name).filter(is_wanted).filter_map(|name| {
                let changes = comparison.changes(name);
                Some(Changed { name: full_name(name), breaks: changes.first()?.breaks, changes })
            });
            let mut changed: Vec<_> = changed.collect();
            changed.sort_by_key(|one| !one.breaks);
            changed
        };
        let (changed, constructs) = (changed(new.nvvm()), changed(new.constructs()));
        let is_in_neither =
            |name: &&str| old.intrinsic(name).is_none() && new.intrinsic(name).is_none();
        let old_calls = listed.keys().copied().filter(is_in_neither).filter(is_wanted);
        in_neither.extend(old_calls.clone().map(full_name));
        let upgraded = |release: &'a Release| -> BTreeSet<&str> {
            release
                .upgrades
                .iter()
                .filter(|one| one.read.ptx().is_some())
                .map(|one| one.name.as_str())
                .collect()
        };
        let dropped = &upgraded(old) - &upgraded(new);
        let dropped = dropped
            .iter()
            .copied()
            .filter(|_| new.has(Stage::Upgrades))
            .filter(is_in_neither)
            .filter(is_wanted);
        let retyped =
            changed.iter().filter(|one| one.changes.iter().any(|change| change.kind <= Kind::Type));
        let replaced = only_in(old, new)
            .chain(retyped.map(|one| crate::names::short(&one.name)))
            .chain(dropped.clone())
            .chain(old_calls);
        let subject =
            |name: &str| listed.get(name).map_or(Subject::named(name), |&one| one.clone());
        let replace = |name| (full_name(name), self.replaced(&subject(name), old, new));
        let sample = |name| {
            Some((full_name(name), Sample::new(new, new.intrinsic(name)?, &Setting::default())?))
        };
        let mut groups = [groups(&changed), groups(&constructs)].concat();
        groups.sort_by_key(|group| !group.breaks);
        let mut diff = Diff {
            from,
            to,
            covers,
            breaking: 0,
            unread: Vec::new(),
            uses: Vec::new(),
            targets: Vec::new(),
            remedies: BTreeMap::new(),
            attributes: attributes
                .filter_map(|name| AttributeChange::new(name, old, new))
                .collect(),
            added: only_in(new, old).map(full_name).collect(),
            removed: only_in(old, new).map(full_name).collect(),
            additions: only_in(new, old).filter_map(sample).collect(),
            replacements: replaced.map(replace).collect(),
            no_longer_upgraded: dropped.map(full_name).collect(),
            notes: notes(old, new),
            changed,
            constructs,
            groups,
            in_neither,
        };
        diff.remedies = self.remedies(&diff, subject, [old, new]);
        diff.breaking = diff.remedies.len();
        Ok(diff)
    }
}
