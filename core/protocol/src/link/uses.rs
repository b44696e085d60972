//! The field `uses`: where a compiler's source names intrinsics and targets.

use super::Link;
use ptx_explorer_catalog::versions::{Found, NamedTarget, Pairing, Place, Unread, Uses};
use ptx_explorer_ptx::{PtxVersion, Sm};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// Line numbers by file. A text that has no name has the empty one.
type Lines = BTreeMap<String, Vec<usize>>;

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Stored {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    names: BTreeMap<String, Lines>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    targets: Vec<(Pairing, Option<Sm>, Option<PtxVersion>, Lines)>,
    /// Those in files. The others are in the field `unread`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    unread: Lines,
}

fn stored<'p>(places: impl IntoIterator<Item = (&'p Option<String>, usize)>) -> Lines {
    let mut lines = Lines::new();
    for (file, line) in places {
        lines.entry(file.clone().unwrap_or_default()).or_default().push(line);
    }
    lines
}

fn places(lines: Lines) -> BTreeSet<Place> {
    let of_file = |(file, lines): (String, Vec<usize>)| {
        let file = Some(file).filter(|file| !file.is_empty());
        lines.into_iter().map(move |line| Place { file: file.clone(), line })
    };
    lines.into_iter().flat_map(of_file).collect()
}

impl Link {
    /// It takes the names and the places, and none of the source.
    pub fn set_found(&mut self, Found { names, unread, uses }: &Found) {
        let lines = |all: &BTreeSet<Place>| stored(all.iter().map(|one| (&one.file, one.line)));
        let (in_files, pasted): (Vec<_>, Vec<_>) =
            unread.iter().partition(|one| one.file.is_some());
        let targets =
            uses.targets.iter().map(|(one, at)| (one.pairing, one.sm, one.ptx, lines(at)));
        let stored = Stored {
            names: uses.names.iter().map(|(name, at)| (name.clone(), lines(at))).collect(),
            targets: targets.collect(),
            unread: stored(in_files.iter().map(|one| (&one.file, one.line))),
        };
        // With no field at all, the link would be to a diff of everything.
        let is_needed = stored != Stored::default() || names.is_empty() && unread.is_empty();
        let text = is_needed.then(|| serde_json::to_string(&stored).ok());
        self.names = names.clone();
        self.unread = pasted.iter().map(|one| one.line).collect();
        self.uses = text.flatten().unwrap_or_default();
    }

    /// `None` if the link is about no names and no source.
    pub fn found(&self) -> Result<Option<Found>, serde_json::Error> {
        let stored = match &*self.uses {
            "" if self.names.is_empty() && self.unread.is_empty() => return Ok(None),
            "" => Stored::default(),
            text => serde_json::from_str(text)?,
        };
        let pasted = self.unread.iter().map(|&line| Place { file: None, line });
        let unread = pasted.chain(places(stored.unread));
        let target = |(pairing, sm, ptx, at)| (NamedTarget { pairing, sm, ptx }, places(at));
        Ok(Some(Found {
            names: self.names.clone(),
            unread: unread.map(|Place { file, line }| Unread { file, line, text: None }).collect(),
            uses: Uses {
                names: stored.names.into_iter().map(|(name, at)| (name, places(at))).collect(),
                targets: stored.targets.into_iter().map(target).collect(),
            },
        }))
    }
}
