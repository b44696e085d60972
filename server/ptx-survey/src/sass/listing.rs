//! Compiles many kernels at once, and reads which opcodes the middle line of each became.

use super::kernel::LINES;
use crate::{error::Result, prober::header};
use indexmap::IndexSet;
use ptx_explorer_measured::Cell;
use ptx_explorer_toolchain::{Depth, Ptxas};

const HEADER_LINES: usize = 3;

/// Copies between registers and padding, which say more of the kernel than of the instruction.
fn is_incidental(opcode: &str) -> bool {
    ["MOV", "UMOV", "IMAD.MOV", "R2UR", "NOP"].iter().any(|start| {
        opcode.strip_prefix(start).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    })
}

/// For each of `count` kernels, its instruction's opcodes with spaces between.
fn opcodes(listing: &str, count: usize) -> Vec<String> {
    let (mut all, mut kernel) = (vec![IndexSet::new(); count], None);
    for line in listing.lines().map(str::trim) {
        if let Some(place) = line.strip_prefix("//## File ") {
            let number = place
                .split(", line ")
                .nth(1)
                .and_then(|rest| rest.split(' ').next()?.parse::<usize>().ok());
            let after_header = number.and_then(|number| number.checked_sub(HEADER_LINES + 1));
            kernel = after_header.filter(|at| at % LINES == 1).map(|at| at / LINES);
        } else if line.starts_with(".type") {
            // A routine that the instruction calls, or another kernel.
            kernel = None;
        } else if let Some((_, code)) =
            line.strip_prefix("/*").and_then(|line| line.split_once("*/"))
        {
            let opcode =
                code.split([' ', ';']).find(|word| !word.is_empty() && !word.starts_with('@'));
            let opcode =
                opcode.filter(|opcode| !opcode.starts_with("/*") && !is_incidental(opcode));
            kernel.and_then(|at| all.get_mut(at)).into_iter().for_each(|own| own.extend(opcode));
        }
    }
    all.into_iter().map(|own| Vec::from_iter(own).join(" ")).collect()
}

/// `None` for a kernel that ptxas fails to compile. Errors with a line name their kernel, and the
/// others are found by bisection.
pub fn compile(ptxas: &Ptxas, cell: Cell, kernels: &[&str]) -> Result<Vec<Option<String>>> {
    let mut compiled = vec![None; kernels.len()];
    let mut groups = vec![Vec::from_iter(0..kernels.len())];
    while let Some(mut group) = groups.pop() {
        let module = group.iter().fold(header(cell), |module, &at| module + kernels[at]);
        let run = ptxas.assemble(&module, cell.sm, Depth::Program, true)?;
        let named = run
            .errors
            .iter()
            .filter_map(|error| group.get(error.line?.checked_sub(HEADER_LINES + 1)? / LINES));
        let named: Vec<usize> = named.copied().collect();
        if run.errors.is_empty() {
            for (&at, opcodes) in group.iter().zip(opcodes(&run.disassemble()?, group.len())) {
                compiled[at] = Some(opcodes);
            }
        } else if !named.is_empty() {
            group.retain(|at| !named.contains(at));
            groups.extend(Some(group).filter(|group| !group.is_empty()));
        } else if group.len() > 1 {
            groups.extend([group.split_off(group.len() / 2), group]);
        }
    }
    Ok(compiled)
}
