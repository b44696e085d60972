//! What an asm call must tell the optimizer, from the instructions in it.

use ptx_explorer_ptx::{Effect, Opcode, OwnedStatement, register_varies};
use ptx_explorer_written::is_explained;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effects {
    pub side_effect: bool,
    pub memory: bool,
    pub convergent: bool,
}

impl Effects {
    /// An instruction that nothing is written about is taken to do anything to memory.
    pub fn of(statements: &[OwnedStatement]) -> Self {
        let mut effects = Self::default();
        for statement in statements {
            let Some(name) = statement.instruction_name() else { continue };
            effects.convergent |= name.has_effect(Effect::Convergent);
            effects.memory |= name.has_effect(Effect::Memory)
                || name.has_effect(Effect::OrdersMemory)
                || name.opcode == Opcode::Unknown
                || !is_explained(name.text);
            effects.side_effect |= name.has_effect(Effect::Varies)
                || statement.tokens().any(|token| register_varies(token.text));
        }
        effects.side_effect |= effects.memory || effects.convergent;
        effects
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
