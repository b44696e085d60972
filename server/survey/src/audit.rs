//! Asks the registry random questions, and puts each to a fresh LLVM and to ptxas. This tests all
//! that the survey infers: shared patterns, values between samples, batches and reused workers.

use crate::{Error, Result, Tools, prober::Prober, remedies::try_remedies};
use fastrand::Rng;
use ptx_explorer_catalog::{
    answer::{self, Agreement, Pick, Question},
    target::{PtxChoice, Target},
};
use ptx_explorer_measured::{CRASHES, Intrinsic, Numbers, Release, Stage};
use ptx_explorer_toolchain::{AfterAbort, Depth, Job, Ptxas};
use rayon::prelude::*;
use serde::Serialize;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Audit {
    pub picks: usize,
    /// How many of them LLVM lowered.
    pub lowered: usize,
    /// How many of them ptxas compiled or rejected.
    pub assembled: usize,
    /// How many remedies of overlays were put to the optimizer.
    pub remedies: usize,
    /// Each with the arguments of `show` that reproduce it.
    pub disagreements: Vec<String>,
}

/// Small values are the usual ones, but any member can come up.
fn number(rng: &mut Rng, numbers: &Numbers) -> Option<i64> {
    let &(low, high) = rng.choice(&numbers.0)?;
    let scale = rng.u32(0..64);
    Some((rng.i64(..) >> scale).clamp(low, high))
}

/// One pick in four is a construct, for so many of the variants are theirs. Half of the targets
/// are ones on which the variant lowers, and half are any at all.
pub fn random_pick<'a>(
    rng: &mut Rng,
    release: &'a Release,
) -> Option<(&'a Intrinsic, Target, Pick)> {
    let construct = rng.choice(release.constructs()).filter(|_| rng.u8(..4) == 0);
    let intrinsic = construct.or_else(|| rng.choice(release.nvvm()))?;
    let lowering = &intrinsic.lowering;
    let variant = rng.choice(&lowering.variants)?;

    let holes: Vec<_> = lowering
        .holes
        .iter()
        .filter_map(|hole| Some((hole.operand, number(rng, &hole.lowers)?)))
        .collect();
    let values = lowering.chosen(&variant.key).chain(holes);
    let pick = Pick {
        args: values.map(|(position, value)| (position.to_string(), value.to_string())).collect(),
        overloads: variant.key.types.clone(),
        short_ptr: variant.key.short || rng.u8(..8) == 0,
    };
    let lowers: Vec<_> =
        release.targets.cells().filter(|&cell| lowering.form(variant, cell).is_some()).collect();
    if let Some(cell) = rng.choice(lowers).filter(|_| rng.bool()) {
        return Some((intrinsic, Target::at(release, cell), pick));
    }
    let support = rng.choice(&release.targets.sms)?;
    let ptx = match rng.u8(..10) {
        0 => PtxChoice::Default,
        1 => PtxChoice::Version(*rng.choice(&release.targets.versions)?),
        _ => PtxChoice::Version(*rng.choice(&support.takes)?),
    };
    Some((intrinsic, Target::resolve(release, Some(support.sm), Some(ptx)).ok()?, pick))
}

fn show_arguments(name: &str, target: Target, pick: &Pick) -> String {
    let mut text = format!("{name} --llvm {} --sm {} --ptx {}", target.llvm, target.sm, target.ptx);
    text.extend(pick.args.iter().map(|(key, value)| format!(" --arg {key}={value}")));
    text.extend(pick.overloads.iter().map(|ty| format!(" --overload {ty}")));
    text + if pick.short_ptr { " --short-ptr" } else { "" }
}

fn audit_one(prober: &Prober, ptxas: &Ptxas, release: &Release, mut rng: Rng) -> Result<Audit> {
    let (intrinsic, target, pick) = random_pick(&mut rng, release)
        .ok_or_else(|| Error::Unexpected("the registry has an intrinsic with no variant".into()))?;
    let question = Question::new(release, intrinsic, target, &pick)?;
    let answer = question.answer();
    let job = Job::lower(answer.ir.clone(), target.sm, target.ptx.version(), answer.in_memory);
    let real = prober.run(&job, pick.short_ptr)?.output;
    let mut fault = match question.compare(real.as_deref()) {
        Agreement::Agrees => None,
        // It survives such a module on some runs.
        _ if answer.in_memory && answer.reason.iter().any(|why| why.ends_with(CRASHES)) => None,
        Agreement::Differs(_) if real.is_none() => Some("LLVM refuses it".to_owned()),
        Agreement::Differs(lines) | Agreement::NotExact(lines) => Some(format!(
            "the registry has {:?} {:?}; LLVM gives {lines:?}",
            answer.status, answer.expected
        )),
    };
    let judged = real.as_ref().filter(|_| answer.ptxas != answer::Ptxas::Unknown);
    if let Some(ptx) = judged {
        let errors = ptxas.errors(ptx, target.sm, Depth::Object)?;
        if errors.is_empty() != (answer.ptxas == answer::Ptxas::Accepts) {
            fault.get_or_insert(format!(
                "the registry has {:?}; ptxas gives {errors:?}",
                answer.ptxas
            ));
        }
    }
    Ok(Audit {
        picks: 1,
        remedies: 0,
        lowered: real.is_some().into(),
        assembled: judged.is_some().into(),
        disagreements: fault
            .into_iter()
            .map(|fault| format!("{}: {fault}", show_arguments(intrinsic.name(), target, &pick)))
            .collect(),
    })
}

pub fn audit(tools: &Tools, release: &Release, picks: usize, seed: u64) -> Result<Audit> {
    let ptxas = tools.ptxas_for(Stage::Ptxas)?;
    let prober = Prober::new(tools, AfterAbort::AlwaysFresh);
    let mut rng = Rng::with_seed(seed);
    let rngs: Vec<Rng> = (0..picks).map(|_| rng.fork()).collect();
    let each: Vec<Audit> = rngs
        .into_par_iter()
        .map(|rng| audit_one(&prober, &ptxas, release, rng))
        .collect::<Result<_>>()?;
    let remedies =
        if tools.engine.optimises() { try_remedies(tools, release)? } else { Vec::new() };
    Ok(Audit {
        picks,
        lowered: each.iter().map(|one| one.lowered).sum(),
        assembled: each.iter().map(|one| one.assembled).sum(),
        remedies: remedies.len(),
        disagreements: each
            .into_iter()
            .flat_map(|one| one.disagreements)
            .chain(remedies.into_iter().flatten())
            .collect(),
    })
}
