//! Questions about how values flow through a function.

use llvm_ir_parser::tree::{Definition, Function, Instruction, Scope};
use std::collections::{HashMap, HashSet};

fn sources(scope: &Scope<'_>, instruction: &Instruction<'_>) -> Vec<Definition> {
    let operands = instruction.operands.iter().chain(instruction.callee.as_deref());
    operands.filter_map(|operand| scope.definition(operand)).collect()
}

pub fn uses(function: &Function<'_>, scope: &Scope<'_>) -> HashMap<Definition, usize> {
    let mut uses = HashMap::new();
    for instruction in function.instructions().filter(|it| !it.op.is_debug_record()) {
        for used in sources(scope, instruction) {
            *uses.entry(used).or_default() += 1;
        }
    }
    uses
}

/// For each block, those that it branches to.
fn successors(function: &Function<'_>, scope: &Scope<'_>) -> Vec<Vec<usize>> {
    let targets = |last: &Instruction<'_>| {
        let blocks = sources(scope, last).into_iter().filter_map(|one| match one {
            Definition::Block(block) => Some(block),
            _ => None,
        });
        blocks.collect()
    };
    let blocks = function.blocks.iter();
    blocks.map(|block| block.instructions.last().map(targets).unwrap_or_default()).collect()
}

/// For each block, the first of its run: blocks that follow each other with no other way in or out.
pub fn runs(function: &Function<'_>, scope: &Scope<'_>) -> Vec<usize> {
    let successors = successors(function, scope);
    let mut entrances = vec![0; successors.len()];
    successors.iter().flatten().for_each(|&block| entrances[block] += 1);
    let next = |block: usize| match successors[block][..] {
        [next] if entrances[next] == 1 => Some(next),
        _ => None,
    };
    let continued: HashSet<_> = (0..successors.len()).filter_map(next).collect();
    let mut firsts: Vec<_> = (0..successors.len()).collect();
    for first in (0..successors.len()).filter(|block| !continued.contains(block)) {
        std::iter::successors(Some(first), |&block| next(block)).for_each(|at| firsts[at] = first);
    }
    firsts
}
