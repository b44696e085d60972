//! Measures a sample again, and holds it against the registry.

use crate::{
    Progress, Result, Tools,
    stages::{Checkpoints, measure},
};
use ptx_explorer_registry::{Release, Stage, StageWriter};
use serde::Serialize;
use std::collections::BTreeSet;

/// Lines of one stage's file that only one side has.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Difference {
    pub stage: Stage,
    pub recorded: Vec<String>,
    pub measured: Vec<String>,
}

fn difference(recorded: &Release, measured: &Release, stage: Stage) -> Option<Difference> {
    let lines = |release| {
        StageWriter(release, stage).text().lines().map(str::to_owned).collect::<BTreeSet<_>>()
    };
    let (recorded, measured) = (lines(recorded), lines(measured));
    (recorded != measured).then(|| Difference {
        stage,
        recorded: recorded.difference(&measured).cloned().collect(),
        measured: measured.difference(&recorded).cloned().collect(),
    })
}

/// Targets and signatures are measured whole; the rest for `sample` intrinsics that `seed` picks.
pub fn check(
    tools: &Tools,
    mut recorded: Release,
    sample: usize,
    seed: u64,
    progress: Progress<'_>,
) -> Result<Vec<Difference>> {
    let mut measured = Release { version: tools.version.clone(), ..Release::default() };
    let mut differences = Vec::new();
    for stage in Stage::ALL {
        if stage == Stage::Lowering {
            let names = measured.intrinsics.iter().map(|intrinsic| intrinsic.name().to_owned());
            let sample = sample.min(measured.intrinsics.len());
            let names: BTreeSet<String> =
                fastrand::Rng::with_seed(seed).choose_multiple(names, sample).into_iter().collect();
            for release in [&mut recorded, &mut measured] {
                release.intrinsics.retain(|intrinsic| names.contains(intrinsic.name()));
            }
        }
        measure(tools, &mut measured, stage, &Checkpoints(None), progress)?;
        differences.extend(difference(&recorded, &measured, stage));
    }
    Ok(differences)
}
