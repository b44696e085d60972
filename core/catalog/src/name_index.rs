//! Which releases have each name, small enough for the page to load at once.

use ptx_explorer_measured::ReleaseId;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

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
