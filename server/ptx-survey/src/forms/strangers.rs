//! Tries modifiers where an instruction's parts have no place for them, and in other orders.

use super::{
    layout::{Arg, statement},
    names::Found,
};
use crate::{
    anywhere::Anywhere,
    error::{Error, Result},
};
use ptx_explorer_measured::grammar::Entry;
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// So many forms also have each of their modifiers replaced by every stranger.
const REPLACED_IN: usize = 2;

/// Few forms that have between them every modifier and every layout. The plainest come first.
pub fn sample<'f>(entry: &Entry, found: &'f [Found]) -> Vec<&'f Found> {
    let mut all: Vec<&Found> = found.iter().collect();
    all.sort_by_cached_key(|one| (one.cell != found[0].cell, entry.words(&one.pick).count()));
    let (mut words, mut layouts) = (HashSet::new(), HashSet::new());
    all.retain(|one| {
        // The shapes of `wgmma` are alike but for their numbers.
        let own =
            entry.words(&one.pick).map(|word| if word.starts_with("m64n") { "m64n" } else { word });
        let new_words = own.filter(|&word| words.insert(word)).count();
        layouts.insert(one.layout) | (new_words > 0)
    });
    all
}

fn with_words(entry: &Entry, words: &[&str], form: &Found) -> String {
    statement(
        &words.iter().fold(entry.name.clone(), |name, word| name + "." + word),
        &form.args,
        None,
    )
}

/// The words of `vocabulary` that ptxas takes out of place: those that it ignores in all of `sample`,
/// and the others. `is_own` tells whether a statement is still of this instruction.
pub fn taken(
    anywhere: &Anywhere<'_>,
    entry: &Entry,
    sample: &[&Found],
    found: &[Found],
    vocabulary: &BTreeSet<String>,
    is_own: impl Fn(&str) -> bool,
) -> Result<(Vec<String>, Vec<String>)> {
    let valid: HashSet<(&[u8], &[Arg])> =
        found.iter().map(|one| (&one.pick[..], &one.args[..])).collect();
    // For each probe: its modifier that has no place, and whether it is valid without that.
    let (mut misfits, mut probes) = (Vec::new(), Vec::new());
    for (number, form) in sample.iter().enumerate() {
        let own: Vec<&str> = entry.words(&form.pick).collect();
        let first_place = if number < REPLACED_IN { 0 } else { own.len() };
        let shapes = own.iter().copied().filter(|word| !vocabulary.contains(*word));
        for stranger in vocabulary.iter().map(String::as_str).chain(shapes) {
            for at in first_place..=own.len() {
                let words =
                    [&own[..at], &[stranger], own.get(at + 1..).unwrap_or_default()].concat();
                let mut pick = vec![0; entry.parts.len()];
                let left: Vec<&str> = words
                    .iter()
                    .copied()
                    .filter(|word| entry.place(&mut pick, word).is_none())
                    .collect();
                let probe = with_words(entry, &words, form);
                if let Some(&misfit) = left.first().filter(|_| is_own(&probe)) {
                    misfits.push((misfit, valid.contains(&(&pick[..], &form.args[..]))));
                    probes.push(probe);
                }
            }
        }
    }
    let (mut taken, mut heeded) = (BTreeSet::new(), HashSet::new());
    for ((misfit, is_valid_without), (verdict, _)) in
        misfits.into_iter().zip(anywhere.judge(&probes)?)
    {
        taken.extend(verdict.accepts().then_some(misfit));
        heeded.extend((verdict.accepts() != is_valid_without).then_some(misfit));
    }
    Ok(taken.into_iter().map(str::to_owned).partition(|word| !heeded.contains(word.as_str())))
}

/// The pairs of parts that ptxas refuses, wherever they stand side by side, if they are exchanged.
pub fn ordered(anywhere: &Anywhere<'_>, entry: &Entry, found: &[Found]) -> Result<Vec<(u8, u8)>> {
    let mut probes = BTreeMap::new();
    for form in found.iter().filter(|form| form.cell == anywhere.cells[0]) {
        let filled: Vec<usize> = (0..form.pick.len()).filter(|&at| form.pick[at] != 0).collect();
        for (at, pair) in filled
            .windows(2)
            .enumerate()
            .filter(|(_, pair)| entry.parts[pair[0]].words != entry.parts[pair[1]].words)
        {
            let key = ((pair[0] as u8, pair[1] as u8), form.pick[pair[0]], form.pick[pair[1]]);
            probes.entry(key).or_insert_with(|| {
                let mut words: Vec<&str> = entry.words(&form.pick).collect();
                words.swap(at, at + 1);
                with_words(entry, &words, form)
            });
        }
    }
    let mut is_free = BTreeMap::<(u8, u8), bool>::new();
    for ((pair, ..), (verdict, _)) in
        probes.keys().zip(anywhere.judge(&Vec::from_iter(probes.values()))?)
    {
        *is_free.entry(*pair).or_default() |= verdict.accepts();
    }
    Ok(is_free.into_iter().filter(|(_, is_free)| !is_free).map(|(pair, _)| pair).collect())
}

/// Fails if ptxas takes the last word of the instruction's name among the modifiers, since the
/// checker would not.
pub fn check_name(anywhere: &Anywhere<'_>, entry: &Entry, sample: &[&Found]) -> Result<()> {
    let Some((start, last)) = entry.name.rsplit_once('.') else { return Ok(()) };
    let moved = |form: &&Found| {
        let modifiers = entry.spell(&form.pick).split_off(entry.name.len());
        (!modifiers.is_empty())
            .then(|| statement(&format!("{start}{modifiers}.{last}"), &form.args, None))
    };
    match anywhere
        .judge(&Vec::from_iter(sample.iter().filter_map(moved)))?
        .iter()
        .any(|(verdict, _)| verdict.accepts())
    {
        true => Err(Error::candidates(
            &entry.name,
            format!("must have `{last}` as a part, as ptxas has"),
        )),
        false => Ok(()),
    }
}
