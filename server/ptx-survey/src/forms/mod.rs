//! The forms stage: the modifiers, the operands and the targets of every instruction.

mod candidates;
mod classes;
mod layout;
mod names;
mod operands;
pub mod patterns;
mod strangers;
mod trials;

pub use candidates::{Candidate, Candidates};

use crate::{
    anywhere::{Anywhere, landmarks},
    error::{Error, Result},
    prober::Prober,
    targets::supports,
};
use indexmap::{IndexMap, IndexSet};
use names::Found;
use patterns::{folded, single};
use ptx_explorer_measured::{
    Targets,
    grammar::{Choices, Entry, longest_stem},
};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

/// An entry that lacks its supports. The value of each of its forms is the number of a class.
#[derive(Serialize, Deserialize)]
pub struct Draft {
    entry: Entry,
    /// Some statements of each class.
    classes: Vec<Vec<String>>,
}

impl Candidates {
    /// Measures the operands of one form for all that differ from it only in quiet modifiers.
    fn add_operands(
        &self,
        anywhere: &Anywhere<'_>,
        candidate: &Candidate,
        entry: &mut Entry,
        found: &[Found],
    ) -> Result<()> {
        let is_quiet: Vec<bool> = entry
            .parts
            .iter()
            .map(|part| {
                part.words.iter().all(|word| self.quiet.contains(word) && !candidate.mentions(word))
            })
            .collect();
        let mut kinds = IndexMap::new();
        for one in found {
            let loud: Vec<u8> = one
                .pick
                .iter()
                .zip(&is_quiet)
                .map(|(&choice, &is_quiet)| if is_quiet { 0 } else { choice })
                .collect();
            kinds.entry((loud, one.layout)).or_insert(one);
        }
        kinds.sort_by_cached_key(|_, one| one.cell);
        let forms: Vec<&Found> = kinds.values().copied().collect();
        if let Some(list) = operands::unwritten_list(anywhere, entry, &forms, found)? {
            return Err(Error::candidates(&entry.name, format!("lack the operands of `{list}`")));
        }
        let (mut lists, mut rules, mut patterns) = (Vec::new(), IndexSet::new(), Vec::new());
        for forms in forms.chunk_by(|a, b| a.cell == b.cell) {
            lists.extend(operands::measure(&anywhere.starting_at(forms[0].cell), entry, forms)?);
        }
        for ((loud, layout), list) in kinds.keys().zip(lists) {
            let mut pattern = single(
                loud,
                *layout,
                list.into_iter().map(|rule| rules.insert_full(rule).0 as u16).collect(),
            );
            for (at, part) in entry.parts.iter().enumerate().filter(|&(at, _)| is_quiet[at]) {
                pattern.choices[at] = Choices::from_iter(0..=part.words.len() as u8);
            }
            patterns.push(pattern);
        }
        (entry.rules, entry.operands) = (rules.into_iter().collect(), folded(patterns));
        Ok(())
    }

    pub fn draft(
        &self,
        prober: Prober<'_>,
        targets: &Targets,
        candidate: &Candidate,
    ) -> Result<Draft> {
        let prober = if candidate.crashes { prober.lightly() } else { prober };
        let anywhere = Anywhere { prober, cells: landmarks(targets) };
        let mut found = names::discover(&anywhere, candidate)?;
        let name_of = |statement: &str| {
            let find = |stem: &str| {
                self.all.binary_search_by(|one| one.entry.name.as_str().cmp(stem)).ok()
            };
            longest_stem(statement.split(' ').next().unwrap_or_default(), find)
                .map(|at| &self.all[at].entry.name)
        };
        let is_own = |statement: &str| name_of(statement) == Some(&candidate.entry.name);
        found.retain(|one| is_own(&candidate.entry.spell(&one.pick)));
        if found.is_empty() {
            return Err(Error::candidates(&candidate.entry.name, "have no form that ptxas takes"));
        }
        let mut entry = names::trimmed(&candidate.entry, &mut found);
        let count_on = |cell| found.iter().filter(|one| one.cell == cell).count();
        let home = anywhere
            .cells
            .iter()
            .copied()
            .min_by_key(|&cell| Reverse(count_on(cell)))
            .unwrap_or(found[0].cell);
        let anywhere = anywhere.starting_at(home);
        // Whichever form stands for others is then one that the first target takes, if any is.
        found.sort_by_key(|one| one.cell != home);

        let sample = strangers::sample(&entry, &found);
        let lightly = anywhere.with(prober.lightly());
        strangers::check_name(&lightly, &entry, &sample)?;
        (entry.ignores, entry.tolerates) =
            strangers::taken(&lightly, &entry, &sample, &found, &self.vocabulary, is_own)?;
        entry.ordered = strangers::ordered(&lightly, &entry, &found)?;
        self.add_operands(&anywhere, candidate, &mut entry, &found)?;

        let statements: Vec<String> = found.iter().map(|one| one.statement(&entry)).collect();
        let classes = classes::classes(
            prober,
            targets,
            &Vec::from_iter(statements.iter().map(String::as_str)),
        )?;
        let forms =
            classes.iter().zip(0..).flat_map(|(all, class)| all.iter().map(move |&at| (at, class)));
        entry.forms = folded(
            forms
                .map(|(at, class)| single(&found[at].pick, found[at].layout, vec![class]))
                .collect(),
        );
        let ends = |all: &Vec<usize>| {
            IndexSet::from([all[0], all[all.len() - 1]])
                .iter()
                .map(|&at| statements[at].clone())
                .collect()
        };
        Ok(Draft { entry, classes: classes.iter().map(ends).collect() })
    }
}

/// Tries the first and the last form of each class on every target.
pub fn finish(prober: Prober<'_>, targets: &Targets, drafts: Vec<Draft>) -> Result<Vec<Entry>> {
    let probes: Vec<&str> =
        drafts.iter().flat_map(|draft| &draft.classes).flatten().map(String::as_str).collect();
    let mut measured = supports(prober, targets, &probes)?.into_iter();
    let mut entries = Vec::new();
    for Draft { mut entry, classes } in drafts {
        let (mut supports, mut numbers) = (IndexSet::new(), Vec::new());
        for class in classes {
            let mut own: IndexSet<_> = measured.by_ref().take(class.len()).collect();
            let (Some(on), true) = (own.pop(), own.is_empty()) else {
                return Err(Error::Unexpected(format!(
                    "{class:?} have other targets than each other, but the same errors"
                )));
            };
            numbers.push(supports.insert_full(on).0 as u16);
        }
        entry.forms.iter_mut().for_each(|form| form.value[0] = numbers[usize::from(form.value[0])]);
        entries.push(Entry {
            forms: folded(entry.forms),
            supports: supports.into_iter().collect(),
            ..entry
        });
    }
    Ok(entries)
}
