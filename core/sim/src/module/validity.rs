//! Tells an instruction that ptxas refuses from one that only the simulator does not know.

use crate::{
    ptx::{Assembler, Binding as Bound},
    stop::{Result, Stop},
};
use ptx_explorer_grammar::{Binding, Fault, FaultKind, judge, shipped};
use ptx_explorer_measured::Cell;
use ptx_explorer_ptx::{Instruction, Opcode, Operand, Statement};

/// Those whose operands have forms and names that the simulator cannot read.
fn has_foreign_operands(opcode: Opcode) -> bool {
    use Opcode::*;
    matches!(opcode, Suld | Suq | Sured | Sust | Tex | Tld4 | Txq | Istypep | Fabric | Unknown)
}

/// The registers that an instruction names.
fn registers<'a>(
    assembler: &mut Assembler<'_>,
    instruction: &Instruction<'a>,
) -> Vec<(&'a str, Binding)> {
    let words = instruction.operands.iter().flat_map(Operand::words);
    let register = |word: &'a str| {
        let whole = word.split('.').next()?;
        let Bound::Register { words, ty } = assembler.find(whole)? else { return None };
        Some((
            whole,
            Binding::register(ty, Some(words.len()).filter(|&lanes| lanes > 1 && ty.bits() <= 64)),
        ))
    };
    words.chain(instruction.guard.map(|guard| guard.predicate)).filter_map(register).collect()
}

/// `cell` is the module's target.
pub fn check(
    assembler: &mut Assembler<'_>,
    statement: &Statement<'_>,
    instruction: &Instruction<'_>,
    cell: Option<Cell>,
) -> Result {
    let (grammar, registers) = (shipped(), registers(assembler, instruction));
    let binding = |name: &str| {
        registers.iter().find(|one| one.0 == name).map_or(Binding::Unknown, |one| one.1)
    };
    let judgement = judge(grammar, statement, &binding, cell);
    let may_be_new =
        |fault: &Fault<'_>| matches!(fault.kind, FaultKind::Instruction | FaultKind::Modifier);
    let is_later = cell.is_some_and(|cell| grammar.is_later(cell.ptx));
    if let Some(fault) = judgement.fault.filter(|fault| !(is_later && may_be_new(fault))) {
        let stop = Stop::malformed(fault.message);
        let guess = fault.guess.map(|guess| guess.title);
        return Err(fault.help.or(guess).into_iter().fold(stop, |stop, help| stop.help(help)));
    }
    if let Some(cell @ Cell { sm, ptx }) = cell.filter(|&cell| grammar.judges(cell))
        && let Some(lacked) = judgement.requires.iter().find(|one| !one.on.contains(cell))
    {
        let stop = Stop::not_lowered(format!(
            "ptxas does not take `{}` for {sm} with PTX {ptx}",
            lacked.of
        ));
        return Err(stop.help("give the module a `.target` and a `.version` that have it"));
    }
    match has_foreign_operands(instruction.name.opcode) {
        true => Err(Stop::unsupported(format!("`{}`", instruction.name))),
        false => Ok(()),
    }
}
