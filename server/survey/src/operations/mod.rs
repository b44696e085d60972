//! The operations stage: plain IR by operation, by type and by the kind of its operands.
//!
//! One function first holds an operation on registers and on an ordinary constant. Only where that
//! fails somewhere is each form of the operands tried by itself.

mod definitions;
mod grid;
mod probe;
mod trial;
mod types;

pub use definitions::{Definition, definitions, split_operand};

use crate::{Result, Tools, assembly::AssemblyStage, prober::Prober};
use grid::Grid;
use probe::Probe;
use ptx_explorer_catalog::operands::{Source, form_name, forms};
use ptx_explorer_measured::{Faults, Operation, Release};
use ptx_explorer_toolchain::{AfterAbort, Job};
use std::{collections::BTreeMap, time::Duration};
use trial::Trial;

/// A division of vectors of wide integers takes a tenth of this.
const JOB_TIME: Duration = Duration::from_secs(2);

/// LLVM gives attributes to the declaration of an intrinsic that it has, and to no other.
fn is_known(prober: &Prober, definition: &Definition) -> Result<bool> {
    let declaration = definition.types.first().and_then(|types| definition.declaration(types));
    let Some(ir) = declaration else { return Ok(true) };
    let printed = prober.run(&Job::Print { ir }, false)?.output;
    Ok(printed.is_some_and(|text| text.contains("attributes #0")))
}

/// Registers, and then each operand in turn as an ordinary constant.
fn usual_forms(count: usize) -> Vec<Vec<Source>> {
    let is_usual = |form: &Vec<Source>| {
        let others = form.iter().filter(|&&source| source != Source::Register);
        others.eq(&[Source::Constant])
    };
    let mut usual = vec![vec![Source::Register; count]];
    usual.extend(forms(count).into_iter().filter(is_usual));
    usual
}

/// Sorted by name. `definitions` may be any part of all.
pub fn measure(
    tools: &Tools,
    release: &Release,
    definitions: &[Definition],
) -> Result<Vec<Operation>> {
    let prober = Prober::new(tools, AfterAbort::Continue).with_job_time(JOB_TIME);
    let fresh = Prober::new(tools, AfterAbort::AlwaysFresh).with_job_time(JOB_TIME);
    let assembly = AssemblyStage::new(tools, &prober, release)?;
    let trial = Trial { prober: &prober, fresh: &fresh, ptxas: &assembly.ptxas };
    let mut grid = Grid::new(trial, &release.targets, &assembly.assembler.judges);
    let mut known = Vec::new();
    for definition in definitions {
        known.extend(is_known(&prober, definition)?.then_some(definition));
    }
    known.sort_by_key(|definition| &definition.name);

    let mut probes = Vec::new();
    for definition in &known {
        let forms = usual_forms(definition.constants().len());
        for types in &definition.types {
            probes.push(Probe::new(probes.len(), definition, types, &forms));
        }
    }
    let mut faults = grid.faults(&probes)?.into_iter();
    let record = |definition: &&Definition| Operation {
        name: definition.name.clone(),
        types: definition.types.iter().map(|types| types::mangled(types).join(".")).collect(),
        operands: definition.constants(),
        faults: faults.by_ref().take(definition.types.len()).collect(),
        forms: BTreeMap::new(),
    };
    let mut operations: Vec<Operation> = known.iter().map(record).collect();
    tell_forms_apart(&mut grid, &known, &mut operations)?;
    Ok(operations)
}

/// Tries each form by itself, for the types on which the usual forms together do not work.
fn tell_forms_apart(
    grid: &mut Grid<'_>,
    definitions: &[&Definition],
    operations: &mut [Operation],
) -> Result<()> {
    let fails = |faults: &Option<Faults>| faults.as_ref().is_none_or(|faults| !faults.is_empty());
    let (mut probes, mut places) = (Vec::new(), Vec::new());
    for (owner, (definition, operation)) in definitions.iter().zip(&mut *operations).enumerate() {
        let count = operation.operands.len();
        let registers = (count > 0).then(|| vec![Source::Register; count]);
        for form in registers.into_iter().chain(forms(count)) {
            operation.forms.insert(form_name(&form), operation.faults.clone());
            for (at, types) in definition.types.iter().enumerate() {
                if fails(&operation.faults[at]) {
                    let form = std::slice::from_ref(&form);
                    probes.push(Probe::new(probes.len(), definition, types, form));
                    places.push((owner, form_name(&form[0]), at));
                }
            }
        }
    }
    for ((owner, form, at), faults) in places.into_iter().zip(grid.faults(&probes)?) {
        operations[owner].forms.entry(form).and_modify(|row| row[at] = faults);
    }
    for Operation { operands, faults, forms, .. } in operations {
        if let Some(row) = forms.remove(&form_name(&vec![Source::Register; operands.len()])) {
            *faults = row;
        }
        forms.retain(|_, row| row != faults);
    }
    Ok(())
}
