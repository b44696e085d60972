//! What one sm or PTX version has that another lacks. It works on patterns, never on single names.

use ptx_explorer_grammar::{Choices, Entry, Grammar, Pattern, Pick, either};
use ptx_explorer_measured::{Cell, Cells};
use ptx_explorer_ptx::{PtxVersion, Sm};
use ptx_explorer_written as written;
use serde::{Serialize, Serializer};
use std::{fmt, str::FromStr};

/// More modifiers than this are not all spelt out in a phrase.
const LISTED: usize = 6;

/// An sm with the newest PTX version that it takes, or a PTX version with every sm that takes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Sm(Sm),
    Ptx(PtxVersion),
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SideError {
    #[error("`{0}` is neither an sm, such as sm_90a, nor a PTX version, such as ptx8.6")]
    Unreadable(String),
    #[error("ptxas {ptxas} does not know {side}; it knows {known}")]
    Unknown { ptxas: &'static str, side: String, known: String },
    #[error("an sm is compared with an sm, and a PTX version with a PTX version")]
    Mixed,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct TargetDiff {
    pub from: Side,
    pub to: Side,
    /// What `to` has and `from` lacks.
    pub added: Gain,
    /// The other way round.
    pub removed: Gain,
    /// The version of ptxas.
    pub surveyed: &'static str,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Gain {
    /// Between PTX versions.
    pub sms: Vec<Sm>,
    /// Those of which the other side has no form at all.
    pub instructions: Vec<String>,
    pub extended: Vec<Gained>,
    pub special_registers: Vec<String>,
}

/// An instruction that both sides have.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Gained {
    pub instruction: String,
    /// Those that the other side has in no form of it, or only in another part.
    pub modifiers: Vec<NewForms>,
    /// New ways to combine the modifiers that both have, and new lists of operands.
    pub forms: Vec<NewForms>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct NewForms {
    /// Such as `.v8`, or `.v4 with .b64 or .f64`.
    pub what: String,
    /// A name that has it.
    pub example: String,
}

impl FromStr for Side {
    type Err = SideError;

    /// A bare number would be a release of LLVM.
    fn from_str(text: &str) -> Result<Self, SideError> {
        let sm = text.starts_with("sm").then(|| text.parse().ok()).flatten();
        let is_version = text.starts_with("ptx") || text.contains('.');
        let ptx = is_version.then(|| text.parse().ok()).flatten();
        sm.map(Self::Sm).or(ptx.map(Self::Ptx)).ok_or_else(|| SideError::Unreadable(text.into()))
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sm(sm) => sm.fmt(f),
            Self::Ptx(ptx) => write!(f, "ptx{ptx}"),
        }
    }
}

impl Serialize for Side {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Side {
    /// Every sm that ptxas knows and then every PTX version, each ascending.
    pub fn all(grammar: &Grammar) -> Vec<Self> {
        let sms = grammar.targets.sms.iter().map(|support| Self::Sm(support.sm));
        sms.chain(grammar.targets.versions.iter().copied().map(Self::Ptx)).collect()
    }

    pub fn is_sm(self) -> bool {
        matches!(self, Self::Sm(_))
    }

    /// What to compare this with in place of `other`: that, if it is of the same kind, or else this
    /// one's neighbour in `all`, which is newest first.
    #[must_use]
    pub fn partner(self, other: Self, is_newer: bool, all: &[Self]) -> Self {
        let at = all.iter().position(|&one| one == self);
        let next =
            at.and_then(|at| all.get(at.checked_add_signed(if is_newer { -1 } else { 1 })?));
        let mut candidates = [other].into_iter().chain(next.copied());
        candidates.find(|one| one.is_sm() == self.is_sm()).unwrap_or(self)
    }

    pub fn in_words(self) -> String {
        match self {
            Self::Sm(sm) => sm.to_string(),
            Self::Ptx(ptx) => format!("PTX {ptx}"),
        }
    }

    fn cells(self, grammar: &Grammar) -> Result<Vec<Cell>, SideError> {
        let targets = &grammar.targets;
        let cells: Vec<Cell> = match self {
            Self::Sm(sm) => targets.newest_cells().filter(|cell| cell.sm == sm).collect(),
            Self::Ptx(ptx) => targets.cells().filter(|cell| cell.ptx == ptx).collect(),
        };
        if cells.is_empty() {
            let alike = Self::all(grammar).into_iter().filter(|one| one.is_sm() == self.is_sm());
            let known = alike.map(|one| one.to_string()).collect::<Vec<_>>().join(", ");
            return Err(SideError::Unknown { ptxas: grammar.ptxas, side: self.in_words(), known });
        }
        Ok(cells)
    }
}

/// A pattern's choices for each part, and last its layouts.
type Cube = Vec<Choices>;

fn cube(pattern: &Pattern) -> Cube {
    pattern.choices.iter().copied().chain([pattern.layouts]).collect()
}

fn common(a: Choices, b: Choices) -> Choices {
    a.iter().filter(|&choice| b.contains(choice)).collect()
}

fn example(entry: &Entry, cube: &[Choices]) -> (usize, String) {
    let first = |choices: &Choices| choices.iter().next().unwrap_or(0);
    let pick: Pick = cube[..entry.parts.len()].iter().map(first).collect();
    (entry.words(&pick).count(), entry.spell(&pick))
}

/// As few of a cube's places as keep it apart from all of `old`. The layout is the first to go.
fn deciding(new: &Cube, old: &[Cube]) -> Vec<usize> {
    let apart = |other: &Cube| -> Vec<usize> {
        (0..new.len()).filter(|&at| common(new[at], other[at]).count() == 0).collect()
    };
    let apart: Vec<Vec<usize>> = old.iter().map(apart).collect();
    let mut kept: Vec<usize> = (0..new.len()).collect();
    // A modifier says more than the lack of one, so what may be left out goes before the rest.
    let mut order = kept.clone();
    order.sort_by_key(|&at| (at + 1 < new.len(), !new[at].contains(0)));
    for place in order {
        let is_kept = |at: &usize| *at != place && kept.contains(at);
        if apart.iter().all(|places| places.iter().any(is_kept)) {
            kept.retain(|&at| at != place);
        }
    }
    kept
}

/// Such as `.v4 with .b64 or .f64, and no ordering`.
fn phrase(entry: &Entry, places: &[(usize, Choices)]) -> String {
    let part = |&(at, choices): &(usize, Choices)| {
        let Some(part) = entry.parts.get(at) else { return "other operands".to_owned() };
        let words: Vec<&str> = choices.iter().filter_map(|choice| part.word(choice)).collect();
        let more = (words.len() > LISTED).then(|| format!("{} more", words.len() - LISTED));
        let none = choices.contains(0).then(|| format!("no {}", part.name));
        let listed = words.iter().take(LISTED).map(|word| format!(".{word}"));
        either(listed.chain(more).chain(none))
    };
    let (lacking, having): (Vec<_>, Vec<_>) = places
        .iter()
        .partition(|&&(at, choices)| at < entry.parts.len() && choices == Choices::of(0));
    let having = having.into_iter().map(part).collect::<Vec<_>>().join(" with ");
    let all = Some(having).filter(|text| !text.is_empty()).into_iter();
    all.chain(lacking.into_iter().map(part)).collect::<Vec<_>>().join(", and ")
}

/// Each set of places with the choices that are new there together, and a name that has them.
fn combinations(entry: &Entry, new: &[Cube], old: &[Cube]) -> Vec<NewForms> {
    type Found = (Vec<(usize, Choices)>, (usize, String));
    let mut all: Vec<Found> = Vec::new();
    for cube in new {
        let mut places: Vec<_> = deciding(cube, old).into_iter().map(|at| (at, cube[at])).collect();
        let mut shortest = example(entry, cube);
        // Two that differ in one place are one, and the two as one may then join a third.
        let joins = |places: &[(usize, Choices)], (other, _): &Found| {
            let pairs = || places.iter().zip(other);
            let is_within = pairs().all(|(a, b)| a.1 | b.1 == b.1);
            let is_around = pairs().all(|(a, b)| a.1 | b.1 == a.1);
            places.len() == other.len()
                && pairs().all(|(a, b)| a.0 == b.0)
                && (is_within || is_around || pairs().filter(|(a, b)| a != b).count() == 1)
        };
        while let Some(at) = all.iter().position(|other| joins(&places, other)) {
            let (other, name) = all.remove(at);
            places.iter_mut().zip(other).for_each(|(own, other)| own.1 = own.1 | other.1);
            shortest = shortest.min(name);
        }
        all.push((places, shortest));
    }
    all.sort();
    let mut forms: Vec<NewForms> = Vec::new();
    for (places, (_, example)) in all {
        let what = phrase(entry, &places);
        if forms.iter().all(|other| other.what != what) {
            forms.push(NewForms { what, example });
        }
    }
    forms
}

fn gained(entry: &Entry, new: &[Cube], old: &[Cube]) -> Gained {
    let parts = entry.parts.len();
    let had = |at: usize| old.iter().fold(Choices::of(0), |all, cube| all | cube[at]);
    let had: Vec<Choices> = (0..parts).map(had).collect();
    let mut modifiers: Vec<NewForms> = Vec::new();
    for (at, part) in entry.parts.iter().enumerate() {
        for (choice, word) in (1..=u8::MAX).zip(&part.words) {
            let with_it = new.iter().filter(|cube| cube[at].contains(choice)).map(|cube| {
                let mut cube = cube.clone();
                cube[at] = Choices::of(choice);
                example(entry, &cube)
            });
            let was_elsewhere =
                entry.parts.iter().zip(&had).any(|(other, had)| {
                    other.choice(word).is_some_and(|choice| had.contains(choice))
                });
            let place =
                if was_elsewhere { format!(" as the {}", part.name) } else { String::new() };
            let what = format!(".{word}{place}");
            let is_new = !had[at].contains(choice) && modifiers.iter().all(|one| one.what != what);
            if let Some((_, example)) = with_it.filter(|_| is_new).min() {
                modifiers.push(NewForms { what, example });
            }
        }
    }
    let of_old_modifiers = |cube: &Cube| {
        let mut cube = cube.clone();
        cube.iter_mut().zip(&had).for_each(|(own, &had)| *own = common(*own, had));
        cube.iter().all(|choices| choices.count() > 0).then_some(cube)
    };
    let rest: Vec<Cube> = new.iter().filter_map(of_old_modifiers).collect();
    Gained { instruction: entry.name.clone(), modifiers, forms: combinations(entry, &rest, old) }
}

fn gain(grammar: &Grammar, from: &[Cell], to: &[Cell], family: Option<&str>) -> Gain {
    let has = |cells: &[Cell], on: &Cells| cells.iter().any(|&cell| on.contains(cell));
    let mut gain = Gain::default();
    let is_wanted = |entry: &&Entry| {
        family.is_none_or(|id| written::instruction_family(&entry.name).is_within(id))
    };
    for entry in grammar.entries().filter(is_wanted) {
        let sides: Vec<_> = entry.supports.iter().map(|on| (has(from, on), has(to, on))).collect();
        let cubes = |is_kept: fn((bool, bool)) -> bool| -> Vec<Cube> {
            let kept = entry.forms.iter().filter(|form| is_kept(sides[usize::from(form.value[0])]));
            kept.map(cube).collect()
        };
        match (&cubes(|(had, has)| has && !had)[..], &cubes(|(had, _)| had)[..]) {
            ([], _) => {}
            (_, []) => gain.instructions.push(entry.name.clone()),
            (new, old) => gain.extended.push(gained(entry, new, old)),
        }
    }
    if family.is_none() {
        let registers =
            grammar.registers.iter().filter(|one| has(to, &one.on) && !has(from, &one.on));
        gain.special_registers = registers.map(|one| one.name.clone()).collect();
        let sms = to.iter().map(|cell| cell.sm);
        gain.sms = sms.filter(|&sm| from.iter().all(|cell| cell.sm != sm)).collect();
    }
    gain
}

impl TargetDiff {
    /// `family` is the id of one of the instructions' families.
    pub fn new(
        grammar: &Grammar,
        [from, to]: [Side; 2],
        family: Option<&str>,
    ) -> Result<Self, SideError> {
        if from.is_sm() != to.is_sm() {
            return Err(SideError::Mixed);
        }
        let (old, new) = (from.cells(grammar)?, to.cells(grammar)?);
        let [mut added, mut removed] =
            [(&old, &new), (&new, &old)].map(|(old, new)| gain(grammar, old, new, family));
        if from.is_sm() {
            (added.sms, removed.sms) = (Vec::new(), Vec::new());
        }
        Ok(Self { from, to, added, removed, surveyed: grammar.ptxas })
    }
}
