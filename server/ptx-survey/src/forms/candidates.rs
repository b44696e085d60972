//! Reads what is written of the instructions to try. `docs/maintainers/grammar.md` has the format.

use super::layout::{Arg, Modifiers};
use crate::error::{Error, Result};
use ptx_explorer_measured::grammar::{Choices, Entry, Part, Pattern, Pick};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};

const FILES: [&str; 7] = [
    include_str!("../../data/instructions/arithmetic.toml"),
    include_str!("../../data/instructions/memory.toml"),
    include_str!("../../data/instructions/copies.toml"),
    include_str!("../../data/instructions/threads.toml"),
    include_str!("../../data/instructions/matrices.toml"),
    include_str!("../../data/instructions/textures.toml"),
    include_str!("../../data/instructions/video.toml"),
];

/// An instruction with more combinations than this must have seeds.
const MOST_UNSEEDED: usize = 20_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Words {
    quiet: String,
    strangers: String,
    sets: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    group: Vec<Group>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Group {
    names: String,
    #[serde(default)]
    parts: String,
    #[serde(default)]
    seeds: Vec<String>,
    #[serde(default)]
    operands: Vec<String>,
    #[serde(default)]
    crashes: bool,
}

/// One instruction to try.
pub struct Candidate {
    /// With its name and its parts alone.
    pub entry: Entry,
    /// The names to start from.
    pub seeds: Vec<Pick>,
    /// ptxas crashes on some valid forms after it has read them.
    pub crashes: bool,
    layouts: Vec<String>,
}

pub struct Candidates {
    /// By name.
    pub all: Vec<Candidate>,
    /// The modifiers that are taken to leave the operands as they are.
    pub quiet: BTreeSet<String>,
    /// Every modifier of any instruction.
    pub vocabulary: BTreeSet<String>,
}

/// `m64n#k16` stands for each multiple of 8 up to 256.
fn words(text: &str) -> Vec<String> {
    let numbered = |word: &str| {
        let count = if word.contains('#') { 32 } else { 1 };
        Vec::from_iter((1..=count).map(|eighth| word.replace('#', &(8 * eighth).to_string())))
    };
    text.split([' ', '\n', '|']).filter(|word| !word.is_empty()).flat_map(numbered).collect()
}

impl Words {
    /// Those of the set of this name, or else the words themselves.
    fn of(&self, text: &str) -> Vec<String> {
        words(self.sets.get(text).map_or(text, String::as_str))
    }

    fn parts(&self, text: &str) -> Vec<Part> {
        let part = |item: &str| {
            let (name, members) = item.split_once(": ").unwrap_or((item, item));
            Part { name: name.into(), words: self.of(members) }
        };
        text.split(',').map(str::trim).filter(|item| !item.is_empty()).map(part).collect()
    }

    /// Every name with one word of each item. `?` before an item lets it be left out.
    fn seeds(&self, entry: &Entry, seed: &str) -> Result<Vec<Pick>> {
        let mut picks = vec![vec![0; entry.parts.len()]];
        for item in seed.split_whitespace() {
            let mut longer = if item.starts_with('?') { picks.clone() } else { Vec::new() };
            for word in self.of(item.trim_start_matches('?')) {
                for mut pick in picks.iter().cloned() {
                    let misfit = || {
                        Error::candidates(
                            &entry.name,
                            format!("have no part for the seed's `{word}`"),
                        )
                    };
                    entry.place(&mut pick, &word).ok_or_else(misfit)?;
                    longer.push(pick);
                }
            }
            picks = longer;
        }
        Ok(picks)
    }

    fn candidate(&self, name: &str, group: &Group) -> Result<Candidate> {
        let entry =
            Entry { name: name.into(), parts: self.parts(&group.parts), ..Entry::default() };
        let every_choice = |part: &Part| Choices::from_iter(0..=part.words.len() as u8);
        let whole = Pattern {
            choices: entry.parts.iter().map(every_choice).collect(),
            ..Pattern::default()
        };
        let seeds = match &group.seeds[..] {
            [] if whole.count() > MOST_UNSEEDED => {
                return Err(Error::candidates(name, "need seeds"));
            }
            [] => whole.picks(),
            seeds => seeds
                .iter()
                .map(|seed| self.seeds(&entry, seed))
                .collect::<Result<Vec<_>>>()?
                .concat(),
        };
        let layouts =
            if group.operands.is_empty() { vec![String::new()] } else { group.operands.clone() };
        Ok(Candidate { entry, seeds, crashes: group.crashes, layouts })
    }
}

impl Candidate {
    /// Whether the operands to try depend on this modifier by name.
    pub fn mentions(&self, modifier: &str) -> bool {
        self.layouts
            .iter()
            .flat_map(|layout| layout.split([' ', '|', ',']))
            .any(|word| word == modifier)
    }

    /// The lists of operands to try with these modifiers. Their positions are the layouts' numbers.
    pub fn lists(&self, modifiers: &[&str]) -> Result<Vec<Vec<Arg>>> {
        let lists = Modifiers::new(modifiers).lists(&self.layouts);
        lists.map_err(|fault| {
            Error::candidates(&self.entry.name, format!("cannot be read: {fault}"))
        })
    }
}

impl Candidates {
    pub fn read() -> Result<Self> {
        let unread = |error: toml::de::Error| {
            Error::candidates("instructions", format!("cannot be read: {error}"))
        };
        let shared: Words =
            toml::from_str(include_str!("../../data/words.toml")).map_err(unread)?;
        let mut all = Vec::new();
        for file in FILES {
            for group in toml::from_str::<File>(file).map_err(unread)?.group {
                for name in group.names.split_whitespace() {
                    all.push(shared.candidate(name, &group)?);
                }
            }
        }
        all.sort_by(|a, b| a.entry.name.cmp(&b.entry.name));
        // One of each series of shapes stands for the others.
        let is_typical = |word: &String| !word.starts_with("m64n") || word.starts_with("m64n8k");
        let of_parts =
            all.iter().flat_map(|one| &one.entry.parts).flat_map(|part| part.words.clone());
        let of_names =
            all.iter().flat_map(|one| one.entry.name.split('.').skip(1)).map(str::to_owned);
        let vocabulary =
            of_parts.chain(of_names).chain(words(&shared.strangers)).filter(is_typical).collect();
        let quiet = shared.parts(&shared.quiet).into_iter().flat_map(|part| part.words).collect();
        Ok(Self { all, quiet, vocabulary })
    }
}
