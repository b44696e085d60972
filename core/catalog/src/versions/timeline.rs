//! The releases in their order.

use super::vocabulary::Vocabulary;
use ptx_explorer_measured::{Intrinsic, Release, ReleaseId, UNKNOWN_NAME, Upgrade, Variant};
use std::{collections::HashMap, sync::OnceLock};

/// A release's intrinsics and constructs that become one instruction, by that instruction.
type SamePtx<'a> = HashMap<String, (&'a Intrinsic, &'a Variant)>;

/// Every release there is: the shipped ones and the user's own.
pub struct Timeline<'a> {
    /// Oldest first.
    pub(super) releases: Vec<&'a Release>,
    pub(super) same_ptx: Vec<OnceLock<SamePtx<'a>>>,
    vocabulary: OnceLock<Vocabulary<'a>>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("there is no LLVM {0} here")]
    UnknownRelease(ReleaseId),
    #[error("no release has `{0}`, and none upgrades it")]
    UnknownName(String),
    #[error("there is no family `{0}`")]
    UnknownFamily(String),
    #[error("ptxas has no instruction `{0}`")]
    UnknownInstruction(String),
    #[error("the places in the link's field `uses` cannot be read")]
    UnreadableUses,
    /// Why a target cannot be used.
    #[error("{0}")]
    Target(String),
}

impl<'a> Timeline<'a> {
    /// `releases` are oldest first.
    pub fn new(releases: Vec<&'a Release>) -> Self {
        let same_ptx = releases.iter().map(|_| OnceLock::new()).collect();
        Self { same_ptx, vocabulary: OnceLock::new(), releases }
    }

    pub(super) fn vocabulary(&self) -> &Vocabulary<'a> {
        self.vocabulary.get_or_init(|| Vocabulary::new(&self.releases))
    }

    pub fn releases(&self) -> &[&'a Release] {
        &self.releases
    }

    pub fn position(&self, llvm: ReleaseId) -> Result<usize, Error> {
        self.releases.iter().position(|one| one.id == llvm).ok_or(Error::UnknownRelease(llvm))
    }

    pub fn get(&self, llvm: ReleaseId) -> Result<&'a Release, Error> {
        Ok(self.releases[self.position(llvm)?])
    }

    pub fn shipped(&self) -> impl DoubleEndedIterator<Item = &'a Release> {
        self.releases.iter().copied().filter(|release| release.id.shipped().is_some())
    }

    /// What a release's changes count from: the shipped one before it. A fork in between would make
    /// its own additions look like the next release's removals.
    pub fn before(&self, release: &Release) -> Option<&'a Release> {
        let earlier = self.releases.iter().copied().take_while(|other| other.id != release.id);
        earlier.filter(|other| other.id.shipped().is_some()).last()
    }

    /// The releases that have this name, newest first.
    pub(super) fn holders(&self, name: &str) -> impl Iterator<Item = (&'a Release, &'a Intrinsic)> {
        self.releases.iter().rev().filter_map(move |&one| Some((one, one.intrinsic(name)?)))
    }

    pub(super) fn upgrades(&self) -> impl Iterator<Item = &'a Upgrade> {
        let all = self.releases.iter().flat_map(|release| &release.upgrades);
        all.filter(|upgrade| upgrade.name != UNKNOWN_NAME)
    }
}
