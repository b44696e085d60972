//! What every check is given, and where it reports.

use crate::{
    finding::{Finding, Repair},
    setup::{Examination, Setup},
};
use llvm_ir_parser::{
    Span,
    tree::{Attachment, Function, Module, Name},
};
use ptx_explorer_measured::FeatureName;
use ptx_explorer_source::{Lines, SourceMap, SourcePlace};
use std::{borrow::Cow, cell::OnceCell, collections::HashSet, rc::Rc};

pub struct Context<'a, 'r> {
    pub module: &'a Module<'a>,
    pub setup: &'a Setup<'a, 'r>,
    pub found: Examination,
    kernels: HashSet<Cow<'a, str>>,
    stem: OnceCell<String>,
    stems: usize,
    has_block_addresses: OnceCell<bool>,
    source_map: OnceCell<(SourceMap, Lines<'a>)>,
}

impl<'a, 'r> Context<'a, 'r> {
    pub fn new(
        module: &'a Module<'a>,
        setup: &'a Setup<'a, 'r>,
        kernels: HashSet<Cow<'a, str>>,
    ) -> Self {
        let found = Examination::new(setup.release);
        let (stem, stems, has_block_addresses, source_map) = Default::default();
        Self { module, setup, found, kernels, stem, stems, has_block_addresses, source_map }
    }

    pub fn is_kernel(&self, name: Name<'_>) -> bool {
        self.kernels.contains(&*name.key())
    }

    pub fn span(&self, part: &str) -> Span {
        self.module.span(part)
    }

    /// The key of the function in whose text `span` lies.
    pub fn function_at(&self, span: Span) -> Option<String> {
        let functions = &self.module.functions;
        let after = functions.partition_point(|one| self.span(one.text).start <= span.start);
        let within = functions[..after].last().filter(|one| span.end <= self.span(one.text).end);
        within.map(|function| function.name.key().into_owned())
    }

    /// The author's frames for what has these attachments.
    pub fn source_of(&self, attachments: &[Attachment<'_>]) -> Vec<SourcePlace> {
        let Some(place) = attachments.iter().find(|one| one.kind == "!dbg") else {
            return Vec::new();
        };
        self.source_at(self.span(place.text))
    }

    fn source_at(&self, span: Span) -> Vec<SourcePlace> {
        let read = || (self.module.source_map(), Lines::new(self.module.source));
        let (map, lines) = self.source_map.get_or_init(read);
        map.stack(lines.line(span.start), &[])
    }

    /// What was found. A finding that names no source gets that of its line.
    pub fn finish(mut self) -> Examination {
        let mut findings = std::mem::take(&mut self.found.findings);
        for finding in findings.iter_mut().filter(|one| one.source.is_empty()) {
            finding.source = finding.span.map(|span| self.source_at(span)).unwrap_or_default();
        }
        Examination { findings, ..self.found }
    }

    pub fn report(&mut self, finding: Finding) {
        self.found.findings.push(finding);
    }

    /// With the function's name, and its place in the front end's source.
    pub fn report_in(&mut self, function: &Function<'_>, finding: Finding) {
        self.report_from(function, &function.attachments, finding);
    }

    /// With the function's name, and the place in the front end's source that `attachments` give.
    pub fn report_from(
        &mut self,
        function: &Function<'_>,
        attachments: &[Attachment<'_>],
        finding: Finding,
    ) {
        let source = self.source_of(attachments);
        let function = Some(function.name.key().into_owned());
        self.report(Finding { function, source, ..finding });
    }

    /// Makes one repair the fix of the findings at these positions.
    pub fn share_repair(&mut self, findings: &[usize], repair: Repair) {
        let repair = Rc::new(repair);
        for &at in findings {
            self.found.findings[at].repair = Some(repair.clone());
        }
    }

    pub fn feature(&mut self, name: FeatureName<'_>, what: &str) -> Option<Finding> {
        self.setup.feature(name, what, &mut self.found)
    }

    pub fn has_block_addresses(&self) -> bool {
        *self.has_block_addresses.get_or_init(|| self.module.source.contains("blockaddress"))
    }

    /// A start for local names that none in the module has.
    pub fn fresh_stem(&mut self) -> String {
        let is_free = |stem: &String| !self.module.source.contains(&format!("%{stem}"));
        let stems = || ('a'..='z').map(|letter| format!("fix{letter}")).find(is_free);
        let stem = self.stem.get_or_init(|| {
            let unique = || format!("fix{}_", self.module.source.len());
            Some("fix".to_owned()).filter(is_free).or_else(stems).unwrap_or_else(unique)
        });
        self.stems += 1;
        format!("{stem}{}", self.stems)
    }
}
