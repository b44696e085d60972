//! The data files beside the page, which the server and `export` write and the page fetches.
//! Paths are relative to the page.

use crate::link::{Field, Link, View, WORKED_EXAMPLES};
use ptx_explorer_catalog::target::PtxChoice;
use ptx_explorer_measured::{Release, ReleaseId, version_numbers};
use ptx_explorer_ptx::Sm;
use ptx_explorer_written as written;
use serde::{Deserialize, Serialize};

/// A JSON list of [`Listed`], oldest first.
pub const RELEASES_PATH: &str = "data/releases.json";

/// The index of names, as JSON.
pub const NAMES_PATH: &str = "data/names.json";

/// An `InstructionIndex`.
pub const INSTRUCTIONS_PATH: &str = "instructions.json";

/// A [`LabIndex`].
pub const LAB_INDEX_PATH: &str = "lab-index.json";

/// What Explore knows of the Lab without loading it.
#[derive(Debug, Serialize, Deserialize)]
pub struct LabIndex {
    /// The command that writes the file.
    pub made_by: String,
    /// The starts of the names that the simulator does not run. It runs all other intrinsics.
    pub unrunnable: Vec<String>,
    pub lessons: Vec<Taught>,
}

impl LabIndex {
    pub fn runs(&self, name: &str) -> bool {
        let has = |rest: &str| rest.is_empty() || rest.starts_with('.');
        !self.unrunnable.iter().any(|start| name.strip_prefix(start.as_str()).is_some_and(has))
    }
}

/// A lesson, with the intrinsics that it calls.
#[derive(Debug, Serialize, Deserialize)]
pub struct Taught {
    pub id: String,
    pub title: String,
    pub llvm: ReleaseId,
    pub sm: Sm,
    pub ptx: PtxChoice,
    pub calls: Vec<String>,
}

impl Taught {
    pub fn link(&self) -> Link {
        let Self { llvm, sm, ptx, .. } = *self;
        let mut link = Link {
            view: View::Lab,
            llvm: Some(llvm),
            sm: Some(sm),
            ptx: Some(ptx),
            ..Link::default()
        };
        link.fields.set(Field::Lesson, Some(self.id.clone()));
        link
    }
}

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
        let Release { id, version, stages, targets, assembler, intrinsics, .. } = release;
        Release {
            id: *id,
            version: version.clone(),
            stages: stages.clone(),
            targets: targets.clone(),
            assembler: assembler.clone(),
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
