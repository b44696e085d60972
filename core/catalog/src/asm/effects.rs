//! What an asm call must tell the optimizer, from the instructions in it.

use ptx_explorer_ptx::{Statement, TokenKind};
use ptx_explorer_written::{Trait, explain_opcode};
use serde::Serialize;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Effects {
    pub side_effect: bool,
    pub memory: bool,
    pub convergent: bool,
}

impl Effects {
    /// Whether other accesses must not pass an instruction.
    pub fn orders_memory(opcode: &str) -> bool {
        let has = |test: fn(&str) -> bool| opcode.split('.').any(test);
        has(|part| Trait::Ordering.of(part))
            || Trait::OrdersMemory.of(opcode) && !has(|part| part == "relaxed")
    }

    /// An instruction that nothing is written about is taken to do anything to memory.
    pub fn of(statements: &[Statement]) -> Self {
        let mut effects = Self::default();
        for line in statements {
            let Some(opcode) = line.instruction().map(|instruction| instruction.opcode) else {
                continue;
            };
            let is_known = explain_opcode(opcode).first().is_some_and(|(_, text)| text.is_some());
            let mut registers = line.tokens().filter(|token| token.kind == TokenKind::Register);
            let varies =
                Trait::Varies.of(opcode) || registers.any(|token| Trait::Varies.of(token.text));
            effects.convergent |= Trait::Convergent.of(opcode);
            effects.memory |=
                !is_known || Self::orders_memory(opcode) || Trait::TouchesMemory.of(opcode);
            effects.side_effect |= varies || opcode.split('.').any(|part| part == "cc");
        }
        Self { side_effect: effects.side_effect || effects.memory || effects.convergent, ..effects }
    }

    pub(super) fn attributes(self, has_memory_attribute: bool) -> &'static str {
        match self {
            Self { convergent: true, .. } => "convergent nomerge nounwind",
            Self { side_effect: true, .. } => "nounwind",
            _ if has_memory_attribute => "nounwind willreturn memory(none)",
            _ => "nounwind willreturn readnone",
        }
    }
}
