//! The PTX that the call becomes, and what the probe asks of it.

use ptx_explorer_measured::{Slot, Template};
use ptx_explorer_ptx::{Effect, Instruction, InstructionName, Opcode, Operand, OwnedStatement};

pub struct Lowered<'a>(Vec<Instruction<'a>>);

/// Which of the call's operands this is.
pub fn position_of(operand: &Operand<'_>) -> Option<usize> {
    Slot::parse(operand.word()?)?.position()
}

impl<'a> Lowered<'a> {
    pub fn new(template: &'a Template) -> Self {
        Self(template.0.iter().filter_map(OwnedStatement::instruction).collect())
    }

    pub fn names(&self) -> impl Iterator<Item = InstructionName<'a>> {
        self.0.iter().map(|instruction| instruction.name)
    }

    /// Of all its instructions, in order.
    pub fn operands(&self) -> impl DoubleEndedIterator<Item = &Operand<'a>> + Clone {
        self.0.iter().flat_map(|instruction| &instruction.operands)
    }

    pub fn has_opcode(&self, opcodes: &[Opcode]) -> bool {
        self.names().any(|name| opcodes.contains(&name.opcode))
    }

    /// Whether an instruction is in a family such as `cp.async`.
    pub fn has_family(&self, family: &str) -> bool {
        self.names().any(|name| name.is_in(family))
    }

    /// Whether a name has this part, alone or with `::` in it: `mbarrier::complete_tx::bytes` has three.
    pub fn has(&self, part: &str) -> bool {
        self.names()
            .flat_map(InstructionName::parts)
            .any(|own| own.split("::").any(|it| it == part))
    }

    pub fn needs_whole_warp(&self) -> bool {
        self.names().any(|name| name.has_effect(Effect::Convergent))
    }

    /// Whether it reads a special register whose name passes `test`.
    pub fn reads(&self, test: impl Fn(&str) -> bool) -> bool {
        self.operands().any(|operand| matches!(operand, Operand::Register(name) if test(name)))
    }

    /// Which of its operands has the call's operand at this position.
    pub fn index_of(&self, position: usize) -> Option<usize> {
        let is_own = |element: &Operand<'_>| position_of(element) == Some(position);
        self.operands().position(|operand| operand.elements().iter().any(is_own))
    }

    /// Which of the call's operands its last one is, or one that stands so many before that.
    pub fn position_from_end(&self, steps: usize) -> Option<usize> {
        position_of(self.operands().nth_back(steps)?)
    }
}
