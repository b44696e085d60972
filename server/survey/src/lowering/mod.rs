//! The lowering stage: on which targets each variant of each intrinsic lowers, and to what.

mod immediates;
mod overloads;
mod probes;
mod record;
mod support;
mod variants;

pub use immediates::{OPENING_VALUES, ladder, set_opening};
pub use overloads::{base_call, product};
pub use probes::{Probe, Probes, Role, Want, intern};

pub use support::midpoints;
pub use variants::{call_for, simplest_call};

use crate::{Result, prober::Prober};
use ptx_explorer_measured::{Intrinsic, Lowering, Targets};
use rayon::prelude::*;
use support::Search;

/// Keeps the patterns of support that it has seen, as guesses for later intrinsics.
pub struct LoweringStage<'a> {
    prober: &'a Prober,
    targets: &'a Targets,
    search: Search<'a>,
}

/// The intrinsic as if its `i32` operands were immediates, if that changes any. A call that lowers
/// nowhere may only lack a constant that TableGen does not ask for, as `bar.sync` does.
fn with_constants(intrinsic: &Intrinsic) -> Option<Intrinsic> {
    let mut retry = intrinsic.clone();
    for (position, _) in
        intrinsic.signature.operands.iter().enumerate().filter(|(_, ty)| *ty == "i32")
    {
        retry.signature.immediates.entry(position).or_default();
    }
    (retry != *intrinsic).then_some(retry)
}

impl<'a> LoweringStage<'a> {
    pub fn new(prober: &'a Prober, targets: &'a Targets) -> Self {
        Self { prober, targets, search: Search::new(targets) }
    }

    pub fn measure(&mut self, intrinsics: &[Intrinsic]) -> Result<Vec<Lowering>> {
        let mut records = self.measure_as_declared(intrinsics)?;
        for (record, intrinsic) in records.iter_mut().zip(intrinsics) {
            if let Some(retry) = with_constants(intrinsic).filter(|_| record.supports.is_empty()) {
                let retried = self.measure_as_declared(&[retry])?.pop();
                if let Some(retried) = retried.filter(|retried| !retried.supports.is_empty()) {
                    *record = retried;
                }
            }
        }
        Ok(records)
    }

    fn measure_as_declared(&mut self, intrinsics: &[Intrinsic]) -> Result<Vec<Lowering>> {
        let classify = |intrinsic: &Intrinsic| {
            immediates::classify(self.prober, self.targets, &intrinsic.signature)
        };
        let immediates: Vec<_> = intrinsics.par_iter().map(classify).collect::<Result<_>>()?;
        let mut probes = Probes::new(self.prober);
        for (owner, (intrinsic, immediates)) in intrinsics.iter().zip(&immediates).enumerate() {
            variants::add_probes(
                &mut probes.all,
                owner,
                &intrinsic.signature,
                immediates,
                self.targets,
            )?;
        }
        self.search.run(&mut probes)?;
        let owned = probes.all.chunk_by(|a, b| a.owner == b.owner);
        Ok(owned
            .zip(&immediates)
            .map(|(probes, immediates)| record::lowering(probes, immediates, self.targets))
            .collect())
    }
}
