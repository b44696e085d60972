//! The two stages for constructs: their definitions, and what each variant becomes.

mod classes;
mod definitions;

use crate::{
    Result,
    lowering::{Probe, Probes, Role, call_for, intern},
    prober::Prober,
};
use classes::{Class, classes, provoke_crashes};
use definitions::{Definition, definitions};
use ptx_explorer_measured::{
    CRASHES, Cells, Choice, Form, Intrinsic, Lowering, Targets, Variant, VariantKey,
};
use std::collections::BTreeMap;

pub fn signatures(prober: &Prober) -> Result<Vec<Intrinsic>> {
    let construct = |Definition { signature, .. }| Intrinsic::from(signature);
    Ok(definitions(prober)?.into_iter().map(construct).collect())
}

fn record(
    probes: &[Probe<'_>],
    choices: Vec<Choice>,
    classes: &[Class],
    targets: &Targets,
) -> Lowering {
    let name = probes[0].call.signature.name.clone();
    let mut lowering = Lowering { name, choices, ..Lowering::default() };
    let mut supports: Vec<Vec<usize>> = Vec::new();
    for probe in probes {
        // One crash stands for all targets: see `provoke_crashes`.
        let crash = probe
            .outcomes
            .values()
            .find(|outcome| outcome.as_ref().is_err_and(|why| why == CRASHES));
        let crash = crash.filter(|_| probe.call.is_in_memory());
        let outcome = |class: &Class| crash.unwrap_or(&probe.outcomes[&class[class.len() - 1]]);
        let outcomes: Vec<_> = classes.iter().map(outcome).collect();
        let mut by_form: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (class, outcome) in outcomes.iter().enumerate() {
            outcome.iter().for_each(|&form| by_form.entry(form).or_default().push(class));
        }
        let mut by_form: Vec<_> = by_form.into_iter().collect();
        by_form.sort_by_key(|(_, classes)| classes.last().copied());
        let forms = by_form.into_iter().map(|(form, on)| Form {
            on: intern(&mut supports, on),
            regs: intern(&mut lowering.registers, probe.forms[form].registers.clone()),
            ptx: probe.forms[form].template.clone(),
            result_is: probe.forms[form].result_is.clone(),
        });
        let forms: Vec<Form> = forms.collect();
        let refusal = outcomes.last().and_then(|outcome| outcome.as_ref().err()).cloned();
        let refusal = refusal.filter(|_| forms.is_empty());
        lowering.variants.push(Variant { key: probe.key.clone(), forms, refusal });
    }
    let cells = |on: &Vec<usize>| {
        Cells::new(targets, |cell| on.iter().any(|&at| classes[at].binary_search(&cell).is_ok()))
    };
    Lowering { supports: supports.iter().map(cells).collect(), ..lowering }
}

fn measure_group(
    prober: &Prober,
    targets: &Targets,
    group: &[Definition],
) -> Result<Vec<Intrinsic>> {
    let (mut probes, mut scouts) = (Probes::new(prober), Vec::new());
    let choices: Vec<_> = group.iter().map(|one| one.choices(prober.builds_in_memory())).collect();
    for (owner, (definition, choices)) in group.iter().zip(&choices).enumerate() {
        for (key, is_scout) in definition.keys(choices) {
            let call = call_for(&definition.signature, choices, &key, [].into_iter())?;
            scouts.extend(is_scout.then_some(probes.all.len()));
            let short = call.has_pointer_into(&targets.short_spaces);
            let short = short.then(|| VariantKey { short: true, ..key.clone() });
            let keys = [key].into_iter().chain(short);
            probes
                .all
                .extend(keys.map(|key| Probe::new(owner, key, call.clone(), Role::Principal)));
        }
    }
    let classes = classes(&mut probes, &scouts, targets)?;
    provoke_crashes(&mut probes, targets)?;
    let owned = probes.all.chunk_by(|a, b| a.owner == b.owner).zip(choices);
    let construct = |(probes, choices): (&[Probe<'_>], _)| Intrinsic {
        signature: probes[0].call.signature.clone().into(),
        lowering: record(probes, choices, &classes, targets).into(),
        ..Intrinsic::default()
    };
    Ok(owned.map(construct).collect())
}

/// Measures the groups that `wanted` has a member of, and has `finish` add to each.
pub fn measure(
    prober: &Prober,
    targets: &Targets,
    wanted: &[Intrinsic],
    mut finish: impl FnMut(Vec<Intrinsic>) -> Result<Vec<Intrinsic>>,
) -> Result<Vec<Intrinsic>> {
    let is_wanted = |name: &str| wanted.iter().any(|construct| construct.name() == name);
    let mut all = Vec::new();
    for group in definitions(prober)?.chunk_by(|a, b| a.group == b.group) {
        if group.iter().any(|definition| is_wanted(&definition.signature.name)) {
            let mut measured = measure_group(prober, targets, group)?;
            measured.retain(|construct| is_wanted(construct.name()));
            all.extend(finish(measured)?);
        }
    }
    Ok(all)
}
