//! Which values of a numeric immediate ptxas takes. LLVM lowers many that it does not.

use super::{
    AssemblyStage,
    batch::{judge, units},
};
use crate::{
    Result,
    lowering::{ladder, simplest_call},
};
use ptx_explorer_measured::{Hole, HoleVerdicts, Intrinsic, Numbers};
use ptx_explorer_toolchain::Depth;
use std::collections::BTreeMap;

impl AssemblyStage<'_> {
    /// Sweeps the hole in the first variant that lowers. `None` where ptxas takes no value: the
    /// fault then lies elsewhere, and the variant's own verdict tells it.
    pub(super) fn hole_verdicts(
        &self,
        intrinsic: &Intrinsic,
        hole: &Hole,
    ) -> Result<Option<HoleVerdicts>> {
        let lowering = &intrinsic.lowering;
        let foothold = lowering.variants.iter().find_map(|variant| {
            let lowers = |&cell: &_| {
                self.assembler.judges.contains(cell) && lowering.form(variant, cell).is_some()
            };
            Some((variant, self.targets.cells().rfind(lowers)?))
        });
        let Some((variant, cell)) = foothold else { return Ok(None) };
        let base = simplest_call(intrinsic, &variant.key)?;
        let ends = hole.lowers.0.iter().flat_map(|&(low, high)| [low, high]);
        let values = ladder(&base.operands[hole.operand].0)
            .into_iter()
            .chain(ends)
            .filter(|&value| hole.lowers.contains(value));
        let calls = values.map(|value| {
            let mut call = base.clone();
            call.set_immediate(hole.operand, value);
            (value, call)
        });
        let calls: BTreeMap<_, _> = calls.collect();
        let lowered = units(
            self.prober,
            &calls.values().enumerate().collect::<Vec<_>>(),
            cell,
            variant.key.short,
        )?;
        let (values, lowered): (Vec<i64>, Vec<_>) = calls
            .keys()
            .zip(&lowered)
            .filter_map(|(value, unit)| Some((*value, unit.as_ref()?)))
            .unzip();
        let verdicts: BTreeMap<_, _> = values
            .iter()
            .copied()
            .zip(judge(&self.ptxas, &lowered, cell, Depth::Program)?)
            .collect();
        let accepts = Numbers::spanning(&values, |value| verdicts[&value].is_none());
        let rejected = verdicts.iter().filter(|(_, verdict)| verdict.is_some());
        let reason = rejected
            .min_by_key(|(value, _)| (**value < 0, value.unsigned_abs()))
            .and_then(|(_, objection)| Some(objection.as_ref()?.reason.clone()));
        let rejects = Numbers::spanning(&values, |value| verdicts[&value].is_some());
        Ok((!accepts.is_empty()).then_some(HoleVerdicts {
            operand: hole.operand,
            accepts,
            rejects,
            reason,
        }))
    }
}
