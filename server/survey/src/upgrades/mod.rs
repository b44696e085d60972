//! The upgrades stage gives a release the calls that it lacks, both as text and built in memory.
//! The replacements stage gives it the IR that any release made of them.

mod old_calls;
mod printed;

use crate::{
    Result,
    prober::{Prober, reason, whole_reason},
};
use old_calls::{OldCall, old_calls};
use ptx_explorer_catalog::{
    call::{Call, EXAMPLE},
    extract::{external_callee, extract},
    target::Target,
};
use ptx_explorer_measured::{
    Cell, Outcome, Pattern, Reading, Release, Replacement, Signature, Snippet, Upgrade,
};
use ptx_explorer_ptx::{Module, SmKind};
use ptx_explorer_toolchain::Job;
use rayon::prelude::*;
use std::collections::BTreeSet;

/// A snippet as a construct, so that it is lowered and read as one.
fn signature(snippet: &Snippet) -> Signature {
    let body = snippet.body_with(|position| format!("${{V{position}}}")).join("\n");
    let (declarations, result) = (snippet.declarations.join("\n"), &snippet.result);
    let ir = format!("{declarations}\ndefine {result} @${{name}}(${{parameters}}) {{\n{body}\n}}");
    Signature {
        results: vec![result.clone()],
        operands: snippet.operands.clone(),
        pattern: Some(Pattern { ir, ..Pattern::default() }),
        ..Signature::default()
    }
}

pub struct UpgradeStage<'a> {
    prober: &'a Prober,
    /// The default sm, then those that have instructions of their own.
    cells: Vec<Cell>,
}

impl<'a> UpgradeStage<'a> {
    pub fn new(prober: &'a Prober, release: &Release) -> Self {
        let default = Target::resolve(release, None, None).ok().map(|target| target.sm);
        let newest = release.targets.newest_cells();
        let is_wanted =
            |cell: &Cell| Some(cell.sm) == default || cell.sm.kind == SmKind::Architecture;
        Self { prober, cells: newest.filter(is_wanted).collect() }
    }

    fn outcome(&self, snippet: &Snippet, in_memory: bool) -> Result<Outcome> {
        let signature = signature(snippet);
        let mut call = Call::new(&signature, Vec::new())?;
        snippet.constants.iter().for_each(|(&at, &value)| call.set_immediate(at, value));
        let ir = call.module(|position| format!("op{position}"));
        let mut refusal = None;
        for &Cell { sm, ptx } in &self.cells {
            let reply =
                self.prober.run(&Job::lower(ir.clone(), sm, Some(ptx), in_memory), false)?;
            let module = Module::parse(reply.output.as_deref().unwrap_or_default());
            match module.functions.iter().find(|function| function.name == EXAMPLE) {
                Some(function) if external_callee(function).is_some() => {
                    return Ok(Outcome::External);
                }
                Some(function) => {
                    return Ok(Outcome::Lowers { sm, ptx: extract(function, &call).template });
                }
                None => refusal.get_or_insert_with(|| whole_reason(&reply)),
            };
        }
        // The back end starts with the function and its type, which are ours.
        let refusal = refusal.unwrap_or_default();
        let cause = refusal.strip_prefix("in function ").and_then(|rest| rest.split_once("): "));
        Ok(Outcome::Fails(cause.map_or(refusal.as_str(), |(_, cause)| cause).to_owned()))
    }

    /// Immediates are parameters here, which only the verifier minds, so that the result is a
    /// function of them.
    fn reading(&self, old: &Snippet) -> Result<Reading> {
        let ir = Call::new(&signature(old), Vec::new())?.module(|position| format!("op{position}"));
        let reply = self.prober.run(&Job::Print { ir }, false)?;
        Ok(match reply.output.as_deref().map(|printed| printed::snippet(printed, old)) {
            None => Reading::Refused(reason(&reply)),
            Some(new) if new == *old => Reading::Kept,
            Some(new) => Reading::Becomes(new),
        })
    }

    pub fn upgrades(&self, release: &Release, shipped: &[&Release]) -> Result<Vec<Upgrade>> {
        let measure = |OldCall { name, last, call }| {
            let built = self.prober.builds_in_memory().then(|| self.outcome(&call, true));
            let (reading, read) = (self.reading(&call)?, self.outcome(&call, false)?);
            Ok(Upgrade { name, last, reading, read, built: built.transpose()?, call })
        };
        old_calls(release, shipped)?.into_par_iter().map(measure).collect()
    }

    pub fn replacements(
        &self,
        release: &Release,
        shipped: &[&Release],
    ) -> Result<Vec<Replacement>> {
        let upgrades = shipped.iter().chain([&release]).flat_map(|release| &release.upgrades);
        let all = upgrades.filter_map(|upgrade| match (&upgrade.reading, &upgrade.read) {
            (Reading::Becomes(ir), Outcome::Lowers { .. }) => Some(ir.clone()),
            _ => None,
        });
        let measure = |ir: Snippet| {
            Ok(Replacement { outcome: self.outcome(&ir, self.prober.builds_in_memory())?, ir })
        };
        all.collect::<BTreeSet<_>>().into_par_iter().map(measure).collect()
    }
}
