//! Compiles many kernels at once, and reads which opcodes the instruction of each became.

use super::kernel::{LINES, is_of_frame};
use crate::{error::Result, prober::header};
use indexmap::IndexSet;
use ptx_explorer_measured::Cell;
use ptx_explorer_toolchain::{Depth, Ptxas};

const HEADER_LINES: usize = 3;

/// Copies of registers and of constants, and padding, which say more of the kernel than of the
/// instruction.
fn is_incidental(opcode: &str, code: &str) -> bool {
    let is_of = |start: &str| {
        opcode.strip_prefix(start).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    ["MOV", "UMOV", "IMAD.MOV", "R2UR", "NOP"].into_iter().any(is_of)
        || is_of("HFMA2") && code.contains("-RZ, RZ,")
        || is_of("IMAD.U32") && code.contains(" RZ, RZ,")
}

/// For each kernel, its instruction's opcodes with spaces between. nvdisasm gives some of those to
/// the lines round it, so whatever those cannot have become counts too.
fn opcodes(listing: &str, kernels: &[(usize, &str)]) -> Vec<String> {
    let (mut all, mut kernel, mut is_own_line) = (vec![Vec::new(); kernels.len()], None, false);
    for line in listing.lines().map(str::trim) {
        if let Some(place) = line.strip_prefix("//## File ") {
            let number = place
                .split(", line ")
                .nth(1)
                .and_then(|rest| rest.split(' ').next()?.parse::<usize>().ok());
            is_own_line = number
                .and_then(|number| number.checked_sub(HEADER_LINES + 1))
                .is_some_and(|at| at % LINES == 1);
        } else if let Some(number) = line
            .strip_prefix(".text.k")
            .and_then(|rest| rest.strip_suffix(':')?.parse::<usize>().ok())
        {
            kernel = kernels.iter().position(|one| one.0 == number);
        } else if line.starts_with(".type") {
            // A routine that the instruction calls, or the next kernel.
            kernel = None;
        } else if let Some(((_, code), at)) =
            line.strip_prefix("/*").and_then(|line| line.split_once("*/")).zip(kernel)
        {
            let opcode =
                code.split([' ', ';']).find(|word| !word.is_empty() && !word.starts_with('@'));
            let is_own = |opcode: &&str| is_own_line || !is_of_frame(kernels[at].1, opcode);
            all[at].extend(opcode.filter(|opcode| !is_incidental(opcode, code)).filter(is_own));
        }
    }
    let distinct = |mut own: Vec<&str>| {
        // Every kernel ends with a branch to itself.
        own.pop_if(|last| *last == "BRA");
        Vec::from_iter(IndexSet::<&str>::from_iter(own)).join(" ")
    };
    all.into_iter().map(distinct).collect()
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
            let numbered: Vec<_> = group.iter().map(|&at| (at, kernels[at])).collect();
            for (&at, opcodes) in group.iter().zip(opcodes(&run.disassemble()?, &numbered)) {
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
