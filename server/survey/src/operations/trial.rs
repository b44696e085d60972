//! Gives probes to LLVM and to ptxas on one target, many at a time.

use super::probe::Probe;
use crate::{
    Result,
    assembly::batch::{self, Unit, without_probe_numbers},
    prober::{Prober, reason},
};
use ptx_explorer_measured::{CRASHES, Cell, FaultKind};
use ptx_explorer_ptx::{Function, Module};
use ptx_explorer_toolchain::{Depth, Job, Origin, Ptxas, Reply};
use std::{
    collections::BTreeSet,
    hash::{DefaultHasher, Hash, Hasher},
};

const LARGEST_BATCH: usize = 32;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Verdict {
    Works,
    Unread,
    Fails(FaultKind, String),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Outcome {
    pub verdict: Verdict,
    /// A hash of the opcodes, where there is PTX.
    code: Option<u64>,
}

#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub prober: &'a Prober,
    /// It has a fresh LLVM for every job.
    pub fresh: &'a Prober,
    pub ptxas: &'a Ptxas,
}

/// What LLVM makes of one probe: its outcome so far, and what ptxas is still to judge.
type Lowered = (Outcome, Option<Unit>);

impl Outcome {
    pub fn is_crash(&self) -> bool {
        matches!(&self.verdict, Verdict::Fails(_, reason) if reason == CRASHES)
    }

    pub fn is_refusal(&self) -> bool {
        self.code.is_none()
    }
}

/// Labels and comments count the functions of a batch, so only opcodes are compared.
fn lowered(ptx: &str, unit: Option<Unit>) -> Lowered {
    let mut hasher = DefaultHasher::new();
    for line in ptx.split('\n') {
        if let [b'\t', rest @ ..] = line.as_bytes()
            && rest.first().is_some_and(u8::is_ascii_lowercase)
        {
            rest.split(u8::is_ascii_whitespace).next().hash(&mut hasher);
        }
    }
    (Outcome { verdict: Verdict::Works, code: Some(hasher.finish()) }, unit)
}

/// Without what would tell two probes apart that fail alike.
fn refused(reply: &Reply) -> Lowered {
    let text = without_probe_numbers(&reason(reply));
    let cause = match text.split_once("): ") {
        _ if text.starts_with("Cannot select") => "Cannot select",
        Some((place, cause)) if place.contains("in function") => cause,
        _ => &text,
    };
    let verdict = match reply.first_error().map(|error| error.origin) {
        Some(Origin::Parser) => Verdict::Unread,
        Some(Origin::Verifier) => Verdict::Fails(FaultKind::Invalid, cause.into()),
        _ => Verdict::Fails(FaultKind::Refused, cause.into()),
    };
    (Outcome { verdict, code: None }, None)
}

impl Trial<'_> {
    fn lower(self, ir: String, cell: Cell, is_fragile: bool) -> Result<Reply> {
        let prober = if is_fragile { self.fresh } else { self.prober };
        let job = Job::Lower { ir, sm: cell.sm, ptx: Some(cell.ptx) };
        let reply = prober.run(&job, false)?;
        match reply.first_error().map(|error| error.origin) {
            // An earlier job may have done the harm.
            Some(Origin::Crash) if !is_fragile => self.fresh.run(&job, false),
            _ => Ok(reply),
        }
    }

    fn module(self, probe: &Probe, cell: Cell) -> Result<Lowered> {
        let declaration = probe.declaration.as_deref().unwrap_or_default();
        let reply = self.lower(format!("{declaration}{}", probe.ir), cell, probe.is_fragile)?;
        let Some(ptx) = &reply.output else { return Ok(refused(&reply)) };
        let (mut outcome, unit) = lowered(ptx, Unit::of_module(ptx, probe.is_alone));
        if let Some(without) = &probe.without
            && self.lower(without.clone(), cell, probe.is_fragile)?.output == reply.output
        {
            outcome.verdict = Verdict::Fails(FaultKind::Dropped, String::new());
        }
        Ok((outcome, unit))
    }

    /// `None` if one of several fails.
    fn functions(self, probes: &[&Probe], cell: Cell) -> Result<Option<Vec<Lowered>>> {
        let declarations: BTreeSet<_> = probes.iter().flat_map(|one| &one.declaration).collect();
        let texts = declarations.into_iter().chain(probes.iter().map(|one| &one.ir));
        let reply = self.lower(texts.map(String::as_str).collect(), cell, false)?;
        let functions = Module::parse(reply.output.as_deref().unwrap_or_default()).functions;
        let by_probe =
            functions.chunk_by(|a, b| a.name.split('_').next() == b.name.split('_').next());
        if by_probe.clone().count() != probes.len() {
            return Ok((probes.len() == 1).then(|| vec![refused(&reply)]));
        }
        let joined = |own: &[Function<'_>]| {
            let text: String = own.iter().flat_map(|one| [".visible ", one.text, "\n"]).collect();
            lowered(&text, Some(Unit::new(text.clone())))
        };
        Ok(Some(by_probe.map(joined).collect()))
    }

    /// Batches grow while they succeed. Each probe comes with whether LLVM is likely to refuse it.
    fn lower_each(self, mut probes: &[(&Probe, bool)], cell: Cell) -> Result<Vec<Lowered>> {
        let (mut all, mut size) = (Vec::new(), LARGEST_BATCH / 4);
        while let Some(&(first, _)) = probes.first() {
            let hopeful = probes.iter().take(size).take_while(|one| !one.0.is_module && !one.1);
            let mut batch: Vec<&Probe> = hopeful.map(|one| one.0).collect();
            batch.extend(batch.is_empty().then_some(first));
            let results = match first.is_module {
                true => Some(vec![self.module(first, cell)?]),
                false => self.functions(&batch, cell)?,
            };
            let results = results.unwrap_or_default();
            let went_well = results.first().is_some_and(|one| !one.0.is_refusal());
            size = if went_well { (size * 2).min(LARGEST_BATCH) } else { 1 };
            probes = &probes[results.len()..];
            all.extend(results);
        }
        Ok(all)
    }

    pub fn outcomes(self, probes: &[(&Probe, bool)], cell: Cell) -> Result<Vec<Outcome>> {
        let (mut outcomes, units): (Vec<_>, Vec<_>) =
            self.lower_each(probes, cell)?.into_iter().unzip();
        let judged = (0..units.len()).filter(|&at| units[at].is_some());
        let given: Vec<&Unit> = units.iter().flatten().collect();
        for (at, objection) in judged.zip(batch::judge(self.ptxas, &given, cell, Depth::Program)?) {
            if let Some(objection) = objection {
                outcomes[at].verdict = Verdict::Fails(FaultKind::Rejected, objection.reason);
            }
        }
        Ok(outcomes)
    }
}
