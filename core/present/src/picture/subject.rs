//! The line of PTX that a picture is of.

use ptx_explorer_catalog::answer::Answer;
use ptx_explorer_ptx::{Constant, InstructionName, Opcode, StatementKind, statements};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Subject {
    pub(super) line: String,
    /// The registers of a shuffle for which the user has typed a number.
    typed: Vec<(String, u32)>,
}

fn is_drawn(name: InstructionName<'_>) -> bool {
    use Opcode::{Ldmatrix, Mma, Movmatrix, Shfl, Stmatrix, Wmma};
    matches!(name.opcode, Ldmatrix | Mma | Movmatrix | Shfl | Stmatrix | Wmma)
        || ["wgmma.mma_async", "tcgen05.ld", "tcgen05.st"].iter().any(|family| name.is_in(family))
}

fn literal(text: &str) -> Option<u32> {
    Some(Constant::parse(text)?.integer()? as u32)
}

impl Subject {
    /// The first instruction in `ptx` of a kind that has pictures.
    pub fn find(ptx: &str) -> Option<Self> {
        let found = statements(ptx).into_iter().find(|statement| {
            matches!(&statement.kind, StatementKind::Instruction(one) if is_drawn(one.name))
        })?;
        Some(Self { line: found.text.into(), typed: Vec::new() })
    }

    /// Of what a call becomes, here or on the nearest target that has it.
    pub fn of_call(answer: &Answer) -> Option<Self> {
        let mut lines = answer.expected.iter().chain(&answer.expected_there);
        let mut subject = lines.find_map(|line| Self::find(line))?;
        // No other picture depends on a value, so none is drawn again while one is typed.
        if subject.line.starts_with("shfl.") {
            for operand in &answer.operands {
                let Some(text) = operand.value.as_deref().map(str::trim) else { continue };
                // In IR, a leading zero does not make a number octal.
                let value = text.parse::<i64>().ok().map(|value| value as u32).or(literal(text));
                subject.typed.extend(value.map(|value| (format!("%{}", operand.name), value)));
            }
        }
        Some(subject)
    }

    /// Of an operand that is a constant, or a register that was given one.
    pub(super) fn value(&self, operand: &str) -> Option<u32> {
        let typed = self.typed.iter().find(|(name, _)| name == operand);
        typed.map(|&(_, value)| value).or(literal(operand))
    }
}
