//! Tells an instruction that ptxas refuses from one that only the simulator does not know.

use crate::{
    Job,
    ptx::{Assembler, Binding, constant},
    stop::{Result, Stop},
};
use ptx_explorer_check::ptxas_takes;
use ptx_explorer_measured::{Cell, Release};
use ptx_explorer_ptx::{
    Element, Header, Instruction, Opcode, Operand, OperandType, PtxVersion, ScalarType,
    is_special_register,
};
use std::collections::HashSet;

/// The newest version of which [`Opcode`] has every instruction.
const LISTED_VERSION: PtxVersion = PtxVersion(90);

pub struct Rules<'j> {
    /// The release that holds what ptxas takes, and the target to look up there.
    measured: Option<(&'j Release, Cell)>,
    may_have_new_opcodes: bool,
    /// The opcodes and special registers that have been held to the target.
    taken: HashSet<String>,
}

/// For the instructions that have the same number whatever their modifiers.
fn operand_count(opcode: Opcode) -> Option<usize> {
    use Opcode::*;
    Some(match opcode {
        Ret | Exit | Trap => 0,
        Bra => 1,
        Mov | Abs | Neg | Not | Cvta | Popc | Clz | Brev | Rcp | Sqrt | Brx => 2,
        Add | Sub | Mul | Div | Rem | And | Or | Xor | Shl | Shr => 3,
        Mad | Fma | Selp => 4,
        _ => return None,
    })
}

/// Those whose operands have forms and names that the simulator cannot read.
fn has_foreign_operands(opcode: Opcode) -> bool {
    use Opcode::*;
    matches!(opcode, Suld | Suq | Sured | Sust | Tex | Tld4 | Txq | Istypep | Unknown)
}

/// Holds a number or a scalar register against what the instruction takes at its position.
fn check_type(assembler: &mut Assembler<'_>, instruction: &Instruction<'_>, at: usize) -> Result {
    let (name, operand) = (instruction.name, &instruction.operands[at]);
    let Some(wanted) = instruction.operand_type(at) else { return Ok(()) };
    if let OperandType::Exactly(ScalarType { element: Element::F32 | Element::F64, lanes: 1 }) =
        wanted
        && constant(operand).is_some_and(|value| value.integer().is_some())
    {
        let stop = Stop::malformed(format!("`{name}` is given an integer"));
        return Err(stop.help("write a float, such as `1.0`"));
    }
    let Some(word) = operand.word() else { return Ok(()) };
    let ty = match assembler.find(word) {
        Some(Binding::Register { words, ty }) if words.len() == 1 => ty,
        _ => return Ok(()),
    };
    let takes = match wanted {
        OperandType::Predicate if ty.element != Element::Pred => "`.pred`".into(),
        OperandType::Exactly(own) if ty.bits() != own.bits() => format!("`.{own}`"),
        OperandType::AtLeast(own) if ty.bits() < own.bits() => {
            format!("at least {} bits", own.bits())
        }
        _ => return Ok(()),
    };
    Err(Stop::malformed(format!("`{word}` is declared `.{ty}`, and `{name}` takes {takes} there")))
}

impl<'j> Rules<'j> {
    pub fn new(job: &Job<'j>, header: Header) -> Self {
        Self {
            measured: job.assembler.zip(job.target.cell()),
            may_have_new_opcodes: header.version > Some(LISTED_VERSION),
            taken: HashSet::new(),
        }
    }

    pub fn check(
        &mut self,
        assembler: &mut Assembler<'_>,
        instruction: &Instruction<'_>,
    ) -> Result {
        let Instruction { name, operands, .. } = instruction;
        if name.opcode == Opcode::Unknown && !self.may_have_new_opcodes {
            return Err(Stop::malformed(format!(
                "`{}` is not an instruction of PTX",
                name.mnemonic()
            )));
        }
        if has_foreign_operands(name.opcode) {
            return Err(Stop::unsupported(format!("`{name}`")));
        }
        if let Some(count) = operand_count(name.opcode).filter(|&count| count != operands.len()) {
            let message = format!("`{name}` takes {count} operands, and has {}", operands.len());
            return Err(Stop::malformed(message).help("look for a missing `,` or `;`"));
        }
        (0..operands.len()).try_for_each(|at| check_type(assembler, instruction, at))?;
        let special = operands.iter().filter_map(Operand::word);
        let special =
            special.filter(|word| name.opcode == Opcode::Mov && is_special_register(word));
        // The modes of the old `shfl` were withdrawn together, and `idx` is measured on most targets.
        let is_old_shuffle = name.opcode == Opcode::Shfl && !name.has("sync");
        let measured = if is_old_shuffle { "shfl.idx.b32" } else { name.text };
        special
            .map(|word| (word, word))
            .chain([(name.text, measured)])
            .try_for_each(|(word, measured)| self.hold_to_target(word, measured))
    }

    /// `measured` is what `word` is looked up as.
    fn hold_to_target(&mut self, word: &str, measured: &str) -> Result {
        let Some((assembler, cell)) = self.measured.filter(|_| !self.taken.contains(word)) else {
            return Ok(());
        };
        if !ptxas_takes(assembler, measured, cell) {
            let message =
                format!("ptxas does not take `{word}` for {} with PTX {}", cell.sm, cell.ptx);
            return Err(Stop::not_lowered(message)
                .help("give the module a `.target` and a `.version` that have it"));
        }
        self.taken.insert(word.into());
        Ok(())
    }
}
