//! The SASS stage: what some forms of each instruction become on each generation.

mod kernel;
mod listing;

use crate::{
    error::Result,
    forms::patterns::{folded, single},
};
use indexmap::IndexMap;
use ptx_explorer_measured::{
    Cell, Cells, Targets,
    grammar::{Compiled, Entry, Pick, SassEntry},
};
use ptx_explorer_ptx::{InstructionName, ScalarType, Sm, SmKind};
use ptx_explorer_toolchain::Ptxas;
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// Turing, Ampere, Ada, Hopper, and Blackwell for data centres and for desks.
const GENERATIONS: [Sm; 6] = [
    Sm::new(75, SmKind::Plain),
    Sm::new(80, SmKind::Plain),
    Sm::new(89, SmKind::Plain),
    Sm::new(90, SmKind::Architecture),
    Sm::new(100, SmKind::Architecture),
    Sm::new(120, SmKind::Architecture),
];
/// An instruction with no more names than this has them all compiled.
const ALL_UP_TO: usize = 100;
/// nvdisasm takes half a second to start.
const KERNELS_IN_A_RUN: usize = 500;

/// Every name of a small instruction. Of a large one: those of `emitted`, and the plainest with
/// each modifier and with each pair of types at its end.
fn chosen(entry: &Entry, emitted: &BTreeSet<String>) -> Vec<Pick> {
    let own = emitted.range(entry.name.clone()..).take_while(|name| name.starts_with(&entry.name));
    let own = own.filter(|name| InstructionName::new(name).is_in(&entry.name));
    let own: HashSet<Pick> = own.filter_map(|name| entry.read(name).ok()).collect();
    let (mut all, mut words, mut endings) = (entry.picks(), HashSet::new(), HashSet::new());
    let is_small = all.len() <= ALL_UP_TO;
    all.sort_by_cached_key(|pick| entry.words(pick).count());
    all.retain(|pick| {
        let new_words = pick.iter().copied().enumerate().filter(|&word| words.insert(word)).count();
        let ending: Vec<&str> =
            Vec::from_iter(entry.words(pick)).into_iter().rev().take(2).collect();
        let has_new_types =
            ending.iter().all(|word| ScalarType::parse(word).is_some()) && endings.insert(ending);
        is_small || new_words > 0 || has_new_types || own.contains(pick)
    });
    all.retain(|pick| kernel::is_telling(InstructionName::new(&entry.spell(pick))));
    all
}

/// Each generation that has a form, with its newest PTX version that does. If none has, the first
/// sm after them that does.
fn cells(targets: &Targets, on: &Cells) -> Vec<Cell> {
    let newest = |sm: Sm| targets.sm(sm)?.cells().rfind(|&cell| on.contains(cell));
    let usual: Vec<Cell> = GENERATIONS.into_iter().filter_map(newest).collect();
    let mut others =
        targets.sms.iter().filter(|one| one.sm > GENERATIONS[0]).filter_map(|one| newest(one.sm));
    if usual.is_empty() { others.next().into_iter().collect() } else { usual }
}

/// One kernel to compile.
struct Subject {
    entry: usize,
    pick: Pick,
    kernel: String,
}

/// The kernels for one run of ptxas.
pub struct Batch {
    /// No other batch has it.
    pub name: String,
    cell: Cell,
    subjects: Vec<Subject>,
}

impl Batch {
    pub fn compile(&self, ptxas: &Ptxas) -> Result<Vec<Option<String>>> {
        listing::compile(
            ptxas,
            self.cell,
            &Vec::from_iter(self.subjects.iter().map(|one| one.kernel.as_str())),
        )
    }
}

/// `emitted` are the names of instructions that LLVM's intrinsics become.
pub fn batches(targets: &Targets, entries: &[Entry], emitted: &BTreeSet<String>) -> Vec<Batch> {
    let mut batches = Vec::<Batch>::new();
    let mut open = BTreeMap::<Cell, usize>::new();
    for (at, entry) in entries.iter().enumerate() {
        for pick in chosen(entry, emitted) {
            let Some(form) = entry.forms_of(&pick).into_iter().next() else { continue };
            for cell in cells(targets, form.on) {
                if open
                    .get(&cell)
                    .is_none_or(|&batch| batches[batch].subjects.len() == KERNELS_IN_A_RUN)
                {
                    open.insert(cell, batches.len());
                    batches.push(Batch {
                        name: batches.len().to_string(),
                        cell,
                        subjects: Vec::new(),
                    });
                }
                let subjects = &mut batches[open[&cell]].subjects;
                let kernel = kernel::kernel(subjects.len(), &entry.spell(&pick), &form);
                subjects.extend(kernel.map(|kernel| Subject {
                    entry: at,
                    pick: pick.clone(),
                    kernel,
                }));
            }
        }
    }
    batches
}

/// `compiled` has what [`Batch::compile`] gave for each batch.
pub fn records(
    entries: &[Entry],
    batches: &[Batch],
    compiled: Vec<Vec<Option<String>>>,
) -> Vec<SassEntry> {
    let mut all = BTreeMap::<usize, BTreeMap<&Pick, BTreeMap<Sm, Option<String>>>>::new();
    for (batch, compiled) in batches.iter().zip(compiled) {
        for (subject, opcodes) in batch.subjects.iter().zip(compiled) {
            all.entry(subject.entry)
                .or_default()
                .entry(&subject.pick)
                .or_default()
                .insert(batch.cell.sm, opcodes);
        }
    }
    let record = |(entry, picks): (usize, BTreeMap<&Pick, BTreeMap<Sm, Option<String>>>)| {
        let mut alike = IndexMap::<_, Vec<_>>::new();
        for (pick, by_sm) in picks {
            let mut sms = IndexMap::<_, Vec<Sm>>::new();
            by_sm.into_iter().for_each(|(sm, opcodes)| sms.entry(opcodes).or_default().push(sm));
            let becomes: Vec<_> = sms.into_iter().map(|(opcodes, sms)| (sms, opcodes)).collect();
            alike.entry(becomes).or_default().push(single(pick, 0, Vec::new()));
        }
        let compiled =
            alike.into_iter().map(|(becomes, forms)| Compiled { forms: folded(forms), becomes });
        SassEntry { name: entries[entry].name.clone(), compiled: compiled.collect() }
    };
    all.into_iter().map(record).collect()
}
