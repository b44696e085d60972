//! One name through every release.

use super::{
    Advice, Change, Error, Fate, Sample, Setting, Timeline, change::Comparison, spell::Spelt,
    subject::Subject,
};
use crate::name_index::State;
use llvm_ir_parser::Type;
use ptx_explorer_measured::{Release, ReleaseId, full_name, is_construct};
use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct History {
    /// Without `llvm.nvvm.`.
    pub name: String,
    pub entries: Vec<Entry>,
    /// For the name itself, or for each that it became if it was only ever proposed.
    pub spelt: Vec<Spelt>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Entry {
    pub llvm: ReleaseId,
    pub version: String,
    pub present: bool,
    pub state: State,
    /// The release that `state` and `changes` count from.
    pub since: Option<ReleaseId>,
    pub changes: Vec<Change>,
    #[serde(flatten)]
    pub sample: Option<Sample>,
    /// What to write here, where it is not the call itself.
    pub instead: Vec<Advice>,
    /// What becomes of the calls of this name that this release does not have.
    pub upgrades: Vec<Fate>,
}

pub(super) fn state(
    name: &str,
    before: Option<&Release>,
    release: &Release,
    is_changed: bool,
) -> State {
    // A quick survey has no constructs, which does not remove them.
    let is_comparable = |other: &&Release| {
        !is_construct(name) || !other.constructs().is_empty() && !release.constructs().is_empty()
    };
    let had = before.filter(is_comparable).map(|before| before.intrinsic(name).is_some());
    match (had, release.intrinsic(name).is_some()) {
        (Some(true), false) => State::Removed,
        (_, false) => State::Absent,
        (Some(false), true) => State::Added,
        (_, true) if is_changed => State::Changed,
        (_, true) => State::Present,
    }
}

impl<'a> Timeline<'a> {
    fn entry(
        &self,
        name: &str,
        before: Option<&Release>,
        release: &'a Release,
        setting: &Setting,
    ) -> Entry {
        let changes =
            before.map(|before| Comparison::new(before, release).changes(name)).unwrap_or_default();
        let intrinsic = release.intrinsic(name);
        Entry {
            llvm: release.id,
            version: release.version.clone(),
            present: intrinsic.is_some(),
            state: state(name, before, release, !changes.is_empty()),
            since: before.map(|before| before.id),
            changes,
            sample: intrinsic.and_then(|intrinsic| Sample::new(release, intrinsic, setting)),
            instead: Vec::new(),
            upgrades: Fate::all(
                release,
                &self.completed(&Subject {
                    types: setting.pick.overloads.clone(),
                    ..Subject::named(name)
                }),
            ),
        }
    }

    fn history_on(
        &self,
        text: &str,
        steps: &[(Option<&'a Release>, &'a Release)],
        setting: &Setting,
    ) -> Result<History, Error> {
        let unknown = || Error::UnknownName(full_name(crate::names::short(text)));
        let Subject { name, types, .. } = self.look_up(text).ok_or_else(unknown)?;
        let mut setting = setting.clone();
        if setting.pick.overloads.is_empty() {
            setting.pick.overloads = types;
        }
        let range: Vec<_> = steps.iter().map(|&(_, release)| release).collect();
        let suffix = |text: &String| text.parse().map_or(text.clone(), |ty: Type| ty.mangled());
        let types: Vec<_> = setting.pick.overloads.iter().map(suffix).collect();
        let meant = self.expand(std::slice::from_ref(&name)).subjects.into_iter();
        let picked =
            |one| self.picking(Subject { types: types.clone(), ..one }, &setting.pick.args);
        let spelt: Vec<_> = meant.map(|one| self.spelt(&picked(one), &range)).collect();
        let entries = steps.iter().enumerate().map(|(at, &(before, release))| {
            let advice = spelt.iter().flat_map(|one| &one.releases[at].write);
            let entry = self.entry(&name, before, release, &setting);
            let instead = advice
                .filter(|one| !entry.present || !is_construct(&name) && one.how != super::How::Call)
                .cloned()
                .collect();
            Entry { instead, ..entry }
        });
        Ok(History { entries: entries.collect(), name, spelt })
    }

    /// An entry for each release.
    pub fn history(&self, name: &str, setting: &Setting) -> Result<History, Error> {
        let steps: Vec<_> =
            self.releases.iter().map(|&release| (self.before(release), release)).collect();
        self.history_on(name, &steps, setting)
    }

    /// Two entries, of which the second counts from the first.
    pub fn between(
        &self,
        name: &str,
        [from, to]: [ReleaseId; 2],
        setting: &Setting,
    ) -> Result<History, Error> {
        let (from, to) = (self.get(from)?, self.get(to)?);
        self.history_on(name, &[(None, from), (Some(from), to)], setting)
    }
}
