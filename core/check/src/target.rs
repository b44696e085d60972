//! Whether a release takes a target, and what the registry cannot say of it.

use crate::{
    Releases,
    finding::Finding,
    settings::Settings,
    setup::{Examination, Setup},
};
use ptx_explorer_catalog::target::{DEFAULT_SM, PtxChoice, Target, TargetError, default_ptx};
use ptx_explorer_measured::{Cell, Release, Stage};
use ptx_explorer_source::Code;

fn unknown(error: &TargetError, releases: &Releases<'_>) -> Option<Finding> {
    let (llvm, what, those, known) = match error {
        TargetError::UnknownSm { llvm, sm, known } => {
            (llvm, sm.to_string(), releases.those(|other| other.targets.sm(*sm).is_some()), known)
        }
        TargetError::UnknownPtx { llvm, ptx, known } => {
            let those = releases.those(|other| other.targets.versions.contains(ptx));
            (llvm, format!("PTX {ptx}"), those, known)
        }
        TargetError::NoTargets(_) => return None,
    };
    let those = those.map_or("no release knows it".into(), |those| format!("it is in {those}"));
    let message = format!("LLVM {llvm} does not know {what}; {those}");
    Some(Finding::error(Code::UnknownTarget, message).help(format!("LLVM {llvm} knows {known}.")))
}

/// What the registry cannot say of this release or this target.
fn blind_spots(release: &Release, cell: Option<Cell>) -> Option<Finding> {
    let llvm = release.id;
    let message = match (&release.assembler, cell) {
        _ if release.borrowed => {
            format!("LLVM {llvm} has no registry: it is judged as {} is", release.version)
        }
        _ if !release.has(Stage::Features) => {
            format!("the survey of LLVM {llvm} is incomplete: some faults go unseen")
        }
        _ if release.operations.is_empty() => {
            format!(
                "the survey of LLVM {llvm} has no operations: plain IR is judged as on the nearest release"
            )
        }
        (Some(assembler), Some(cell)) if !assembler.judges.contains(cell) => format!(
            "ptxas {} does not know {} with PTX {}, so only LLVM's faults are reported",
            assembler.version, cell.sm, cell.ptx
        ),
        _ => return None,
    };
    Some(Finding::note(Code::NotMeasured, message))
}

pub fn resolve<'s, 'r>(
    release: &'r Release,
    settings: Settings,
    releases: &'s Releases<'r>,
    examine: fn(&str, &Setup<'_, '_>) -> Examination,
) -> Result<(Setup<'s, 'r>, Vec<Finding>), TargetError> {
    let mut findings = Vec::new();
    let (target, cell) = match Target::resolve(release, settings.sm, settings.ptx) {
        Ok(target) => (target, target.cell()),
        Err(error) => {
            findings.push(unknown(&error, releases).ok_or(error)?);
            let usual = default_ptx(release).map_or(PtxChoice::Default, PtxChoice::Version);
            let (sm, ptx) = (settings.sm.unwrap_or(DEFAULT_SM), settings.ptx.unwrap_or(usual));
            (Target::nearest(release, sm, ptx)?, None)
        }
    };
    if let Some(caveat) = target.caveat(release).filter(|_| findings.is_empty()) {
        let new = if cell.is_some() { Finding::warning } else { Finding::error };
        let oldest = release.targets.sm(target.sm).and_then(|support| support.cells().next());
        let finding = new(Code::TargetPair, caveat.trim_end_matches('.').to_owned());
        findings.push(Finding { target: oldest.map(|cell| Target::at(release, cell)), ..finding });
    }
    findings.extend(blind_spots(release, cell));
    let Settings { short_ptr, in_memory, .. } = settings;
    let setup = Setup {
        releases,
        release,
        target,
        cell,
        short_ptr,
        in_memory,
        is_fragment: false,
        is_trial: false,
        examine,
    };
    Ok((setup, findings))
}
