//! Says what is wrong with a module on one target, and how to put it right, from the registry alone.
//!
//! An error is something that LLVM or ptxas was measured to refuse. Where the registry has no
//! answer, the checker says so.

mod asm;
mod asm_answer;
mod calls;
mod cluster;
mod context;
mod debug_info;
mod edit;
mod finding;
mod flow;
mod foreign;
mod fragment;
mod hints;
mod kernels;
mod limits;
mod matrix;
mod memory;
mod operations;
mod plain;
mod reach;
mod releases;
pub mod render;
mod report;
mod safe;
mod stack;
mod symbols;
mod syntax;
mod target;
mod variables;
mod verify;
mod words;

pub use asm::{instruction_names, ptxas_takes};
pub use asm_answer::AsmAnswer;
pub use foreign::is_bitcode;
pub use fragment::Completed;
pub use hints::Hint;
pub use matrix::{Matrix, MatrixCell, Standing, matrix};
pub use releases::Releases;
pub use report::{Detail, Diagnostic, Fix, Report, SourcePlace};
pub use safe::Safe;
pub use syntax::{flush_probe, flushes as asks_to_flush};

use crate::limits::FIX_ROUNDS;
use context::{Cx, Examination, Setup};
use finding::Finding;
use flow::Body;
use fragment::Fragment;
use llvm_ir_parser::ErrorKind;
use ptx_explorer_catalog::target::{PtxChoice, TargetError};
use ptx_explorer_measured::{Release, ReleaseId};
use ptx_explorer_ptx::Sm;
use ptx_explorer_source::{apply_edits, split_mark};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// What is absent comes from the module's RUN line, or else is the default of every command.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub llvm: Option<ReleaseId>,
    pub sm: Option<Sm>,
    pub ptx: Option<PtxChoice>,
    pub short_ptr: bool,
    /// The module stands for one built through LLVM's API, where nothing is auto-upgraded.
    pub in_memory: bool,
}

/// A module after `--fix`.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Fixed {
    pub ir: String,
    /// The title of each fix that was applied.
    pub applied: Vec<String>,
    /// The kinds of those that are no guesses.
    #[serde(skip)]
    pub kinds: BTreeSet<Safe>,
    /// What is left, at its places in `ir`.
    #[serde(flatten)]
    pub report: Report,
}

fn examine<'r>(source: &str, setup: &Setup<'_, 'r>) -> Examination {
    let (module, mut errors) = llvm_ir_parser::parse(source);
    let mut cx = Cx::new(&module, setup);
    if let Some(finding) = foreign::recognise(source, setup).filter(|_| !errors.is_empty()) {
        cx.report(finding);
        return cx.finish();
    }
    if errors.iter().all(|error| error.kind != ErrorKind::Limit) {
        errors.extend(module.verify());
        syntax::check(&mut cx);
        if !setup.is_trial {
            verify::check(&mut cx, &errors);
        }
        let (mut calls, mut judged) = (calls::Calls::default(), asm::Judged::default());
        let mut plain = plain::Plain::default();
        let mut words = words::Words::default();
        let mut cluster = cluster::Accesses::default();
        for function in module.functions.iter().filter(|function| !function.blocks.is_empty()) {
            let body = Body::new(&cx, function);
            syntax::numbers(&mut cx, &body);
            if !setup.is_trial && body.is_emitted() {
                plain.check_definition(&mut cx, &body);
                words.check(&mut cx, &body);
            }
            judged.enter_function();
            for site in body.sites() {
                calls.check(&mut cx, site);
                asm::check(&mut cx, site, &mut judged);
                plain.check(&mut cx, site);
                cluster.check(&mut cx, site);
            }
        }
        calls.finish(&mut cx);
        if !setup.is_trial {
            kernels::check(&mut cx);
            symbols::check(&mut cx);
            variables::check(&mut cx);
            debug_info::check(&mut cx);
            memory::check(&mut cx);
            hints::check(&mut cx);
        }
    }
    errors.into_iter().for_each(|error| syntax::of_parser(&mut cx, error));
    operations::finish(&mut cx);
    cx.finish()
}

/// The findings, at their places in `source`, and the setup that they are for.
fn run<'s, 'r>(
    source: &str,
    release: &'r Release,
    settings: Settings,
    releases: &'s Releases<'r>,
) -> Result<(Examination, Setup<'s, 'r>), TargetError> {
    let settings = Hint::of_run_line(source).map_or(settings, |hint| hint.under(settings));
    let (mut setup, of_target): (_, Vec<Finding>) = target::resolve(release, settings, releases)?;
    let fragment = Fragment::of(source);
    setup.is_fragment = fragment.as_ref().is_some_and(|fragment| fragment.has_loose_code);
    let mut examination = examine(fragment.as_ref().map_or(source, Fragment::module), &setup);
    if let Some(fragment) = fragment {
        fragment.map_back(source, &mut examination.findings);
    }
    examination.findings.splice(..0, of_target);
    Ok((examination, setup))
}

/// `release` is that of `settings.llvm`. Fails only for a registry that lists no targets.
pub fn check<'r>(
    source: &str,
    release: &'r Release,
    settings: Settings,
    releases: &Releases<'r>,
) -> Result<Report, TargetError> {
    let (mark, source) = split_mark(source);
    let (examination, setup) = run(source, release, settings, releases)?;
    let mut report = Report::new(source, examination, &setup);
    for edit in report.fixes.iter_mut().flat_map(|fix| &mut fix.edits) {
        edit.start += mark.len();
        edit.end += mark.len();
    }
    Ok(report)
}

/// Applies the fixes that keep the meaning, or all with `guesses`, until none is left. The rest of
/// the text stays as it is.
pub fn fix<'r>(
    source: &str,
    release: &'r Release,
    settings: Settings,
    releases: &Releases<'r>,
    guesses: bool,
) -> Result<Fixed, TargetError> {
    let (mark, source) = split_mark(source);
    let (mut ir, mut applied, mut kinds) = (source.to_owned(), Vec::new(), BTreeSet::new());
    if let Some(fragment) = Fragment::of(source) {
        fragment.module().clone_into(&mut ir);
        applied.push(fragment::COMPLETE.to_owned());
        kinds.insert(Safe::Fragment);
    }
    for _ in 0..FIX_ROUNDS {
        let (examination, _) = run(&ir, release, settings, releases)?;
        let repairs = examination.findings.iter().filter_map(|one| one.repair.as_ref());
        let (edits, taken) =
            edit::compatible(&ir, repairs.filter(|repair| repair.kind.is_some() || guesses));
        if edits.is_empty() {
            break;
        }
        ir = apply_edits(&ir, &edits);
        applied.extend(taken.iter().map(|repair| repair.title.clone()));
        kinds.extend(taken.iter().filter_map(|repair| repair.kind));
    }
    ir.insert_str(0, mark);
    Ok(Fixed { report: check(&ir, release, settings, releases)?, ir, applied, kinds })
}
