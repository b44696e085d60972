//! Gives ptxas thousands of probes at a time, one on each line, and tells its verdict on each.

use crate::error::{Error, Result};
use ptx_explorer_measured::Cell;
use ptx_explorer_toolchain::{Assembled, Depth, Ptxas};
use rayon::prelude::*;

/// After a fatal error ptxas reads no further, and the rest of these is given to it again.
const PROBES_IN_A_RUN: usize = 4000;

/// One of each kind of operand, named after its [`Kind`](ptx_explorer_measured::grammar::Kind).
const OUTSIDE: &str = ".global .align 16 .b8 global[64]; .shared .align 16 .b8 shared[64]; \
    .const .align 16 .b8 const[64]; .global .texref texref; .global .surfref surfref; \
    .func function() { ret; }";
const INSIDE: &str = ".local .align 16 .b8 local[64]; .param .align 16 .b8 argument[64]; \
    .reg .pred %pred; .reg .b8 %b8; .reg .b16 %b16; .reg .b32 %b32; .reg .b64 %b64; .reg .u8 %u8; \
    .reg .u16 %u16; .reg .u32 %u32; .reg .u64 %u64; .reg .f16 %f16; .reg .f32 %f32; .reg .f64 %f64; \
    label:";
/// Old targets lack these, so each probe that needs one declares it.
const NEWER: [(&str, &str); 3] = [
    ("targets", "targets: .branchtargets label;"),
    ("%b128", ".reg .b128 %b128;"),
    ("%f16x2", ".reg .f16x2 %f16x2;"),
];

/// Where a probe stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Frame {
    /// One that nothing calls, so that ptxas checks it and does not compile it.
    Function,
    Kernel,
    /// At the top of the module.
    Module,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Verdict {
    /// None if ptxas takes the probe.
    pub errors: Vec<String>,
    /// ptxas stopped at it.
    pub is_fatal: bool,
    /// It passed the checks of its own line, and ptxas failed later, or crashed.
    pub is_late: bool,
    /// ptxas warns that it has a 32-bit address, which is an error on some targets.
    pub is_narrow: bool,
}

impl Verdict {
    /// Of a probe on which ptxas fails and names no line.
    fn failing(reason: &str) -> Self {
        Self { errors: vec![reason.into()], is_fatal: true, is_late: true, is_narrow: false }
    }

    pub fn accepts(&self) -> bool {
        self.errors.is_empty()
    }
}

#[derive(Clone, Copy)]
pub struct Prober<'a> {
    pub ptxas: &'a Ptxas,
    frame: Frame,
    /// A probe is accepted only as part of a module that ptxas takes whole.
    is_thorough: bool,
}

pub fn header(Cell { sm, ptx }: Cell) -> String {
    format!(".version {ptx}\n.target {sm}\n.address_size 64\n")
}

/// The line of the first probe, after the header and the line that opens the frame.
const FIRST_LINE: usize = 5;

/// An error after which ptxas reads on.
const FAULT: &str = "fault;";

/// The line that a warning of a 32-bit address names.
fn narrow_line(warning: &str) -> Option<usize> {
    warning.split_once("32-bit address on line '")?.1.split('\'').next()?.parse().ok()
}

impl<'a> Prober<'a> {
    pub fn new(ptxas: &'a Ptxas) -> Self {
        Self { ptxas, frame: Frame::Function, is_thorough: true }
    }

    pub fn within(self, frame: Frame) -> Self {
        Self { frame, ..self }
    }

    /// Without the checks that ptxas makes only of a module that has passed all the others. They
    /// take more runs, and seldom name a line.
    pub fn lightly(self) -> Self {
        Self { is_thorough: false, ..self }
    }

    fn run<'p>(&self, probes: impl Iterator<Item = &'p str>, cell: Cell) -> Result<Assembled> {
        let (keyword, depth) = match self.frame {
            Frame::Function => (Some(".func"), Depth::Program),
            Frame::Kernel => (Some(".entry"), Depth::Read),
            Frame::Module => (None, Depth::Read),
        };
        let mut text = header(cell);
        text.extend(keyword.map(|keyword| {
            format!("{OUTSIDE} {keyword} probes(.param .align 16 .b8 param[64]) {{ {INSIDE}")
        }));
        for probe in probes {
            let declared =
                NEWER.iter().filter(|(register, _)| keyword.is_some() && probe.contains(register));
            match declared.map(|one| one.1).collect::<String>() {
                none if none.is_empty() => text.extend(["\n", probe]),
                declarations => text.extend(["\n{ ", &declarations, probe, " }"]),
            }
        }
        text += if keyword.is_some() { "\nret; }\n" } else { "\n" };
        Ok(self.ptxas.probe(&text, cell.sm, depth)?)
    }

    /// The probe that ptxas crashes on as it reads it, if it does. With a fault before each probe,
    /// that is the last whose line it names.
    fn crashing(&self, probes: &[&str], cell: Cell) -> Result<Option<usize>> {
        let marked: Vec<String> = probes.iter().map(|probe| format!("{FAULT} {probe}")).collect();
        let errors = self.run(marked.iter().map(String::as_str), cell)?.errors;
        Ok(match &errors[..] {
            [.., named, crash] if crash.line.is_none() => {
                named.line.and_then(|line| line.checked_sub(FIRST_LINE))
            }
            _ => None,
        })
    }

    fn judge_batch(&self, probes: &[&str], cell: Cell) -> Result<Vec<Verdict>> {
        let mut verdicts = vec![Verdict::default(); probes.len()];
        let (mut groups, mut passed) = (vec![Vec::from_iter(0..probes.len())], Vec::new());
        let mut is_late = false;
        while !(groups.is_empty() && passed.is_empty()) {
            is_late |= groups.is_empty();
            let mut group = groups.pop().unwrap_or_else(|| std::mem::take(&mut passed));
            let last = (!self.is_thorough && self.frame != Frame::Module).then_some(FAULT);
            let mut run = self.run(group.iter().map(|&at| probes[at]).chain(last), cell)?;
            run.errors
                .retain(|error| last.is_none() || error.line != Some(FIRST_LINE + group.len()));
            let position =
                |line: usize| line.checked_sub(FIRST_LINE).filter(|&at| at < group.len());
            let mut last_named = None;
            for at in
                run.warnings.iter().filter_map(|warning| position(narrow_line(&warning.text)?))
            {
                (verdicts[group[at]].is_narrow, last_named) = (true, Some(at));
            }
            let Some(first_error) = run.errors.first() else { continue };
            for error in &run.errors {
                let Some(at) = error.line.and_then(position) else { continue };
                let verdict = &mut verdicts[group[at]];
                verdict.errors.push(error.text.clone());
                verdict.is_fatal |= error.is_fatal || is_late;
                verdict.is_late = is_late;
                last_named = last_named.max(Some(at));
            }
            match (last_named, &group[..]) {
                (Some(last), _) => {
                    let has_stopped = run.errors.iter().any(|error| error.is_fatal);
                    let unread = if has_stopped { group.split_off(last + 1) } else { Vec::new() };
                    groups.extend(Some(unread).filter(|unread| !unread.is_empty()));
                    group.retain(|&at| self.is_thorough && verdicts[at] == Verdict::default());
                    passed.append(&mut group);
                }
                (None, _) if first_error.line.is_some_and(|line| line < FIRST_LINE) => {
                    let Cell { sm, ptx } = cell;
                    return Err(Error::Unexpected(format!(
                        "on {sm} with PTX {ptx}: {}",
                        first_error.text
                    )));
                }
                (None, &[only]) => verdicts[only] = Verdict::failing(&first_error.text),
                (None, _) => match self
                    .crashing(&Vec::from_iter(group.iter().map(|&at| probes[at])), cell)?
                {
                    Some(at) => {
                        // An earlier probe may have done the damage, so this one is tried alone.
                        groups.push(vec![group[at]]);
                        groups.extend(
                            Some(group.split_off(at + 1)).filter(|unread| !unread.is_empty()),
                        );
                        passed.extend(&group[..at * usize::from(self.is_thorough)]);
                    }
                    None => groups.extend([group.split_off(group.len() / 2), group]),
                },
            }
        }
        Ok(verdicts)
    }

    pub fn judge(&self, probes: &[&str], cell: Cell) -> Result<Vec<Verdict>> {
        let batches = probes.par_chunks(PROBES_IN_A_RUN).map(|batch| self.judge_batch(batch, cell));
        Ok(batches.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    }
}
