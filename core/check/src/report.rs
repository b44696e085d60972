//! What `check` answers. Fields may be added; none may change or go.

use crate::{
    Detail, Diagnostic, Hint,
    finding::Finding,
    limits::DIAGNOSTICS,
    repeats::{folded, grouped, likeness, unfolded},
    setup::{Examination, Setup},
};
use ptx_explorer_catalog::{names::demangled, target::Target};
use ptx_explorer_ptx::{PtxVersion, Sm};
use ptx_explorer_source::{Code, Edit, Lines, Severity};
use serde::{Deserialize, Serialize};
use std::{
    collections::{HashMap, HashSet},
    rc::Rc,
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// In the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    pub fixes: Vec<Fix>,
    /// What the module was judged for.
    pub target: Target,
    /// The target that the module itself names.
    pub hint: Option<Hint>,
    /// The oldest sm on which nothing stands in its way, with that sm's oldest such PTX version.
    pub lowest: Option<Lowest>,
    /// The module is PTX, on which the target's LLVM has no bearing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_ptx: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lowest {
    pub sm: Sm,
    pub ptx: PtxVersion,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    pub title: String,
    /// It keeps the meaning, and `--fix` applies it.
    pub safe: bool,
    /// In the order of the text.
    pub edits: Vec<Edit>,
}

/// No more than the limit, and never without a code that was there.
fn bounded(mut groups: Vec<Vec<Finding>>) -> Vec<Vec<Finding>> {
    if groups.len() <= DIAGNOSTICS {
        return groups;
    }
    groups.sort_by_key(|group| group[0].severity as u8);
    let mut codes = HashSet::new();
    let (mut kept, later): (Vec<_>, Vec<_>) =
        groups.into_iter().partition(|group| codes.insert(group[0].code));
    kept.extend(later);
    let more: usize = kept.split_off(DIAGNOSTICS).iter().map(Vec::len).sum();
    kept.push(vec![Finding::note(Code::Limit, format!("{more} more diagnostics are not shown"))]);
    kept.sort_by_key(|group| group[0].span.map(|span| span.start));
    kept
}

impl Report {
    pub(super) fn new(source: &str, examination: Examination, setup: &Setup<'_, '_>) -> Self {
        let Examination { findings, viable, hint, .. } = examination;
        let is_about_target =
            |finding: &Finding| finding.target.is_some() || finding.span.is_none();
        let has_hope = findings
            .iter()
            .all(|one| !one.is_miscompiled && (!one.is_error() || is_about_target(one)));
        let mut cells = setup.release.targets.cells().zip(viable).filter(|_| has_hope);
        let lowest = cells.find(|&(_, is_viable)| is_viable).map(|(cell, _)| cell);
        Self {
            hint: Hint::of_run_line(source).or(hint),
            lowest: lowest.map(|cell| Lowest { sm: cell.sm, ptx: cell.ptx }),
            ..Self::of_findings(source, findings, setup.target)
        }
    }

    pub(super) fn of_findings(source: &str, mut findings: Vec<Finding>, target: Target) -> Self {
        findings.sort_by_key(|finding| finding.span.map(|span| span.start));
        // A program may go by the place of each error, so only people see those folded.
        let groups = bounded(grouped(findings, |one| {
            let folds = !one.is_error() && one.span.is_some();
            folds.then(|| likeness(one.severity, one.code, &one.message))
        }));

        let (lines, mut fixes, mut numbers) = (Lines::new(source), Vec::new(), HashMap::new());
        let mut diagnostic = |finding: &Finding| {
            let fix = finding.repair.as_ref().map(|repair| {
                *numbers.entry(Rc::as_ptr(repair)).or_insert_with(|| {
                    let (title, edits) = (repair.title.clone(), repair.placed(source, |_| true));
                    fixes.push(Fix { title, safe: repair.kind.is_some(), edits });
                    fixes.len() - 1
                })
            });
            let (line, column) = finding.span.map(|span| lines.position(span.start)).unzip();
            let (end_line, end_column) = finding.span.map(|span| lines.position(span.end)).unzip();
            Diagnostic {
                severity: finding.severity,
                code: finding.code,
                line,
                column,
                message: finding.message.clone(),
                help: finding.help.clone(),
                detail: Detail {
                    end_line,
                    end_column,
                    function: finding.function.as_deref().map(demangled),
                    source: finding.source.first().cloned(),
                    callers: finding.source.iter().skip(1).cloned().collect(),
                    fix,
                    target: finding.target,
                    ..Detail::default()
                },
            }
        };
        let diagnostics =
            groups.iter().filter_map(|group| folded(group.iter().map(&mut diagnostic))).collect();
        Self { diagnostics, fixes, target, hint: None, lowest: None, is_ptx: false }
    }

    /// For people, who need not read one error many times.
    pub fn fold_errors(&mut self) {
        let groups = grouped(std::mem::take(&mut self.diagnostics), |one| {
            let folds = one.line.is_some() && one.detail.repeats == 0;
            folds.then(|| likeness(one.severity, one.code, &one.message))
        });
        self.diagnostics = groups.into_iter().filter_map(folded).collect();
    }

    /// For an editor, which marks each place. Repeats beyond the limit of diagnostics are left out.
    pub fn unfold(&mut self) {
        let mut room = DIAGNOSTICS.saturating_sub(self.diagnostics.len());
        for one in std::mem::take(&mut self.diagnostics) {
            let repeats = one.detail.repeats.min(room);
            room -= repeats;
            self.diagnostics.extend(unfolded(one).take(1 + repeats));
        }
        self.diagnostics.sort_by_key(|one| (one.line, one.column));
    }

    /// For a lowering that links libdevice.
    pub fn drop_libdevice_warnings(&mut self) {
        self.diagnostics.retain(|one| one.code != Code::Libdevice);
    }

    /// With the repeats.
    pub fn count(&self, severity: Severity) -> usize {
        let all = self.diagnostics.iter().filter(|one| one.severity == severity);
        all.map(|one| 1 + one.detail.repeats).sum()
    }

    pub fn fails(&self) -> bool {
        self.diagnostics.iter().any(|one| one.severity == Severity::Error)
    }
}
