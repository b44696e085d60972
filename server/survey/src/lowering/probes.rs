//! The variants under measurement, with what each has been seen to do on each target.

use crate::{
    Result,
    prober::{HANGS, Lowered, Prober, Request},
};
use ptx_explorer_catalog::{
    call::Call,
    extract::{Extracted, external_callee, extract},
};
use ptx_explorer_measured::{Cell, VariantKey};
use rayon::prelude::*;
use std::{
    collections::{BTreeMap, BTreeSet},
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

/// How many requests one thread takes at a time.
const TASK_SIZE: usize = 128;
/// A call on which LLVM loops on this many targets, and nothing else, is taken to do so on all,
/// and with any pointers.
const HANGS_TO_BELIEVE: usize = 2;

/// Decides on how many targets a variant is tried before its support is guessed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Has generic, long pointers, and at most one immediate off its first value.
    Principal,
    /// Has several immediates off their first values.
    Combination,
    /// Differs from the probe at `anchor` only in its pointers.
    Pointer { anchor: usize },
}

pub struct Probe<'a> {
    /// Which intrinsic it is a variant of.
    pub owner: usize,
    pub key: VariantKey,
    pub call: Call<'a>,
    pub role: Role,
    /// An index into `forms`, or LLVM's reason.
    pub outcomes: BTreeMap<Cell, std::result::Result<usize, String>>,
    pub forms: Vec<Extracted>,
    /// Where it lowers, once that is settled.
    pub support: Option<Arc<BTreeSet<Cell>>>,
    /// The form of each function body that has been seen, by the body's hash.
    bodies: BTreeMap<u64, usize>,
}

pub fn intern<T: PartialEq>(table: &mut Vec<T>, item: T) -> usize {
    table.iter().position(|known| *known == item).unwrap_or_else(|| {
        table.push(item);
        table.len() - 1
    })
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl<'a> Probe<'a> {
    pub fn new(owner: usize, key: VariantKey, call: Call<'a>, role: Role) -> Self {
        let (outcomes, bodies) = Default::default();
        Self { owner, key, call, role, outcomes, forms: Vec::new(), support: None, bodies }
    }

    pub fn seen_lowering(&self, cell: Cell) -> bool {
        self.outcomes.get(&cell).is_some_and(std::result::Result::is_ok)
    }

    /// Each further try would cost the whole time limit.
    fn only_hangs(&self) -> bool {
        self.outcomes.len() >= HANGS_TO_BELIEVE
            && self
                .outcomes
                .values()
                .all(|outcome| outcome.as_ref().is_err_and(|reason| reason == HANGS))
    }

    fn learn(&mut self, body: u64, form: Option<Extracted>) -> usize {
        if let Some(form) = form {
            self.bodies.insert(body, intern(&mut self.forms, form));
        }
        self.bodies[&body]
    }
}

/// A probe to try on a target. See [`Request::group`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Want {
    pub cell: Cell,
    pub group: u64,
    pub probe: usize,
}

pub struct Probes<'a> {
    prober: &'a Prober,
    pub all: Vec<Probe<'a>>,
}

impl<'a> Probes<'a> {
    pub fn new(prober: &'a Prober) -> Self {
        Self { prober, all: Vec::new() }
    }

    /// Tries what has not been tried yet.
    pub fn measure(&mut self, mut wants: Vec<Want>) -> Result<()> {
        for want in &wants {
            let witness = match self.all[want.probe].role {
                Role::Pointer { anchor } if self.all[anchor].only_hangs() => anchor,
                _ => want.probe,
            };
            if self.all[witness].only_hangs() {
                self.all[want.probe].outcomes.insert(want.cell, Err(HANGS.into()));
            }
        }
        let all = &self.all;
        let setting = |want: &Want| (all[want.probe].key.short, want.cell);
        wants.retain(|want| !all[want.probe].outcomes.contains_key(&want.cell));
        wants.sort_unstable_by_key(|want| (setting(want), *want));
        wants.dedup();
        let size = (wants.len() / (4 * rayon::current_num_threads())).clamp(16, TASK_SIZE);
        let tasks: Vec<&[Want]> = wants
            .chunk_by(|a, b| setting(a) == setting(b))
            .flat_map(|same| same.chunks(size))
            .collect();
        let run = |task: &&[Want]| {
            let (short_ptr, cell) = setting(&task[0]);
            let request = |want: &Want| Request {
                id: want.probe,
                call: &all[want.probe].call,
                group: want.group,
            };
            self.prober.lower_each(
                &task.iter().map(request).collect::<Vec<_>>(),
                cell,
                short_ptr,
                |request, ptx| {
                    let Lowered { function, .. } = ptx?;
                    if let Some(callee) = external_callee(function) {
                        return Err(format!(
                            "it becomes a call of the external function `{callee}`"
                        ));
                    }
                    let body = hash(function.text);
                    let is_new = !all[request.id].bodies.contains_key(&body);
                    Ok((body, is_new.then(|| extract(function, request.call))))
                },
            )
        };
        let results: Vec<_> = tasks.par_iter().with_max_len(1).map(run).collect::<Result<_>>()?;
        for (want, result) in wants.iter().zip(results.into_iter().flatten()) {
            let probe = &mut self.all[want.probe];
            let outcome = result.map(|(body, form)| probe.learn(body, form));
            probe.outcomes.insert(want.cell, outcome);
        }
        Ok(())
    }
}
