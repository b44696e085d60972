//! Chooses the target of a PTX module, and runs every check over it.

use super::{
    characters, debug, functions,
    header::{Words, header},
    memory,
    needs::{Need, unmet},
    reader::{Aim, Reader},
    statements::read_all,
};
use crate::{Settings, finding::Finding, judged::LASTING, report::Lowest};
use ptx_explorer_catalog::target::{DEFAULT_SM, PtxChoice, Target};
use ptx_explorer_grammar::{Grammar, shipped};
use ptx_explorer_measured::{Cell, ReleaseId};
use ptx_explorer_ptx::{Header, PtxVersion, is_ptx_module};
use ptx_explorer_source::{Code, Severity};

const UNJUDGED: &str = "nothing is held against the target";

pub struct Examined {
    pub findings: Vec<Finding>,
    pub needs: Vec<Need>,
    pub target: Target,
    /// All of it was read and judged, so that `needs` has all that it needs.
    pub is_whole: bool,
}

impl Examined {
    /// The first error that no other target would mend.
    pub fn fault(&self) -> Option<&Finding> {
        let faults = self.findings.iter().filter(|one| one.is_error() && one.target.is_none());
        faults.min_by_key(|one| one.span)
    }

    pub fn lowest(&self) -> Option<Lowest> {
        let grammar = shipped();
        let mut cells = grammar.targets.cells().filter(|_| self.is_whole && self.fault().is_none());
        let Cell { sm, ptx } = cells.find(|&cell| unmet(&self.needs, grammar, cell).is_none())?;
        Some(Lowest { sm, ptx })
    }
}

/// What was asked for, or else what the header has, or else the default.
fn aimed(own: Header, settings: Settings, grammar: &Grammar) -> Cell {
    let newest = grammar.targets.versions.last().copied().unwrap_or(PtxVersion(0));
    let ptx = settings.ptx.and_then(PtxChoice::version).or(own.version).unwrap_or(newest);
    Cell { sm: settings.sm.or(own.target).unwrap_or(DEFAULT_SM), ptx }
}

/// Says what ptxas does not know of the target, or does not combine. False if it does not know the version.
fn check_target(
    reader: &mut Reader<'_>,
    words: &Words<'_>,
    settings: Settings,
    Cell { sm, ptx }: Cell,
) -> bool {
    let (grammar, source, aim) = (reader.grammar, reader.at.source, reader.aim);
    let own_version = words.version.filter(|_| settings.ptx.and_then(PtxChoice::version).is_none());
    let own_sm = words.sms.first().copied().filter(|_| settings.sm.is_none());
    let mut say = |finding: Finding, word: Option<&str>| {
        let span = word.map(|word| reader.at.span(word));
        reader.findings.push(Finding { span, ..finding });
    };
    let unknown = |what: String, consequence: &str| {
        let message = format!(
            "ptxas {}, which was measured, does not know {what}, so {consequence}",
            grammar.ptxas
        );
        Finding::warning(Code::NotMeasured, message)
    };
    let is_misread = |word: &str| word.parse() != Ok(ptx);
    if !grammar.targets.versions.contains(&ptx) || own_version.is_some_and(is_misread) {
        let what = format!("PTX {}", own_version.map_or(ptx.to_string(), Into::into));
        let finding = match aim.cell {
            Some(cell) => {
                let consequence = format!("what PTX {} lacks is only a warning", cell.ptx);
                aim.moved(unknown(what, &consequence), source, cell)
            }
            None => unknown(what, UNJUDGED),
        };
        say(finding, own_version);
        return false;
    }
    let is_unread = own_sm.is_some() && Header::parse(source).target.is_none();
    match grammar.targets.sm(sm).filter(|_| !is_unread) {
        None => say(unknown(own_sm.map_or(sm.to_string(), Into::into), UNJUDGED), own_sm),
        Some(support) if !support.takes.contains(&ptx) => {
            let Some(nearest) = support.cells().min_by_key(|other| other.ptx.0.abs_diff(ptx.0))
            else {
                return true;
            };
            let side = if nearest.ptx > ptx { "later" } else { "earlier" };
            let message =
                format!("PTX {ptx} does not have {sm}, which needs {} or {side}", nearest.ptx);
            let finding = aim.moved(Finding::error(Code::TargetPair, message), source, nearest);
            say(finding, own_version.or(own_sm));
        }
        Some(_) => {}
    }
    true
}

/// Where the module names several sms, which of them counts was not measured.
fn withdraw_target(reader: &mut Reader<'_>, words: &Words<'_>) {
    if let Some(other) = words.sms.iter().find(|&sm| Some(sm) != words.sms.first()) {
        let is_about_target = |one: &&mut Finding| one.target.is_some();
        reader
            .findings
            .iter_mut()
            .filter(is_about_target)
            .for_each(|one| one.severity = Severity::Warning);
        let message = "this is a second sm, and the module is judged only for its first";
        reader.report(Finding::warning(Code::NotMeasured, message).at(reader.at.span(other)));
    }
}

/// Compilers number their own registers.
fn is_named_like_special(name: &str) -> bool {
    name.starts_with('%') && !name.ends_with(|c: char| c.is_ascii_digit())
}

pub fn examine(source: &str, llvm: ReleaseId, settings: Settings) -> Examined {
    let (grammar, own) = (shipped(), Header::parse(source));
    let aimed = aimed(own, settings, grammar);
    let is_fragment = !is_ptx_module(source);
    let is_own = settings.sm.is_none() && settings.ptx.and_then(PtxChoice::version).is_none();
    // A header that lacks a part is a fault, and no reason for more.
    let is_named = is_fragment || settings.sm.or(own.target).is_some();
    // A later version than was measured is taken for the last that was.
    let ptx = grammar.targets.versions.last().map_or(aimed.ptx, |&newest| aimed.ptx.min(newest));
    let cell = Some(Cell { ptx, ..aimed }).filter(|&cell| is_named && grammar.judges(cell));
    let aim = Aim { llvm, cell, is_own };
    let mut reader = Reader::new(source, grammar, aim);
    let mut words = Words::default();
    if is_fragment {
        (reader.is_fragment, reader.has_samplers) = (true, true);
        reader.scopes.open(&source[..0]);
        let message =
            "this is a fragment of PTX: what it uses and does not declare is taken as given";
        let help = "Declare its registers with `.reg`, and their types are checked too.";
        reader.report(Finding::note(Code::Fragment, message).help(help.to_owned()));
    } else {
        words = header(&mut reader, aimed);
    }
    let is_measured = check_target(&mut reader, &words, settings, aimed);
    let is_read = read_all(&mut reader, &mut words);
    reader.function = None;
    if is_read {
        characters::check(&mut reader);
        functions::finish(&mut reader);
        debug::finish(&mut reader, words.debug);
        memory::check(&mut reader);
    }
    debug::place_findings(&mut reader);
    withdraw_target(&mut reader, &words);
    let mut is_whole = is_read;
    for finding in reader.findings.iter_mut().filter(|one| !is_measured && one.is_error()) {
        let is_special = finding.code == Code::Undefined
            && finding.span.is_some_and(|span| is_named_like_special(&source[span.range()]));
        if !LASTING.contains(&finding.code) || is_special {
            finding.message += "; that may be otherwise in this version of PTX";
            (finding.severity, finding.code) = (Severity::Warning, Code::NotMeasured);
            is_whole &= finding.target.is_some();
        }
    }
    Examined { findings: reader.findings, needs: reader.needs, target: aim.target(aimed), is_whole }
}
