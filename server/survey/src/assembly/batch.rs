//! Gives ptxas many functions at a time, and tells which of them it rejects.

use crate::{
    Result,
    prober::{Lowered, PROBE, Prober, Request},
};
use ptx_explorer_catalog::call::Call;
use ptx_explorer_measured::Cell;
use ptx_explorer_toolchain::{Depth, Ptxas, PtxasError};

/// `None` if ptxas accepts.
pub type Verdict = Option<Objection>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Objection {
    pub reason: String,
    /// It is to the syntax or to the module as a whole, not to what a target can do.
    pub general: bool,
}

/// The PTX of one call.
pub struct Unit {
    text: String,
    /// It comes with globals, whose names other units use too.
    alone: bool,
}

impl Unit {
    pub fn new(text: String) -> Self {
        Self { text, alone: false }
    }

    /// All that a module holds after its header.
    pub fn of_module(ptx: &str, alone: bool) -> Option<Self> {
        let (_, rest) = ptx.split_once(".address_size 64")?;
        Some(Self { text: format!("{rest}\n"), alone })
    }
}

pub fn header(cell: Cell) -> String {
    format!(".version {}\n.target {}\n.address_size 64\n", cell.ptx, cell.sm)
}

/// Lowers calls that are known to lower on `cell`; `None` for one that does not after all.
pub fn units(
    prober: &Prober,
    calls: &[(usize, &Call<'_>)],
    cell: Cell,
    short_ptr: bool,
) -> Result<Vec<Option<Unit>>> {
    let has_globals =
        |call: &Call<'_>| call.operands.iter().any(|(_, argument)| argument.is_address());
    let requests = calls.iter().map(|&(id, call)| Request {
        id,
        call,
        group: if has_globals(call) || call.is_kernel_property() { 1 + id as u64 } else { 0 },
    });
    prober.lower_each(&requests.collect::<Vec<_>>(), cell, short_ptr, |request, ptx| {
        let Lowered { function, module } = ptx.ok()?;
        let whole = has_globals(request.call).then(|| Unit::of_module(module, true)).flatten();
        Some(whole.unwrap_or_else(|| Unit::new(format!(".visible {}\n", function.text))))
    })
}

/// The number of a probe's function changes from run to run.
pub fn without_probe_numbers(text: &str) -> String {
    let mut pieces = text.split(PROBE);
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| {
        text + "example" + piece.trim_start_matches(|c: char| c.is_ascii_digit())
    })
}

fn objection(error: &PtxasError) -> Objection {
    let reason = without_probe_numbers(&error.text);
    Objection { general: error.line.is_none() || reason.starts_with("Parsing error"), reason }
}

/// Errors with a line name their unit. Others, such as a crash, are found by bisection.
pub fn judge(ptxas: &Ptxas, units: &[&Unit], cell: Cell, depth: Depth) -> Result<Vec<Verdict>> {
    let mut verdicts = vec![None; units.len()];
    let (alone, together): (Vec<usize>, Vec<usize>) =
        (0..units.len()).partition(|&at| units[at].alone);
    let mut groups: Vec<Vec<usize>> =
        alone.into_iter().map(|at| vec![at]).chain([together]).collect();
    while let Some(mut group) = groups.pop() {
        if group.is_empty() {
            continue;
        }
        let mut module = header(cell);
        let mut first_lines = Vec::new();
        let mut line = 1 + module.lines().count();
        for &at in &group {
            first_lines.push(line);
            line += units[at].text.lines().count();
            module.push_str(&units[at].text);
        }
        let errors = ptxas.errors(&module, cell.sm, depth)?;
        let Some(first_error) = errors.first() else { continue };
        let mut located = false;
        for error in &errors {
            let index = error.line.and_then(|line| {
                first_lines.partition_point(|&first| first <= line).checked_sub(1)
            });
            if let Some(index) = index {
                verdicts[group[index]].get_or_insert_with(|| objection(error));
                located = true;
            }
        }
        match group[..] {
            _ if located => {
                group.retain(|&at| verdicts[at].is_none());
                groups.push(group);
            }
            [only] => verdicts[only] = Some(objection(first_error)),
            _ => groups.extend([group.split_off(group.len() / 2), group]),
        }
    }
    Ok(verdicts)
}
