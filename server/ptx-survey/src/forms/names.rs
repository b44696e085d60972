//! Finds the forms of one instruction, by trying every neighbour of each form that ptxas takes.

use super::{
    candidates::Candidate,
    layout::{Arg, statement},
};
use crate::{anywhere::Anywhere, error::Result};
use ptx_explorer_measured::{
    Cell,
    grammar::{Entry, Part, Pick},
};
use std::collections::{BTreeSet, HashMap, HashSet};

/// So many names are spelt out at a time.
const NAMES_AT_ONCE: usize = 40_000;
const MOST_WORDS_IN_PAIRS: usize = 80;

/// A form that ptxas takes.
#[derive(Debug, Clone)]
pub struct Found {
    pub pick: Pick,
    pub layout: u8,
    pub args: Vec<Arg>,
    /// A target on which it does.
    pub cell: Cell,
}

impl Found {
    pub fn statement(&self, entry: &Entry) -> String {
        statement(&entry.spell(&self.pick), &self.args, None)
    }
}

/// Parts with the same words are filled from the first, so a gap among them closes.
fn without_gaps(alike: &[(usize, usize)], mut pick: Pick) -> Pick {
    for &(earlier, later) in alike {
        if pick[earlier] == 0 {
            pick.swap(earlier, later);
        }
    }
    pick
}

/// Each pair of parts that have the same words, in order.
fn alike_parts(parts: &[Part]) -> Vec<(usize, usize)> {
    let pairs = (0..parts.len())
        .flat_map(|earlier| (earlier + 1..parts.len()).map(move |later| (earlier, later)));
    pairs.filter(|&(earlier, later)| parts[earlier].words == parts[later].words).collect()
}

/// With one modifier added, dropped or replaced, or with two of the same kind exchanged.
fn neighbours(parts: &[Part], alike: &[(usize, usize)], pick: &Pick, mut each: impl FnMut(Pick)) {
    for (at, part) in parts.iter().enumerate() {
        for choice in 0..=part.words.len() as u8 {
            let mut changed = pick.clone();
            changed[at] = choice;
            each(changed);
        }
    }
    for &(earlier, later) in alike {
        let mut exchanged = pick.clone();
        exchanged.swap(earlier, later);
        each(exchanged);
    }
}

/// With two parts changed, since some modifiers go only together, as an operation and a type do.
/// An instruction with very many words only has two added.
fn far_neighbours(parts: &[Part], pick: &Pick, mut each: impl FnMut(Pick)) {
    let is_small = parts.iter().map(|part| part.words.len()).sum::<usize>() <= MOST_WORDS_IN_PAIRS;
    let free = (0..parts.len()).filter(|&at| is_small || pick[at] == 0);
    let changes: Vec<(usize, u8)> = free
        .flat_map(|at| (1..=parts[at].words.len() as u8).map(move |choice| (at, choice)))
        .collect();
    for &(first, one) in &changes {
        for &(second, other) in changes.iter().filter(|(second, _)| *second > first) {
            let mut changed = pick.clone();
            (changed[first], changed[second]) = (one, other);
            each(changed);
        }
    }
}

/// In the order of their picks.
pub fn discover(anywhere: &Anywhere<'_>, candidate: &Candidate) -> Result<Vec<Found>> {
    let (entry, alike) = (&candidate.entry, alike_parts(&candidate.entry.parts));
    let (mut found, mut known_errors, mut met) =
        (Vec::<Found>::new(), HashMap::new(), HashSet::new());
    let mut seen: HashSet<Pick> =
        candidate.seeds.iter().map(|pick| without_gaps(&alike, pick.clone())).collect();
    let mut fresh = Vec::from_iter(BTreeSet::from_iter(seen.clone()));
    while !fresh.is_empty() {
        let (mut tried, mut probes) = (Vec::new(), Vec::new());
        for pick in fresh.split_off(fresh.len().saturating_sub(NAMES_AT_ONCE)) {
            let name = entry.spell(&pick);
            for (args, layout) in
                candidate.lists(&Vec::from_iter(entry.words(&pick)))?.into_iter().zip(0..)
            {
                probes.push(statement(&name, &args, None));
                tried.push((pick.clone(), layout, args));
            }
        }
        let placed = anywhere.judge_with_scouts(
            &Vec::from_iter(probes.iter().map(String::as_str)),
            &mut known_errors,
        )?;
        for ((pick, layout, args), (_, cell)) in tried
            .into_iter()
            .zip(placed)
            .filter(|(_, (verdict, _))| verdict.accepts() && !verdict.is_narrow)
        {
            let mut add = |other| {
                let other = without_gaps(&alike, other);
                if !seen.contains(&other) {
                    seen.insert(other.clone());
                    fresh.push(other);
                }
            };
            neighbours(&entry.parts, &alike, &pick, &mut add);
            // Once for each modifier, in the first form that has it.
            if pick.iter().copied().enumerate().filter(|&choice| met.insert(choice)).count() > 0 {
                far_neighbours(&entry.parts, &pick, add);
            }
            found.push(Found { pick, layout, args, cell });
        }
    }
    found.sort_by(|a, b| (&a.pick, a.layout).cmp(&(&b.pick, b.layout)));
    Ok(found)
}

/// The entry without the words and the parts that no form has. The picks are changed to match.
pub fn trimmed(wide: &Entry, found: &mut [Found]) -> Entry {
    let used: Vec<BTreeSet<u8>> =
        (0..wide.parts.len()).map(|at| found.iter().map(|one| one.pick[at]).collect()).collect();
    let mut entry = Entry { name: wide.name.clone(), ..Entry::default() };
    for (part, own) in wide.parts.iter().zip(&used).filter(|(_, own)| own.last() > Some(&0)) {
        let alike = wide.parts.iter().zip(&used).filter(|(other, _)| other.words == part.words);
        let choices: BTreeSet<u8> = alike.flat_map(|(_, used)| used).chain(own).copied().collect();
        let words = choices.into_iter().filter_map(|choice| part.word(choice)).map(str::to_owned);
        entry.parts.push(Part { name: part.name.clone(), words: words.collect() });
    }
    for one in found {
        let mut pick = vec![0; entry.parts.len()];
        wide.words(&one.pick).for_each(|word| _ = entry.place(&mut pick, word));
        one.pick = pick;
    }
    entry
}
