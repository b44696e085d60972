//! One module against every release.

use crate::{
    Levels, Releases, Report,
    examine::run,
    report::Lowest,
    settings::{Hint, Settings},
};
use ptx_explorer_catalog::target::{PtxChoice, TargetError};
use ptx_explorer_measured::{Release, ReleaseId};
use ptx_explorer_ptx::{InstructionName, Opcode, PtxVersion, ScalarType, Sm, SmKind};
use ptx_explorer_source::{Severity, without_mark};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Matrix {
    /// Oldest first.
    pub releases: Vec<MatrixCell>,
    /// What `differs` is against: the chosen release, or else the newest that lowers the module.
    pub baseline: Option<ReleaseId>,
    /// On the baseline, or else on the newest release that has one.
    pub lowest: Option<Lowest>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MatrixOutcome {
    /// It does not compile, compiles to PTX that does something else, or has what was denied.
    Fails,
    Lowers,
    /// It lowers, and some intrinsic or atomic becomes other instructions than on the baseline.
    Differs,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MatrixCell {
    pub llvm: ReleaseId,
    /// What was asked for, or its plain form where this release knows only that.
    pub sm: Sm,
    /// What was asked for, or this release's newest where it does not know that.
    pub ptx: PtxChoice,
    pub ptx_version: Option<PtxVersion>,
    pub standing: MatrixOutcome,
    pub errors: usize,
    /// It fails only because a warning or a note was denied.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub denied: bool,
    /// The first error, or each difference.
    pub reasons: Vec<String>,
    /// Of the first error.
    pub line: Option<u32>,
    pub lowest: Option<Lowest>,
}

/// Without the type letters and state-space spellings that releases vary for one instruction.
fn essence(opcode: &str) -> String {
    use Opcode::{Ld, Ldu, Mov, Selp, St};
    let name = InstructionName::new(opcode);
    let moves_bits = matches!(name.opcode, Mov | Ld | St | Selp | Ldu);
    let part = |part: &str| match ScalarType::parse(part) {
        Some(ty) if moves_bits && ty.lanes == 1 => ty.bits().to_string(),
        _ => part.replace("shared::cta", "shared"),
    };
    name.parts().map(part).collect::<Vec<_>>().join(".")
}

fn differences(
    own: &BTreeMap<String, Vec<String>>,
    baseline: &BTreeMap<String, Vec<String>>,
) -> Vec<String> {
    let listed = |opcodes: &[String]| match opcodes {
        [] => "nothing".into(),
        few if few.len() <= 4 => format!("`{}`", few.join("; ")),
        many => format!("{} instructions", many.len()),
    };
    let differing = own.iter().filter_map(|(what, here)| {
        let there = baseline.get(what).filter(|there| {
            !there.iter().map(|one| essence(one)).eq(here.iter().map(|one| essence(one)))
        })?;
        Some(format!("{what} becomes {}, not {}", listed(here), listed(there)))
    });
    differing.collect()
}

/// `chosen` is the release of `settings`.
pub fn matrix<'r>(
    source: &str,
    chosen: &'r Release,
    settings: Settings,
    releases: &Releases<'r>,
) -> Result<Matrix, TargetError> {
    matrix_with(source, chosen, settings, releases, &Levels::default())
}

/// What `levels` deny fails a release. Code that is compiled wrongly does too, unless they allow
/// its warning.
pub fn matrix_with<'r>(
    source: &str,
    chosen: &'r Release,
    settings: Settings,
    releases: &Releases<'r>,
    levels: &Levels,
) -> Result<Matrix, TargetError> {
    let source = without_mark(source);
    let settings = Hint::of_run_line(source).map_or(settings, |hint| hint.under(settings));
    let (mut rows, mut instructions) = (Vec::new(), Vec::new());
    for release in releases.all() {
        let is_known = |ptx: &PtxChoice| {
            ptx.version().is_none_or(|version| release.targets.versions.contains(&version))
        };
        let with_plain = |sm: Sm| {
            let mut known = [sm, Sm::new(sm.number, SmKind::Plain)].into_iter();
            known.find(|&sm| release.targets.sm(sm).is_some()).unwrap_or(sm)
        };
        let own = Settings {
            sm: settings.sm.map(with_plain),
            ptx: settings.ptx.filter(is_known),
            ..settings
        };
        let (mut examination, setup) = run(source, release, own, releases)?;
        instructions.push(std::mem::take(&mut examination.instructions));
        let mut is_faulty = false;
        for finding in &mut examination.findings {
            let Some(severity) = levels.severity(finding.code, finding.severity) else { continue };
            is_faulty |= finding.is_error() || finding.is_miscompiled;
            finding.severity = if finding.is_miscompiled { Severity::Error } else { severity };
        }
        let Report { diagnostics, target, lowest, .. } = Report::new(source, examination, &setup);
        let errors: Vec<_> =
            diagnostics.into_iter().filter(|one| one.severity == Severity::Error).collect();
        rows.push(MatrixCell {
            llvm: release.id,
            sm: own.sm.unwrap_or(target.sm),
            ptx: target.ptx,
            ptx_version: setup.cell.map(|cell| cell.ptx),
            standing: if errors.is_empty() { MatrixOutcome::Lowers } else { MatrixOutcome::Fails },
            errors: errors.len(),
            denied: !is_faulty && !errors.is_empty(),
            reasons: errors.first().map(|first| first.message.clone()).into_iter().collect(),
            line: errors.first().and_then(|first| first.line),
            lowest,
        });
    }
    let baseline = (0..rows.len())
        .filter(|&at| rows[at].standing == MatrixOutcome::Lowers)
        .max_by_key(|&at| (rows[at].llvm == chosen.id, rows[at].llvm.shipped()));
    if let Some(baseline) = baseline {
        let cells = rows.iter_mut().zip(&instructions);
        for (cell, own) in cells.filter(|(cell, _)| cell.standing == MatrixOutcome::Lowers) {
            cell.reasons = differences(own, &instructions[baseline]);
            if !cell.reasons.is_empty() {
                cell.standing = MatrixOutcome::Differs;
            }
        }
    }
    let lowest = baseline
        .and_then(|at| rows[at].lowest)
        .or_else(|| rows.iter().rev().find_map(|one| one.lowest));
    Ok(Matrix { baseline: baseline.map(|at| rows[at].llvm), lowest, releases: rows })
}
