//! Attributes, linkages and calling conventions that LLVM's verifier takes, and its back end or
//! ptxas does not.

use super::{context::Context, finding::Finding, flow::Body};
use llvm_ir_parser::tree::{Attribute, Term};
use ptx_explorer_measured::FeatureName;
use std::collections::HashMap;

const COLLECTORS: [&str; 5] = ["coreclr", "erlang", "ocaml", "shadow-stack", "statepoint-example"];

type Family<'a> = fn(&'a str) -> FeatureName<'a>;

/// What each use of a word comes to, by the name of its probe.
#[derive(Default)]
pub struct WordChecker<'a>(HashMap<FeatureName<'a>, Option<Finding>>);

impl<'a> WordChecker<'a> {
    /// `family` makes the name of the probe, and `noun` is what has the word.
    fn judge(
        &mut self,
        cx: &mut Context<'a, '_>,
        (family, noun): (Family<'a>, &str),
        word: &Attribute<'a>,
    ) -> Option<Finding> {
        // The survey's collector is one that LLVM does not have.
        let is_built_in =
            word.name == "gc" && word.argument.is_some_and(|one| COLLECTORS.contains(&one));
        let name = Some(word.name).filter(|_| !is_built_in)?;
        let finding = self
            .0
            .entry(family(name))
            .or_insert_with(|| cx.feature(family(name), &format!("{noun} with `{name}`")));
        Some(finding.clone()?.at(cx.span(word.text)))
    }

    pub fn check(&mut self, cx: &mut Context<'a, '_>, body: &Body<'a>) {
        let (module, function) = (cx.module, body.function);
        let own = function.prefix.iter().chain(module.expand(&function.attributes));
        let received = function.parameters.iter().flat_map(|one| &one.attributes);
        let words = own.map(|word| ((FeatureName::Defined as Family<'a>, "a function"), word));
        for (kind, word) in words.chain(
            received.map(|word| ((FeatureName::Received as Family<'a>, "a parameter"), word)),
        ) {
            if let Some(finding) = self.judge(cx, kind, word) {
                cx.report(Finding { function: Some(function.name.key().into_owned()), ..finding });
            }
        }
        for site in body.sites() {
            let is_function = match site.it.callee.as_ref().map(|callee| &callee.value) {
                None | Some(Term::Asm(_)) => false,
                Some(_) => site.it.called().is_none_or(|name| !name.key().starts_with("llvm.")),
            };
            if !is_function {
                continue;
            }
            let passed = site.it.operands.iter().flat_map(|one| &one.attributes);
            let words = site
                .it
                .flags
                .iter()
                .map(|word| ((FeatureName::Called as Family<'a>, "a call"), word));
            for (kind, word) in words.chain(
                passed.map(|word| ((FeatureName::Passed as Family<'a>, "an argument"), word)),
            ) {
                if let Some(finding) = self.judge(cx, kind, word) {
                    cx.report_at(site, finding);
                }
            }
        }
    }
}
