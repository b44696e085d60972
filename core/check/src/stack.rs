//! Which generic pointers LLVM knows to point into a function's own stack.

use llvm_ir_parser::{
    Opcode,
    tree::{Definition, Function, Instruction, Scope},
};
use std::collections::{HashMap, HashSet};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Memory {
    Unknown,
    /// An `alloca`.
    Stack,
    /// An `alloca` that is only loaded and stored, which LLVM replaces with registers.
    Registers,
    /// A `byval` parameter, which LLVM may copy to the stack.
    Argument,
}

pub struct Stack {
    /// The `alloca` or the `byval` parameter that each pointer is derived from.
    allocas: HashMap<Definition, Definition>,
    in_memory: HashSet<Definition>,
}

fn derives(it: &Instruction<'_>) -> bool {
    matches!(it.op, Opcode::GetElementPtr | Opcode::BitCast)
}

/// Whether the operand at `at` may point to something that is kept in registers.
fn is_simple_use(it: &Instruction<'_>, at: usize) -> bool {
    match (it.op, at) {
        (Opcode::Load, 0) | (Opcode::Store, 1) => it.word("volatile").is_none(),
        (_, 0) if derives(it) => it.operands[1..].iter().all(|index| index.integer().is_some()),
        _ => it.called().is_some_and(|name| name.0.starts_with("@llvm.lifetime.")),
    }
}

impl Stack {
    pub fn of<'a>(function: &Function<'a>, scope: &Scope<'a>) -> Self {
        let (mut allocas, mut in_memory) = (HashMap::new(), HashSet::new());
        for (at, parameter) in function.parameters.iter().enumerate() {
            if parameter.attributes.iter().any(|word| word.name == "byval") {
                allocas.insert(Definition::Parameter(at), Definition::Parameter(at));
            }
        }
        for (here, it) in function.definitions() {
            if it.op == Opcode::Alloca {
                allocas.insert(here, here);
            }
            for (at, operand) in it.operands.iter().enumerate() {
                let Some(&alloca) = scope.definition(operand).and_then(|one| allocas.get(&one))
                else {
                    continue;
                };
                if at == 0 && derives(it) {
                    allocas.insert(here, alloca);
                }
                if !is_simple_use(it, at) {
                    in_memory.insert(alloca);
                }
            }
        }
        Self { allocas, in_memory }
    }

    pub fn memory(&self, pointer: Definition) -> Memory {
        match self.allocas.get(&pointer) {
            Some(Definition::Parameter(_)) => Memory::Argument,
            Some(alloca) if self.in_memory.contains(alloca) => Memory::Stack,
            Some(_) => Memory::Registers,
            None => Memory::Unknown,
        }
    }
}
