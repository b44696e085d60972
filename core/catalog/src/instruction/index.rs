//! Enough of the grammar to list and search its instructions, which the page fetches as a file.

use super::{
    difference::Side,
    forms::{FORM, shape_of},
    name::{PREFIX, as_entry},
};
use crate::{
    browse::{Filter, Listing, tree},
    search::limits::{PASTED_BYTES, TERMS},
};
use ptx_explorer_grammar::{Entry, Grammar};
use ptx_explorer_measured::Cells;
use ptx_explorer_ptx::statements;
use ptx_explorer_written::{self as written, Family};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

/// A shorter word is in too many descriptions to be a hint.
const SHORTEST_PROSE: usize = 3;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct InstructionIndex {
    /// The command that writes the file.
    pub made_by: String,
    /// The targets that ptxas knows.
    judges: Cells,
    sides: String,
    instructions: Vec<Indexed>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Indexed {
    pub name: String,
    /// With spaces between.
    modifiers: String,
    /// Where ptxas takes any form of it.
    on: Cells,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InstructionHit {
    /// Without modifiers.
    pub instruction: String,
    /// That, and then the modifiers that the query has.
    pub opcode: String,
    pub family: &'static Family,
    /// The query starts with the instruction's own name, in any order.
    pub is_named: bool,
    /// Picks the operands of a pasted line.
    pub args: Vec<(String, String)>,
}

/// An instruction that some words name, and those of them that are left for its modifiers.
pub(super) struct Named<'i, 'w> {
    pub indexed: &'i Indexed,
    pub modifiers: Vec<&'w str>,
}

/// Of the instructions that the first word is the mnemonic of, the one that knows the most of the
/// other words, and then has the most of them in its own name.
pub(super) fn named<'i, 'w>(all: &'i [Indexed], words: &[&'w str]) -> Option<Named<'i, 'w>> {
    let candidate = |indexed: &'i Indexed| {
        let mut modifiers = words.to_vec();
        (indexed.name.split('.').next() == words.first().copied()).then_some(())?;
        for own in indexed.name.split('.') {
            modifiers.remove(modifiers.iter().position(|&word| word == own)?);
        }
        Some(Named { indexed, modifiers })
    };
    all.iter().filter_map(candidate).min_by_key(|Named { indexed, modifiers }| {
        let unknown = modifiers.iter().filter(|word| indexed.modifier(word).is_none()).count();
        (unknown, modifiers.len())
    })
}

/// The parts of the name that a text starts with, and the shape of its operands if it has any.
pub(super) fn read(text: &str) -> (Vec<&str>, Option<String>) {
    let text = text[..text.floor_char_boundary(PASTED_BYTES)].trim();
    let text = text.strip_prefix(PREFIX).unwrap_or(text);
    let is_line = text.contains([',', ';', '%', '$', '[']);
    let text = text.split('"').find(|piece| is_line && piece.contains(';')).unwrap_or(text);
    let lines = if is_line { statements(text) } else { Vec::new() };
    let pasted = lines.iter().filter_map(|line| line.instruction());
    let (name, shape) = match pasted.max_by_key(|instruction| instruction.name.text.len()) {
        Some(one) => (one.name.text, Some(shape_of(&one.operands))),
        None => (text, None),
    };
    let words = name.split(|c: char| c == '.' || c.is_whitespace());
    (
        words.filter(|word| !word.is_empty()).take(TERMS).collect(),
        shape.filter(|shape| !shape.is_empty()),
    )
}

/// The instructions whose mnemonic is the first of `words`. No other is parsed.
pub(super) fn kin(grammar: &Grammar, words: &[&str]) -> Vec<Indexed> {
    let names = grammar.names().filter(|name| name.split('.').next() == words.first().copied());
    names.filter_map(|name| Some(Indexed::of(grammar, grammar.entry(name)?))).collect()
}

/// The entry of the instruction that a name or a line starts with, if it has all those modifiers.
pub fn entry_named(grammar: &Grammar, text: &str) -> Option<String> {
    let words = read(text).0;
    let kin = kin(grammar, &words);
    let Named { indexed, modifiers } = named(&kin, &words)?;
    let is_known = modifiers.iter().all(|word| indexed.modifier(word).is_some());
    is_known.then(|| as_entry(&indexed.hit(&modifiers).opcode))
}

impl Indexed {
    fn of(grammar: &Grammar, entry: &Entry) -> Self {
        let mut modifiers: Vec<&str> = Vec::new();
        for word in entry.parts.iter().flat_map(|part| &part.words) {
            if !modifiers.contains(&word.as_str()) {
                modifiers.push(word);
            }
        }
        let has = |cell| entry.supports.iter().any(|on| on.contains(cell));
        let on = Cells::new(&grammar.targets, has);
        Self { name: entry.name.clone(), modifiers: modifiers.join(" "), on }
    }

    /// As the instruction spells it.
    fn modifier(&self, word: &str) -> Option<&str> {
        self.modifiers.split(' ').find(|own| own.eq_ignore_ascii_case(word))
    }

    fn hit(&self, modifiers: &[&str]) -> InstructionHit {
        let known = modifiers.iter().filter_map(|word| self.modifier(word));
        let opcode = known.fold(self.name.clone(), |name, word| name + "." + word);
        let family = written::instruction_family(&self.name);
        let instruction = self.name.clone();
        InstructionHit { instruction, opcode, family, is_named: false, args: Vec::new() }
    }

    /// How far off its worst word is, if each is in its name, a modifier, or in what is written of it.
    fn distance(&self, words: &[&str]) -> Option<u8> {
        let starts = |own: &str, word: &str| {
            own.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        let in_name = |word: &str| self.name.split('.').any(|own| starts(own, word));
        let in_modifier = |word: &str| {
            let mut all = self.modifiers.split(' ');
            all.any(|own| own.split("::").chain([own]).any(|own| starts(own, word)))
        };
        let in_prose = |word: &str| {
            let text = written::describe_instruction(&self.name);
            written::synonyms(word).iter().any(|other| self.name.split('.').any(|own| own == other))
                || word.len() >= SHORTEST_PROSE
                    && text.split(|c: char| !c.is_alphanumeric()).any(|own| starts(own, word))
        };
        let distance = |(at, word): (usize, &&str)| match () {
            () if at == 0 && starts(&self.name, word) => Some(0),
            () if in_name(word) => Some(u8::from(at == 0)),
            () if in_modifier(word) => Some(2),
            () => in_prose(word).then_some(3),
        };
        words.iter().enumerate().map(distance).try_fold(0, |worst, one| Some(one?.max(worst)))
    }
}

impl InstructionIndex {
    pub fn new(grammar: &Grammar) -> Self {
        Self {
            made_by: String::new(),
            judges: Cells::new(&grammar.targets, |_| true),
            sides: Side::all(grammar).iter().map(Side::to_string).collect::<Vec<_>>().join(" "),
            instructions: grammar.entries().map(|entry| Indexed::of(grammar, entry)).collect(),
        }
    }

    /// The instruction that an entry's name is a form of.
    pub fn instruction_of(&self, name: &str) -> Option<&str> {
        let words = read(name.strip_prefix(PREFIX)?).0;
        Some(&named(&self.instructions, &words)?.indexed.name)
    }

    /// Every sm that ptxas knows and then every PTX version, each ascending.
    pub fn sides(&self) -> impl DoubleEndedIterator<Item = Side> {
        self.sides.split(' ').filter_map(|side| side.parse().ok())
    }

    /// As [`Catalog::list`](crate::browse::Catalog::list) does for intrinsics.
    pub fn list(&self, query: &str, filter: Filter<'_>) -> Listing<InstructionHit> {
        let cell = filter.works_on.and_then(|target| target.cell());
        // What ptxas was not asked about is not known to fail.
        let cell = cell.filter(|&cell| self.judges.contains(cell));
        let (found, families) = (self.search(query), written::instruction_families());
        let (all, mut hits) = (found.len(), Vec::new());
        let mut counts = vec![0; families.len()];
        for (indexed, hit) in found {
            if cell.is_none_or(|cell| indexed.on.contains(cell)) {
                counts[place(hit.family)] += 1;
                hits.extend(filter.family.is_none_or(|id| hit.family.is_within(id)).then_some(hit));
            }
        }
        Listing { tree: tree(families, &counts), hidden: all - hits.len(), hits }
    }

    /// Best first. An empty query gives every instruction, in the order of the tree.
    fn search(&self, query: &str) -> Vec<(&Indexed, InstructionHit)> {
        let (words, shape) = read(query);
        if words.is_empty() && !query.trim().is_empty() {
            return Vec::new();
        }
        let best = named(&self.instructions, &words).filter(|Named { indexed, modifiers }| {
            let is_prose = shape.is_none() && query.trim().contains(' ');
            !is_prose || modifiers.iter().all(|word| indexed.modifier(word).is_some())
        });
        let mut others = Vec::new();
        for indexed in self.instructions.iter().filter(|_| shape.is_none()) {
            let is_best = best.as_ref().is_some_and(|best| best.indexed == indexed);
            if let Some(distance) = indexed.distance(&words).filter(|_| !is_best) {
                let is_own = |word: &&str| indexed.name.split('.').any(|own| own == *word);
                let rest: Vec<&str> = words.iter().copied().filter(|word| !is_own(word)).collect();
                let hit = indexed.hit(&rest);
                let rank = (distance, Reverse(words.len() - rest.len()), place(hit.family));
                others.push((rank, (indexed, hit)));
            }
        }
        others.sort_by_key(|&(rank, _)| rank);
        let best = best.map(|Named { indexed, modifiers }| {
            let args = shape.map(|shape| (FORM.to_owned(), shape)).into_iter().collect();
            (indexed, InstructionHit { is_named: true, args, ..indexed.hit(&modifiers) })
        });
        best.into_iter().chain(others.into_iter().map(|(_, found)| found)).collect()
    }
}

/// In the tree.
fn place(family: &Family) -> usize {
    written::instruction_families().iter().position(|one| one == family).unwrap_or(0)
}
