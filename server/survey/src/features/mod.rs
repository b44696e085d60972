//! The features stage: which keywords a release reads, which plain IR it lowers, and which
//! intrinsics it has besides NVVM's.

mod nodes;
pub mod probe;
pub mod probes;

use crate::{
    Error, Result, Tools,
    assembly::newest_ptx,
    prober::{Prober, reason},
    signatures,
};
use probe::Probe;
use ptx_explorer_catalog::target::{PtxChoice, Target};
use ptx_explorer_measured::{Cell, Cells, Feature, Release, Stage, Targets};
use ptx_explorer_toolchain::{Depth, Job, Origin, Ptxas, Reply};
use rayon::prelude::*;
use std::{
    collections::{BTreeMap, HashMap},
    sync::{Mutex, PoisonError},
};

const OLDEST_ASKED_SM: u16 = 70;

struct FeatureStage<'a> {
    prober: &'a Prober,
    targets: &'a Targets,
    ptxas: Ptxas,
    usual: Cell,
    rejections: Mutex<HashMap<String, Option<String>>>,
}

impl FeatureStage<'_> {
    fn lower(&self, ir: &str, Cell { sm, ptx }: Cell) -> Result<Reply> {
        self.prober.run(&Job::Lower { ir: ir.to_owned(), sm, ptx: Some(ptx) }, false)
    }

    /// Where the oldest, the default and the newest target agree, so do all. Else each sm is
    /// searched for the first PTX version that lowers. Also gives a reason for a refusal.
    fn support(&self, ir: &str) -> Result<(Cells, Option<String>)> {
        let mut refusal = None;
        let mut lowers = |cell| {
            let reply = self.lower(ir, cell)?;
            refusal = reply.output.is_none().then(|| reason(&reply)).or(refusal.take());
            Ok::<_, Error>(reply.output.is_some())
        };
        let corners =
            [self.targets.cells().next(), self.targets.cells().next_back(), Some(self.usual)];
        let corners = corners.into_iter().flatten().map(&mut lowers).collect::<Result<Vec<_>>>()?;
        if corners.iter().all(|&one| one == corners[0]) {
            return Ok((Cells::new(self.targets, |_| corners[0]), refusal));
        }
        let (mut first, mut before) = (BTreeMap::new(), None);
        for support in &self.targets.sms {
            let (row, mut low) = (support.cells().collect::<Vec<_>>(), 0);
            let mut high = row.len();
            // Most sms go as the one before, which two tries show.
            let expected = row.partition_point(|cell| before.is_none_or(|ptx| cell.ptx < ptx));
            let mut guesses = [Some(expected), expected.checked_sub(1)].into_iter().flatten();
            while low < high {
                let guess = guesses.find(|at| (low..high).contains(at));
                let middle = guess.unwrap_or(low.midpoint(high));
                if lowers(row[middle])? { high = middle } else { low = middle + 1 }
            }
            before = row.get(low).map(|cell| cell.ptx);
            first.extend(before.map(|ptx| (support.sm, ptx)));
        }
        let member = |cell: Cell| first.get(&cell.sm).is_some_and(|&first| first <= cell.ptx);
        Ok((Cells::new(self.targets, member), refusal))
    }

    /// Asks ptxas for each sm before the default one, with the default PTX version.
    fn rejected(&self, ir: &str) -> Result<Cells> {
        let mut rejecting = Vec::new();
        let is_asked = |cell: &Cell| {
            cell.ptx == self.usual.ptx
                && cell.sm < self.usual.sm
                && cell.sm.number >= OLDEST_ASKED_SM
        };
        for cell in self.targets.cells().filter(is_asked) {
            if let Some(ptx) = self.lower(ir, cell)?.output {
                let errors = self.ptxas.errors(&ptx, cell.sm, Depth::Program)?;
                rejecting.extend(errors.first().map(|_| cell.sm));
            }
        }
        // What is older than the oldest that was asked goes as that does.
        let is_rejected = |cell: Cell| {
            rejecting
                .iter()
                .any(|sm| *sm == cell.sm || sm.number == OLDEST_ASKED_SM && cell.sm < *sm)
        };
        Ok(Cells::new(self.targets, is_rejected))
    }

    /// On the default target. Many probes become the same PTX.
    fn rejection(&self, ptx: &str) -> Result<Option<String>> {
        let known = || self.rejections.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(rejection) = known().get(ptx) {
            return Ok(rejection.clone());
        }
        let errors = self.ptxas.errors(ptx, self.usual.sm, Depth::Program)?;
        let rejection = errors.into_iter().next().map(|error| error.text);
        known().insert(ptx.to_owned(), rejection.clone());
        Ok(rejection)
    }

    fn verify(&self, probe: Probe) -> Result<Feature> {
        let verify = |ir: &String| self.prober.run(&Job::Verify { ir: ir.clone() }, false);
        let mut feature = Feature { name: probe.name, ..Feature::default() };
        if let Some(ir) = probe.modules.first() {
            let reply = verify(ir)?;
            feature.refusal = reply.first_error().map(|_| reason(&reply));
            return Ok(feature);
        }
        let mut taken = Vec::new();
        for column in probe.columns {
            taken.extend(verify(&column.text)?.output.map(|_| column.name));
        }
        feature.takes = Some(taken.join(","));
        Ok(feature)
    }

    fn measure(&self, probe: Probe) -> Result<Feature> {
        if probe.is_verified {
            return self.verify(probe);
        }
        let mut feature = Feature { name: probe.name, unread: true, ..Feature::default() };
        for ir in &probe.modules {
            let reply = self.prober.run(&Job::Print { ir: ir.clone() }, false)?;
            feature.unread &=
                reply.first_error().is_some_and(|error| error.origin == Origin::Parser);
        }
        let Some(ir) = probe.modules.first().filter(|_| probe.is_lowered && !feature.unread) else {
            return Ok(feature);
        };
        let (lowers, refusal) = self.support(ir)?;
        (feature.lowers, feature.refusal) = (Some(lowers), refusal);
        if let Some(ptx) = self.lower(ir, self.usual)?.output {
            feature.rejection = self.rejection(&ptx)?;
            if probe.by_sm && feature.rejection.is_none() {
                feature.rejected = Some(self.rejected(ir)?).filter(|cells| !cells.is_empty());
            }
            if let Some(without) = &probe.without {
                feature.ignored = self.lower(without, self.usual)?.output == Some(ptx);
            }
        }
        Ok(feature)
    }
}

/// Sorted by name.
pub fn measure(tools: &Tools, prober: &Prober, release: &Release) -> Result<Vec<Feature>> {
    let ptxas = tools.ptxas_for(Stage::Features)?;
    // The default PTX version, which the release itself knows only after the ptxas stage.
    let ptx = PtxChoice::Version(newest_ptx(&ptxas, &release.targets)?);
    let usual = Target::resolve(release, None, Some(ptx)).ok().and_then(|target| target.cell());
    let usual = usual.ok_or_else(|| Error::Unexpected("there is no default target".into()))?;
    let stage = FeatureStage {
        prober,
        targets: &release.targets,
        ptxas,
        usual,
        rejections: Mutex::default(),
    };
    let mut features: Vec<Feature> =
        probes::all()?.into_par_iter().map(|probe| stage.measure(probe)).collect::<Result<_>>()?;
    features.extend(signatures::generic(tools)?);
    features.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(features)
}
