//! Measures one stage into a release that holds those that it builds on.

use crate::{
    Error, Progress, Result, Tools, assembly::AssemblyStage, checkpoints::Checkpoints, constructs,
    features, lowering::LoweringStage, operations, optimizer::Optimizer, prober::Prober,
    signatures, targets, upgrades::UpgradeStage,
};
use ptx_explorer_measured::{Intrinsic, Release, Stage};
use ptx_explorer_toolchain::AfterAbort;

/// A release with its first stage alone.
pub fn measure_targets(tools: &Tools) -> Result<Release> {
    let mut release = tools.empty_release();
    measure(tools, &mut release, Stage::Targets, &Checkpoints(None), &|_, _, _| {})?;
    Ok(release)
}

pub fn optimizer<'a>(prober: &'a Prober, release: &Release) -> Result<Optimizer<'a>> {
    let cell = release.targets.cells().next_back();
    Ok(Optimizer {
        prober,
        cell: cell.ok_or_else(|| Error::Unexpected("there is no target".into()))?,
    })
}

pub fn measure(
    tools: &Tools,
    release: &mut Release,
    stage: Stage,
    checkpoints: &Checkpoints,
    progress: Progress<'_>,
) -> Result<()> {
    // The old calls and the features are few, and LLVM is not meant to meet them.
    let after_abort = match stage {
        Stage::Upgrades | Stage::Replacements => AfterAbort::AlwaysFresh,
        Stage::Features => AfterAbort::Replace,
        _ => AfterAbort::Continue,
    };
    let prober = Prober::new(tools, after_abort);
    let (mut intrinsics, mut others) = (release.nvvm().to_vec(), release.constructs().to_vec());
    let total = if stage == Stage::ConstructLowering { others.len() } else { intrinsics.len() };
    let report = |done| progress(stage, done, total);
    report(0);
    match stage {
        Stage::Targets => release.targets = targets::measure(&prober)?,
        Stage::Signatures => {
            intrinsics =
                signatures::measure(tools, &prober)?.into_iter().map(Intrinsic::from).collect();
        }
        Stage::Lowering => {
            let mut stage = LoweringStage::new(&prober, &release.targets);
            let records =
                checkpoints.in_chunks(&intrinsics, report, |chunk| stage.measure(chunk))?;
            intrinsics.iter_mut().zip(records).for_each(|(one, record)| *one.lowering = record);
        }
        Stage::Ptxas => {
            release.assembler = None;
            let stage = AssemblyStage::new(tools, &prober, release)?;
            let records =
                checkpoints.in_chunks(&intrinsics, report, |chunk| stage.measure(chunk))?;
            intrinsics.iter_mut().zip(records).for_each(|(one, record)| *one.assembly = record);
            release.assembler = Some(stage.assembler);
        }
        Stage::Optimizer => {
            *release.contracts = optimizer(&prober, release)?.measure(&intrinsics)?
        }
        Stage::Constructs => others = constructs::signatures(&prober)?,
        Stage::ConstructLowering => {
            let (stage, mut done) = (AssemblyStage::new(tools, &prober, release)?, 0);
            others = constructs::measure(&prober, &release.targets, &others, |mut group| {
                let records = stage.measure(&group)?;
                group.iter_mut().zip(records).for_each(|(one, record)| *one.assembly = record);
                done += group.len();
                report(done);
                Ok(group)
            })?;
        }
        Stage::Upgrades => {
            *release.upgrades =
                UpgradeStage::new(&prober, release).upgrades(release, &tools.shipped)?;
        }
        Stage::Replacements => {
            let stage = UpgradeStage::new(&prober, release);
            *release.replacements = stage.replacements(release, &tools.shipped)?;
        }
        Stage::Features => *release.features = features::measure(tools, &prober, release)?,
        Stage::Operations => {
            *release.operations = operations::measure(tools, release, &operations::definitions()?)?;
        }
        Stage::Instructions => {}
    }
    *release.intrinsics = [intrinsics, others].concat();
    release.sort();
    release.stages.push(stage);
    release.stages.sort();
    Ok(())
}
