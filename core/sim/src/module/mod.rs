//! Turns a PTX module and a launch into a [`Program`].
//!
//! Only what the kernel can reach is read past its heading. What ptxas would refuse there is a
//! fault before anything runs. An instruction that the simulator does not know becomes an operation
//! that ends the run, so that it matters only if a thread comes to it.

mod body;
mod calls;
mod contents;
mod control;
mod driver;
mod frame;
mod link;
mod parameters;
mod source;
mod validity;
mod values;

use crate::{
    Job,
    code::CodeBuilder,
    program::Program,
    stop::{Result, Stop},
};
use contents::Contents;
use link::Linked;
use ptx_explorer_ptx::Module;
use ptx_explorer_source::Code;
use source::Source;

/// Earlier ones have no calls, no generic addresses, and other rules for floats.
const OLDEST_SM: u16 = 20;

pub fn program(job: &Job<'_>) -> Result<Program> {
    let (source, module) = (Source::new(job.ir), Module::parse(job.ir));
    let contents = Contents::read(&source, &module)?;
    if job.target.sm.number < OLDEST_SM {
        return Err(Stop::unsupported(format!(
            "{}, or any target before sm_{OLDEST_SM}",
            job.target.sm
        )));
    }
    let entry = job.launch.entry(&module, Some(job.target.sm));
    let entry = entry.map_err(|error| Stop::fault(Code::Launch, error.0))?;
    let (linked, image) = Linked::new(job, &source, &contents, &entry)?;
    let (mut code, cell) = (CodeBuilder::default(), job.target.cell());
    let routines = linked.functions.iter();
    let routines = routines.map(|function| body::routine(&mut code, &linked, cell, function));
    let routines = routines.collect::<Result<_>>()?;
    Ok(code.finish(routines, image, entry.geometry, module.source_map(job.ir), job))
}
