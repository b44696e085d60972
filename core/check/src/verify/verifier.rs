//! What every rule is given, and how it asks the registry.

use crate::{context::Context, finding::Finding, limits::DIAGNOSTICS};
use llvm_ir_parser::tree::{Instruction, Metadata, Module, Name, Node, Operand};
use ptx_explorer_catalog::names;
use ptx_explorer_measured::{Feature, FeatureName, PREFIX, Release};
use ptx_explorer_source::Code;
use std::collections::{HashMap, HashSet};

pub struct Verifier<'c, 'a, 'r> {
    pub cx: &'c mut Context<'a, 'r>,
    pub module: &'a Module<'a>,
    pub release: &'r Release,
    /// Where the errors so far start. A place gets one, however often it is come by.
    pub reported: HashSet<usize>,
    pub access_types: Types<'a>,
}

impl<'a, 'r> Verifier<'_, 'a, 'r> {
    pub fn report(&mut self, part: &str, finding: impl FnOnce(&Self) -> Finding) {
        let span = self.cx.span(part);
        if self.reported.len() <= DIAGNOSTICS && self.reported.insert(span.start) {
            let finding = Finding { function: self.cx.function_at(span), ..finding(self) };
            self.cx.report(finding.at(span));
        }
    }

    /// For what no release reads.
    pub fn malformed(&mut self, part: &str, message: String) {
        self.report(part, |_| Finding::error(Code::Syntax, message));
    }

    /// Reports `message` unless the release's answer to `probe` is `accepted`.
    pub fn unless(
        &mut self,
        probe: FeatureName<'_>,
        accepted: impl Fn(&Feature) -> bool,
        (code, part): (Code, &str),
        message: impl FnOnce() -> String,
    ) {
        if self.release.feature(probe).is_none_or(&accepted) {
            return;
        }
        self.report(part, |verifier| {
            let releases = verifier.cx.setup.releases;
            let those = releases.those(|other| other.feature(probe).is_some_and(&accepted));
            Finding::error(code, message())
                .help(those.map(|those| format!("It passes on {those}.")))
        });
    }

    /// `part` does what the probe `rule` does.
    pub fn breaks(&mut self, rule: FeatureName<'_>, part: &str, message: &str) {
        self.unless(rule, |one| one.refusal.is_none(), (Code::Invalid, part), || message.into());
    }

    /// `part` is what `probe` was tried against as `column`.
    pub fn needs(
        &mut self,
        probe: FeatureName<'_>,
        column: &str,
        part: &str,
        message: impl FnOnce() -> String,
    ) {
        self.unless(probe, |one| one.takes(column), (Code::Invalid, part), message);
    }

    /// For what the verifier of some releases takes, and their back end may not.
    pub fn lowers(&mut self, probe: FeatureName<'_>, part: &str, what: &str) {
        if let Some(finding) = self.cx.feature(probe, what) {
            self.report(part, |_| finding);
        }
    }

    /// Whether the reader replaces the call, so that the verifier never sees it.
    pub fn is_upgraded(&self, call: &Instruction<'a>) -> bool {
        let name = call.called().map(Name::key).filter(|name| name.starts_with(PREFIX));
        name.is_some_and(|name| names::find(self.release, &name).is_none())
    }

    /// Whether a word that no probe has is one that the release lacks. A later LLVM may know more.
    pub fn knows_every_word(&self) -> bool {
        self.release.id.shipped().is_some()
    }
}

pub fn constant<'m, 'a>(metadata: &'m Metadata<'a>) -> Option<&'m Operand<'a>> {
    match metadata {
        Metadata::Value(value) => Some(value),
        _ => None,
    }
}

pub fn is_string(metadata: &Metadata<'_>) -> bool {
    matches!(metadata, Metadata::String(_))
}

/// Each with its offset.
pub type Members<'a> = Vec<(&'a Node<'a>, i128)>;

/// The members of the types that have been read, by their nodes. `None` for a malformed one.
pub type Types<'a> = HashMap<*const Node<'a>, Option<Members<'a>>>;
