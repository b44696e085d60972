//! Which construct an atomic of plain IR is, and with which choices.

use llvm_ir_parser::{Atomic, AtomicOrdering, Opcode};

/// The constructs' name for the scope that has none in IR.
pub const SYSTEM_SCOPE: &str = "system";

pub fn atomic_construct(op: Opcode, atomic: &Atomic<'_>) -> String {
    match op {
        Opcode::AtomicRmw => format!("ir.{op}.{}", atomic.operation_name),
        Opcode::Load | Opcode::Store => format!("ir.{op}.atomic"),
        _ => format!("ir.{op}"),
    }
}

/// The orderings, and then the scope. `unordered` was not surveyed, and goes as `monotonic`.
pub fn atomic_choices<'a>(orderings: &[AtomicOrdering], scope: &'a str) -> Vec<&'a str> {
    let surveyed = orderings.iter().map(|ordering| match ordering {
        AtomicOrdering::Unordered => AtomicOrdering::Monotonic.name(),
        other => other.name(),
    });
    surveyed.chain([if scope.is_empty() { SYSTEM_SCOPE } else { scope }]).collect()
}
