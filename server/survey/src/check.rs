//! Measures a sample again, and holds it against a registry.

use crate::{Progress, Result, Tools, checkpoints::Checkpoints, operations, stages::measure};
use ptx_explorer_measured::{Intrinsic, Operation, Release, Stage, StageWriter};
use serde::Serialize;
use std::collections::BTreeSet;

/// For so many intrinsics in a sample, there is one construct.
const INTRINSICS_TO_A_CONSTRUCT: usize = 20;
/// And for so many, one operation of plain IR.
const INTRINSICS_TO_AN_OPERATION: usize = 5;

/// Lines of one stage's file that only one side has.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Difference {
    pub stage: Stage,
    pub recorded: Vec<String>,
    pub measured: Vec<String>,
}

/// The headers may differ in the version of LLVM alone.
fn difference(recorded: &Release, measured: &Release, stage: Stage) -> Option<Difference> {
    let lines = |release: &Release| {
        let text = StageWriter(release, stage).text();
        text.lines().map(str::to_owned).collect::<BTreeSet<_>>()
    };
    let renamed = Release {
        id: recorded.id,
        borrowed: recorded.borrowed,
        version: recorded.version.clone(),
        ..measured.clone()
    };
    let (recorded, measured) = (lines(recorded), lines(&renamed));
    (recorded != measured).then(|| Difference {
        stage,
        recorded: recorded.difference(&measured).cloned().collect(),
        measured: measured.difference(&recorded).cloned().collect(),
    })
}

fn sampled(release: &Release, size: usize, seed: u64) -> BTreeSet<String> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut of = |all: &[Intrinsic], size: usize| {
        rng.choose_multiple(all.iter().map(|one| one.name().to_owned()), size.min(all.len()))
    };
    let intrinsics = of(release.nvvm(), size);
    let constructs = of(release.constructs(), size.div_ceil(INTRINSICS_TO_A_CONSTRUCT));
    intrinsics.into_iter().chain(constructs).collect()
}

/// Measures those of `stages` that `recorded` has. The slow ones are measured for `sample`
/// intrinsics that `seed` picks. Where signatures are not measured, the recorded ones stand in.
pub fn check(
    tools: &Tools,
    mut recorded: Release,
    stages: &[Stage],
    (sample, seed): (usize, u64),
    progress: Progress<'_>,
) -> Result<Vec<Difference>> {
    let mut measured = tools.empty_release();
    if !stages.contains(&Stage::Signatures) {
        let bare = |one: &Intrinsic| Intrinsic {
            signature: one.signature.clone(),
            ..Intrinsic::default()
        };
        measured.intrinsics = recorded.nvvm().iter().map(bare).collect();
    }
    let is_slow =
        |stage: &Stage| stage.builds_on(Stage::Lowering) || *stage == Stage::ConstructLowering;
    let is_whole = sample >= recorded.nvvm().len();
    let is_due = |&stage: &Stage| recorded.has(stage) && (is_whole || stage != Stage::Operations);
    let (slow, quick): (Vec<_>, Vec<_>) = stages.iter().copied().filter(is_due).partition(is_slow);
    let mut differences = Vec::new();
    for &stage in &quick {
        measure(tools, &mut measured, stage, &Checkpoints(None), progress)?;
        differences.extend(difference(&recorded, &measured, stage));
    }
    let names = sampled(&measured, sample, seed);
    for release in [&mut recorded, &mut measured] {
        release.intrinsics.retain(|intrinsic| names.contains(intrinsic.name()));
    }
    for &stage in &slow {
        measure(tools, &mut measured, stage, &Checkpoints(None), progress)?;
        differences.extend(difference(&recorded, &measured, stage));
    }
    if !is_whole && stages.contains(&Stage::Operations) && recorded.has(Stage::Operations) {
        progress(Stage::Operations, 0, sample);
        let count = sample.div_ceil(INTRINSICS_TO_AN_OPERATION);
        let picked =
            fastrand::Rng::with_seed(seed).choose_multiple(operations::definitions()?, count);
        recorded.operations.retain(|one| picked.iter().any(|picked| picked.name == one.name));
        *measured.operations = operations::measure(tools, &measured, &picked)?;
        for operation in recorded.operations.iter_mut().chain(measured.operations.iter_mut()) {
            drop_unsteady_forms(operation);
        }
        differences.extend(difference(&recorded, &measured, Stage::Operations));
    }
    Ok(differences)
}

/// LLVM fails on a constant of `x86_fp80` in another way from run to run, so a sample compares that
/// type in registers alone.
fn drop_unsteady_forms(Operation { types, faults, forms, .. }: &mut Operation) {
    for row in forms.values_mut() {
        for at in (0..types.len()).filter(|&at| types[at].contains("f80")) {
            row[at].clone_from(&faults[at]);
        }
    }
    forms.retain(|_, row| row != faults);
}
