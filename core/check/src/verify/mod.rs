//! The rules of LLVM's reader and verifier that the parser leaves alone. Each file finds one kind
//! of situation, and the registry says whether this release refuses it.

mod aliasing;
mod arguments;
mod attachments;
mod attributes;
mod calls;
mod debug;
mod instructions;
mod linkage;
mod named;
mod parameters;
mod pointees;

use super::{context::Cx, finding::Finding};
use crate::limits::DIAGNOSTICS;
use llvm_ir_parser::{
    ParseError, Span,
    tree::{Instruction, Metadata, Module, Name, Operand},
};
use ptx_explorer_catalog::names;
use ptx_explorer_measured::{Feature, FeatureName, PREFIX, Release, Stage};
use ptx_explorer_source::Code;
use std::collections::HashSet;

/// A survey that has this probe has all that are asked for here.
const ANY_RULE: FeatureName = FeatureName::OptnoneAlone;

struct Verifier<'c, 'a, 'r> {
    cx: &'c mut Cx<'a, 'r>,
    module: &'a Module<'a>,
    release: &'r Release,
    /// Where the errors so far start. A place gets one, however often it is come by.
    reported: HashSet<usize>,
    access_types: aliasing::Types<'a>,
}

impl<'a, 'r> Verifier<'_, 'a, 'r> {
    fn report(&mut self, part: &str, finding: impl FnOnce(&Self) -> Finding) {
        let span = self.cx.span(part);
        if self.reported.len() <= DIAGNOSTICS && self.reported.insert(span.start) {
            let finding = Finding { function: self.cx.function_at(span), ..finding(self) };
            self.cx.report(finding.at(span));
        }
    }

    /// For what no release reads.
    fn malformed(&mut self, part: &str, message: String) {
        self.report(part, |_| Finding::error(Code::Syntax, message));
    }

    /// Reports `message` unless the release's answer to `probe` is `accepted`.
    fn unless(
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
    fn breaks(&mut self, rule: FeatureName<'_>, part: &str, message: &str) {
        self.unless(rule, |one| one.refusal.is_none(), (Code::Invalid, part), || message.into());
    }

    /// `part` is what `probe` was tried against as `column`.
    fn needs(
        &mut self,
        probe: FeatureName<'_>,
        column: &str,
        part: &str,
        message: impl FnOnce() -> String,
    ) {
        self.unless(probe, |one| one.takes(column), (Code::Invalid, part), message);
    }

    /// For what the verifier of some releases takes, and their back end may not.
    fn lowers(&mut self, probe: FeatureName<'_>, part: &str, what: &str) {
        if let Some(finding) = self.cx.feature(probe, what) {
            self.report(part, |_| finding);
        }
    }

    /// Whether the reader replaces the call, so that the verifier never sees it.
    fn is_upgraded(&self, call: &Instruction<'a>) -> bool {
        let name = call.called().map(Name::key).filter(|name| name.starts_with(PREFIX));
        name.is_some_and(|name| names::find(self.release, &name).is_none())
    }

    /// Whether a word that no probe has is one that the release lacks. A later LLVM may know more.
    fn knows_every_word(&self) -> bool {
        self.release.id.shipped().is_some()
    }
}

fn constant<'m, 'a>(metadata: &'m Metadata<'a>) -> Option<&'m Operand<'a>> {
    match metadata {
        Metadata::Value(value) => Some(value),
        _ => None,
    }
}

fn is_string(metadata: &Metadata<'_>) -> bool {
    matches!(metadata, Metadata::String(_))
}

/// `errors` are the parser's.
pub fn check(cx: &mut Cx<'_, '_>, errors: &[ParseError]) {
    let (module, release) = (cx.module, cx.setup.release);
    if release.feature(ANY_RULE).is_none() {
        let message = format!(
            "the survey of {} did not ask what its verifier refuses, so attributes, linkage and \
             metadata are not judged",
            cx.setup.llvm()
        );
        if release.has(Stage::Features) {
            let help = "Run `survey --redo features` for it.".to_owned();
            cx.report(Finding::note(Code::NotMeasured, message).help(help));
        }
        return;
    }
    let earlier = cx.found.findings.iter().filter(|one| one.is_error()).filter_map(|one| one.span);
    let spans = earlier.chain(errors.iter().map(|error| error.span));
    let reported = spans.map(|span: Span| span.start).collect();
    let mut verifier = Verifier { cx, module, release, reported, access_types: Default::default() };
    verifier.attributes();
    verifier.linkage();
    verifier.calls();
    verifier.instructions();
    verifier.pointees();
    verifier.attachments();
    verifier.named_metadata();
    verifier.debug_nodes();
}
