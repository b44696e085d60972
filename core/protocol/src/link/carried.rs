//! The records of one's own LLVM that a link shows, so that it opens for a reader who lacks it.
//!
//! A field `own.NAME` holds a line of JSON, the [`Scope`], and then a registry file with only those
//! records. The reader lays them over a shipped release.

use super::{
    Link, View,
    key::{Field, Section},
};
use ptx_explorer_catalog::{
    names,
    versions::{DiffFilter, Timeline},
};
use ptx_explorer_measured::{Release, ReleaseId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Serialize, Deserialize)]
struct Scope {
    /// The shipped release that answers for all else.
    base: ReleaseId,
    /// Those that the link speaks for. One that has no record is absent from that LLVM.
    names: BTreeSet<String>,
}

fn nearest_shipped<'a>(timeline: &Timeline<'a>, major: u32) -> Option<&'a Release> {
    let shipped = timeline.releases().iter().copied().filter(|one| one.id.shipped().is_some());
    shipped.min_by_key(|one| one.major().abs_diff(major))
}

/// The names whose records decide what the link shows.
fn shown(link: &Link, timeline: &Timeline<'_>, own: &Release, base: &Release) -> BTreeSet<String> {
    let mut shown: Vec<String> = match link.view {
        View::Explore | View::Diff | View::Spell => {
            link.name.iter().chain(&link.names).cloned().collect()
        }
        View::Workbench | View::Lab => {
            let texts = link.fields.iter().filter(|(key, _)| {
                matches!(key.section(), Some(Section::Workbench | Section::Lab))
            });
            let changed =
                own.constructs().iter().filter(|one| base.intrinsic(one.name()) != Some(one));
            let changed = changed.map(|one| one.name().to_owned());
            texts.flat_map(|(_, text)| timeline.names_in(text)).chain(changed).collect()
        }
    };
    if link.view == View::Diff {
        let names = Some(&link.names[..]).filter(|names| !names.is_empty());
        let filter = DiffFilter { family: link.within.as_deref(), names };
        // What is as in the base, the reader has.
        if let Ok(diff) = timeline.diff(base.id, own.id, filter) {
            shown.extend(diff.changed.into_iter().chain(diff.constructs).map(|one| one.name));
            shown.extend([diff.added, diff.removed, diff.no_longer_upgraded].concat());
        }
    }
    let mut found = BTreeSet::new();
    for name in shown.iter().map(|name| names::short(name)) {
        if name.contains('*') {
            found.extend(timeline.matching(name).into_iter().map(str::to_owned));
            continue;
        }
        for release in [own, base] {
            found.insert(names::find(release, name).map_or(name, |(one, _)| one.name()).into());
        }
    }
    found
}

fn records(link: &Link, timeline: &Timeline<'_>, own: &Release) -> Option<String> {
    let base = nearest_shipped(timeline, own.major())?;
    let scope = Scope { base: base.id, names: shown(link, timeline, own, base) };
    let mut part = own.clone();
    part.intrinsics.retain(|one| scope.names.contains(one.name()));
    part.upgrades.retain(|one| scope.names.contains(&one.name));
    let contracts: Vec<_> =
        part.intrinsics.iter().filter_map(|one| own.contract(&one.signature)).collect();
    part.contracts.retain(|one| contracts.contains(&one));
    let is_checked = matches!(link.view, View::Workbench | View::Lab);
    part.features.retain(|one| is_checked && base.stored_feature(&one.name) != Some(one));
    part.operations.retain(|one| is_checked && base.operation(&one.name) != Some(one));
    part.replacements.retain(|one| !part.upgrades.is_empty() && !base.replacements.contains(one));
    Some(format!("{}\n{}", serde_json::to_string(&scope).ok()?, part.text()))
}

impl Link {
    /// Adds the records of each LLVM that it names and that is not a shipped one.
    pub fn carry_own_records(&mut self, timeline: &Timeline<'_>) {
        let named = self.releases();
        let own = timeline.releases().iter().filter(|one| one.id.shipped().is_none());
        for release in own.filter(|one| named.contains(&one.id)) {
            let key = Field::Own(release.id.to_string());
            // One that came with a link is whole only as far as that link went.
            if self.fields.get(key.clone()).is_none() {
                let records = records(self, timeline, release);
                self.fields.set(key, records);
            }
        }
    }
}

/// The release of a field `own.NAME`, and the shipped one that fills it up. `None` where the
/// timeline has that release already, with the same records.
pub fn adopt(
    name: ReleaseId,
    value: &str,
    timeline: &Timeline<'_>,
) -> Result<Option<(Release, ReleaseId)>, String> {
    let (scope, text) = value.split_once('\n').ok_or("it is cut off")?;
    let Scope { base, names } = serde_json::from_str(scope).map_err(|error| error.to_string())?;
    let mut own =
        Release::parse(text).and_then(Release::into_own).map_err(|error| error.to_string())?;
    if own.id != name {
        return Err(format!("they are of LLVM {}", own.id));
    }
    let is_the_same = |here: &&Release| {
        (here.id, &here.version, &here.targets) == (name, &own.version, &own.targets)
            && names.iter().all(|name| here.intrinsic(name) == own.intrinsic(name))
    };
    if timeline.releases().iter().any(is_the_same) {
        return Ok(None);
    }
    let base = nearest_shipped(timeline, base.shipped().unwrap_or(own.major()));
    let base = base.ok_or("there is no shipped release here")?;
    own.intrinsics
        .extend(base.intrinsics.iter().filter(|one| !names.contains(one.name())).cloned());
    own.upgrades.extend(base.upgrades.iter().filter(|one| !names.contains(&one.name)).cloned());
    own.upgrades.sort_by(|a, b| a.name.cmp(&b.name));
    own.contracts.extend(base.contracts.iter().cloned());
    own.replacements.extend(base.replacements.iter().cloned());
    let features = base.features.iter().filter(|one| own.stored_feature(&one.name).is_none());
    let features: Vec<_> = features.cloned().collect();
    own.features.extend(features);
    own.features.sort_by(|a, b| a.name.cmp(&b.name));
    let operations = base.operations.iter().filter(|one| own.operation(&one.name).is_none());
    let operations: Vec<_> = operations.cloned().collect();
    own.operations.extend(operations);
    own.operations.sort_by(|a, b| a.name.cmp(&b.name));
    own.sort();
    Ok(Some((own, base.id)))
}
