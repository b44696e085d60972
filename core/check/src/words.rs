//! Attributes, linkages and calling conventions that LLVM's verifier takes, and its back end or
//! ptxas does not.

use super::{context::Context, finding::Finding, flow::Body};
use llvm_ir_parser::tree::Attribute;
use ptx_explorer_measured::FeatureName;
use std::collections::HashMap;

const COLLECTORS: [&str; 5] = ["coreclr", "erlang", "ocaml", "shadow-stack", "statepoint-example"];

/// What each use of a word comes to, by the name of its probe.
#[derive(Default)]
pub struct WordChecker<'a>(HashMap<FeatureName<'a>, Option<Finding>>);

impl<'a> WordChecker<'a> {
    /// `family` makes the name of the probe, and `noun` is what has the words.
    fn judge(
        &mut self,
        cx: &mut Context<'a, '_>,
        family: fn(&'a str) -> FeatureName<'a>,
        noun: &str,
        words: impl Iterator<Item = &'a Attribute<'a>>,
    ) -> Vec<Finding> {
        // The survey's collector is one that LLVM does not have.
        let is_built_in = |word: &Attribute<'_>| {
            word.name == "gc" && word.argument.is_some_and(|one| COLLECTORS.contains(&one))
        };
        let mut findings = Vec::new();
        for word in words.filter(|word| !is_built_in(word)) {
            let ask = || cx.feature(family(word.name), &format!("{noun} with `{}`", word.name));
            let known = self.0.entry(family(word.name)).or_insert_with(ask);
            findings.extend(known.clone().map(|finding| finding.at(cx.span(word.text))));
        }
        findings
    }

    pub fn check(&mut self, cx: &mut Context<'a, '_>, body: &Body<'a>) {
        let (module, function) = (cx.module, body.function);
        let own = function.prefix.iter().chain(module.expand(&function.attributes));
        let mut findings = self.judge(cx, FeatureName::Defined, "a function", own);
        let received = function.parameters.iter().flat_map(|one| &one.attributes);
        findings.extend(self.judge(cx, FeatureName::Received, "a parameter", received));
        for finding in findings {
            cx.report(Finding { function: Some(function.name.key().into_owned()), ..finding });
        }
        for site in body.sites() {
            let it = site.it;
            if it.callee.is_none() || it.asm().is_some() || it.calls_intrinsic() {
                continue;
            }
            let mut findings = self.judge(cx, FeatureName::Called, "a call", it.flags.iter());
            let passed = it.operands.iter().flat_map(|one| &one.attributes);
            findings.extend(self.judge(cx, FeatureName::Passed, "an argument", passed));
            for finding in findings {
                cx.report_at(site, finding);
            }
        }
    }
}
