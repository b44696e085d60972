//! Turns a module and a launch into a [`Program`].
//!
//! An instruction that the simulator does not know becomes an operation that ends the run, so that
//! it matters only if a thread comes to it.

mod arithmetic;
mod asm;
mod atomics;
mod body;
mod calls;
mod casts;
mod constants;
mod control;
mod float_mode;
mod floats;
mod flow;
mod generic;
mod link;
mod measured;
mod memory;
mod nvvm;
mod rearrange;
mod values;

use crate::{Job, code::CodeBuilder, limits::FRAME_REGISTERS, program::Program, stop::Stop};
use body::Body;
use link::Symbols;
use llvm_ir_parser::{ErrorKind, ParseError, tree::Term};
use ptx_explorer_launch::{Outcome, RunDiagnostic};
use ptx_explorer_source::{Code, Lines};

/// How many of a module's faults are reported.
const SHOWN_ERRORS: usize = 20;

fn of_parser(lines: &Lines<'_>, error: &ParseError) -> RunDiagnostic {
    let (line, column) = lines.position(error.span.start);
    let code = if error.kind == ErrorKind::Syntax { Code::Syntax } else { Code::InvalidIr };
    RunDiagnostic {
        line: Some(line),
        column: Some(column),
        ..RunDiagnostic::error(code, &error.message)
    }
}

pub fn program(job: &Job<'_>) -> Result<Program, (Outcome, Vec<RunDiagnostic>)> {
    let lines = Lines::new(job.ir);
    let (module, mut errors) = llvm_ir_parser::parse(job.ir);
    if errors.is_empty() {
        errors = module.verify();
    }
    if let Some(first) = errors.first() {
        let outcome = if first.kind == ErrorKind::Limit { Outcome::Limit } else { Outcome::Fault };
        return Err((
            outcome,
            errors.iter().take(SHOWN_ERRORS).map(|one| of_parser(&lines, one)).collect(),
        ));
    }
    let refusal = |Stop(cause)| (cause.outcome, vec![cause.finding]);
    let kernel = job
        .launch
        .bind(&module, Some(job.backend()))
        .map_err(|error| refusal(Stop::fault(Code::Launch, error.0)))?;
    if let Some(property) = kernel.refused {
        return Err(refusal(measured::not_lowered(
            job.target,
            &format!("a kernel with `{property}`"),
        )));
    }
    let constructors = module.global("llvm.global_ctors").and_then(|list| list.value.as_ref());
    if constructors
        .is_some_and(|list| matches!(&list.value, Term::Aggregate(all) if !all.is_empty()))
    {
        return Err(refusal(Stop::unsupported("the constructors in `llvm.global_ctors`")));
    }
    let (symbols, image) = Symbols::link(job, &module, &kernel).map_err(refusal)?;
    let (mut code, mut routines) = (CodeBuilder::default(), Vec::new());
    for function in &symbols.functions {
        let body = Body::new(job, &module, &symbols, function, &mut code);
        let arguments = routines.is_empty().then_some((&kernel, &image.arguments[..]));
        let routine = body.routine(&lines, arguments);
        if routine.frame.len() > FRAME_REGISTERS {
            return Err(refusal(Stop::limit(format!("`{}` has too many values", routine.name))));
        }
        routines.push(routine);
    }
    Ok(code.finish(routines, image, kernel.geometry, module.source_map(), job))
}
