//! What `check` answers. Fields may be added; none may change or go.

use crate::{
    Hint,
    finding::Finding,
    limits::DIAGNOSTICS,
    setup::{Examination, Setup},
};
use ptx_explorer_catalog::{names::demangled, target::Target};
use ptx_explorer_ptx::{PtxVersion, Sm};
use ptx_explorer_source::{Code, Edit, Lines, Severity, SourcePlace};
use serde::{Deserialize, Serialize};
use std::{collections::HashMap, rc::Rc};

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

/// One with no line is a fault of the target.
pub type Diagnostic = ptx_explorer_source::Diagnostic<Detail>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    /// Just past the last character.
    pub end_line: Option<u32>,
    pub end_column: Option<u32>,
    /// Demangled.
    pub function: Option<String>,
    pub source: Option<SourcePlace>,
    /// The author's calls that `source` was inlined through, innermost first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub callers: Vec<SourcePlace>,
    /// An index into the report's `fixes`.
    pub fix: Option<usize>,
    /// A target on which it works.
    pub target: Option<Target>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    pub title: String,
    /// It keeps the meaning, and `--fix` applies it.
    pub safe: bool,
    /// In the order of the text.
    pub edits: Vec<Edit>,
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
        if findings.len() > DIAGNOSTICS {
            findings.sort_by_key(|finding| (finding.severity as u8, finding.span));
            let more = findings.split_off(DIAGNOSTICS).len();
            findings
                .push(Finding::note(Code::Limit, format!("{more} more diagnostics are not shown")));
        }
        findings.sort_by_key(|finding| finding.span.map(|span| span.start));

        let (lines, mut fixes, mut numbers) = (Lines::new(source), Vec::new(), HashMap::new());
        let diagnostic = |finding: &Finding| {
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
                },
            }
        };
        let diagnostics = findings.iter().map(diagnostic).collect();
        Self { diagnostics, fixes, target, hint: None, lowest: None, is_ptx: false }
    }

    /// For a lowering that links libdevice.
    pub fn drop_libdevice_warnings(&mut self) {
        self.diagnostics.retain(|one| one.code != Code::Libdevice);
    }

    pub fn fails(&self) -> bool {
        self.diagnostics.iter().any(|one| one.severity == Severity::Error)
    }
}
