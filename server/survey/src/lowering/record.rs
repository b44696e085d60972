//! Turns an intrinsic's settled probes into its registry record.

use super::{
    immediates::{Immediates, punch},
    probes::{Probe, intern},
};
use ptx_explorer_measured::{Cell, Cells, Form, Lowering, Targets, Variant};

/// The form of the nearest version below that was measured.
fn form_at(probe: &Probe<'_>, cell: Cell) -> Option<usize> {
    probe.support.as_ref()?.contains(&cell).then_some(())?;
    probe.outcomes.range(..=cell).next_back()?.1.as_ref().ok().copied()
}

pub fn lowering(probes: &[Probe<'_>], immediates: &Immediates, targets: &Targets) -> Lowering {
    let mut lowering = Lowering {
        name: probes[0].call.signature.name.clone(),
        choices: immediates.choices.clone(),
        holes: immediates.holes.iter().map(|(hole, _)| hole.clone()).collect(),
        ..Lowering::default()
    };
    for probe in probes {
        // In the order of the targets, not of their discovery.
        let mut order = Vec::new();
        for &form in probe.outcomes.values().flatten() {
            intern(&mut order, form);
        }
        let forms = order.into_iter().map(|index| {
            let form = &probe.forms[index];
            let holes = immediates.holes.iter();
            Form {
                on: intern(
                    &mut lowering.supports,
                    Cells::new(targets, |cell| form_at(probe, cell) == Some(index)),
                ),
                regs: intern(&mut lowering.registers, form.registers.clone()),
                ptx: holes.fold(form.template.clone(), |ptx, (hole, marker)| {
                    punch(&ptx, hole.operand, &hole.spelling.spell(*marker))
                }),
                result_is: form.result_is.clone(),
            }
        });
        let forms: Vec<Form> = forms.collect();
        let newest_reason =
            probe.outcomes.values().next_back().and_then(|outcome| outcome.clone().err());
        let refusal = newest_reason.filter(|_| forms.is_empty());
        lowering.variants.push(Variant { key: probe.key.clone(), forms, refusal });
    }
    lowering
}
