//! The data files beside the page, which the server and `export` write and the page fetches.
//! Paths are relative to the page.

use crate::link::WORKED_EXAMPLES;
use ptx_explorer_registry::{Release, ReleaseId, version_numbers};
use ptx_explorer_written as written;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A JSON list of [`Listed`], oldest first.
pub const RELEASES_PATH: &str = "data/releases.json";

/// [`Names`] as JSON.
pub const NAMES_PATH: &str = "data/names.json";

/// The stage files of a release that showing an intrinsic needs, joined. It ends in `.txt` so that
/// static hosts compress it.
pub fn release_path(llvm: ReleaseId) -> String {
    format!("data/llvm-{llvm}.txt")
}

/// The rest of them.
pub fn deferred_path(llvm: ReleaseId) -> String {
    format!("data/llvm-{llvm}/deferred.txt")
}

/// A small part of a release, from which the page shows its first intrinsic while the rest loads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slice {
    /// The families of what a link with no name opens.
    Examples,
    /// A group of families, by its id.
    Group(&'static str),
}

impl Slice {
    pub fn all() -> impl Iterator<Item = Self> {
        let groups = written::families().iter().filter(|family| family.parent.is_none());
        groups.map(|group| Self::Group(&group.id)).chain([Self::Examples])
    }

    pub fn with(name: Option<&str>) -> Self {
        name.and_then(|name| written::family(name).parent.as_deref())
            .map_or(Self::Examples, Self::Group)
    }

    pub fn covers(self, name: &str) -> bool {
        match self {
            Self::Examples => {
                WORKED_EXAMPLES.iter().any(|one| written::family(one) == written::family(name))
            }
            Self::Group(_) => self == Self::with(Some(name)),
        }
    }

    pub fn path(self, llvm: ReleaseId) -> String {
        let stem = if let Self::Group(id) = self { id } else { "examples" };
        format!("data/llvm-{llvm}/{stem}.txt")
    }

    pub fn of(self, release: &Release) -> Release {
        let Release { id, version, stages, targets, assembler, contracts, intrinsics, .. } =
            release;
        Release {
            id: *id,
            version: version.clone(),
            stages: stages.clone(),
            targets: targets.clone(),
            assembler: assembler.clone(),
            contracts: contracts.clone(),
            intrinsics: intrinsics.iter().filter(|one| self.covers(one.name())).cloned().collect(),
            ..Release::default()
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listed {
    pub llvm: ReleaseId,
    pub version: String,
}

impl Listed {
    /// Oldest first, with a user's own after the shipped release of its major version.
    pub fn order(&self) -> impl Ord + use<> {
        let numbers = version_numbers(&self.version);
        (numbers[0], self.llvm.shipped().is_none(), numbers, self.llvm)
    }
}

/// A name in one release, against the shipped release before that.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Absent,
    Added,
    /// And unchanged, if there is a release before.
    Present,
    Changed,
    Removed,
}

impl State {
    const MARKS: [(Self, char); 5] = [
        (Self::Absent, '.'),
        (Self::Added, '+'),
        (Self::Present, '='),
        (Self::Changed, '~'),
        (Self::Removed, '-'),
    ];

    pub fn mark(self) -> char {
        Self::MARKS[self as usize].1
    }

    fn of(mark: char) -> Self {
        Self::MARKS
            .into_iter()
            .find(|&(_, known)| known == mark)
            .map_or(Self::Absent, |(state, _)| state)
    }

    pub fn is_present(self) -> bool {
        !matches!(self, Self::Absent | Self::Removed)
    }
}

/// Every name that a release has or upgrades.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Names {
    pub releases: Vec<ReleaseId>,
    /// For each name without `llvm.nvvm.`, the [`State::mark`] of each release.
    pub marks: BTreeMap<String, String>,
}

impl Names {
    pub fn states(&self, name: &str) -> impl Iterator<Item = (ReleaseId, State)> {
        let marks = self.marks.get(name).map_or("", String::as_str).chars().map(State::of);
        self.releases.iter().copied().zip(marks.chain(std::iter::repeat(State::Absent)))
    }

    pub fn having(&self, name: &str) -> Vec<ReleaseId> {
        self.states(name).filter(|(_, state)| state.is_present()).map(|(llvm, _)| llvm).collect()
    }

    /// The release with the name that is closest to `llvm`; the newer of two.
    pub fn nearest(&self, name: &str, llvm: ReleaseId) -> Option<ReleaseId> {
        let position = |id| self.releases.iter().position(|&one| one == id).unwrap_or(0);
        self.having(name).into_iter().rev().min_by_key(|&id| position(id).abs_diff(position(llvm)))
    }
}
