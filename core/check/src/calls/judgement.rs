//! The findings for one shape of instruction, to be reported wherever it stands.

use super::Rewrite;
use crate::{
    context::Context,
    finding::Finding,
    flow::Site,
    setup::{Examination, Setup},
};
use ptx_explorer_measured::FeatureName;
use ptx_explorer_source::Severity;

/// What is known of every call or instruction of one shape.
#[derive(Default)]
pub struct Judgement {
    pub found: Examination,
    /// The operand that the first finding is about.
    pub operand: Option<usize>,
    /// It answers the first finding.
    pub rewrite: Option<Rewrite>,
}

impl Judgement {
    pub fn new(setup: &Setup<'_, '_>) -> Self {
        Self { found: Examination::new(setup.release), ..Self::default() }
    }

    pub fn of(setup: &Setup<'_, '_>, finding: Finding) -> Self {
        let mut judgement = Self::new(setup);
        judgement.add(finding);
        judgement
    }

    /// For a finding that is about one operand.
    pub fn of_operand(setup: &Setup<'_, '_>, position: usize, finding: Finding) -> Self {
        Self { operand: Some(position), ..Self::of(setup, finding) }
    }

    pub fn of_feature(setup: &Setup<'_, '_>, name: FeatureName<'_>, what: &str) -> Self {
        let mut judgement = Self::new(setup);
        let finding = setup.feature(name, what, &mut judgement.found);
        judgement.add(finding);
        judgement
    }

    pub fn add(&mut self, finding: impl Into<Option<Finding>>) {
        self.found.findings.extend(finding.into());
    }

    /// Reports the findings at `site`, and notes only the first time. Gives the first one's position.
    pub fn report<'a>(
        &self,
        cx: &mut Context<'a, '_>,
        site: Site<'_, 'a>,
        subject: &str,
        is_first: bool,
    ) -> Option<usize> {
        if is_first && site.is_reachable() {
            cx.found.absorb(&self.found);
        }
        let mut first = None;
        for (at, finding) in self.found.findings.iter().enumerate() {
            let operand = self.operand.filter(|_| at == 0).and_then(|at| site.it.operands.get(at));
            let mut finding = finding.clone().at(cx.span(operand.map_or(subject, |one| one.text)));
            if let Some(rewrite) = self.rewrite.as_ref().filter(|_| at == 0) {
                finding.help = Some(rewrite.advice(finding.help.as_deref(), site.it));
            }
            if is_first || finding.severity != Severity::Note {
                first = first.or(cx.report_at(site, finding).filter(|_| at == 0));
            }
        }
        first
    }
}
