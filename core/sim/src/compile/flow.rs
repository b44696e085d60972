//! Questions about how values flow through a function.

use llvm_ir_parser::{
    Opcode, Type,
    tree::{Definition, Function, Instruction, Scope},
};
use ptx_explorer_check::instruction_names;
use ptx_explorer_ptx::InstructionName;
use std::collections::{HashMap, HashSet};

/// Whether it is inline asm with a PTX instruction that passes `test`.
pub fn asm_has(instruction: &Instruction<'_>, test: impl Fn(InstructionName<'_>) -> bool) -> bool {
    let Some(asm) = instruction.asm() else { return false };
    instruction_names(asm.template).iter().any(|name| test(InstructionName::new(name)))
}

pub fn sources(scope: &Scope<'_>, instruction: &Instruction<'_>) -> Vec<Definition> {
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

/// The values that these are computed from, also through `variables`, and themselves.
pub fn origins(
    function: &Function<'_>,
    scope: &Scope<'_>,
    variables: &HashMap<Definition, Vec<Definition>>,
    roots: Vec<Definition>,
) -> HashSet<Definition> {
    closure(roots, |one| match one {
        Definition::Instruction(block, at) => {
            let it = &function.blocks[block].instructions[at];
            let variable = accessed(scope, it).filter(|_| it.op == Opcode::Load);
            let stores = variable.and_then(|(variable, _)| variables.get(&variable));
            sources(scope, it).into_iter().chain(stores.into_iter().flatten().copied()).collect()
        }
        _ => Vec::new(),
    })
}

fn closure(
    mut work: Vec<Definition>,
    next: impl Fn(Definition) -> Vec<Definition>,
) -> HashSet<Definition> {
    let mut all = HashSet::new();
    while let Some(one) = work.pop() {
        if all.insert(one) {
            work.extend(next(one));
        }
    }
    all
}

/// The address that a load or a store uses, and which of its operands that is.
fn accessed(scope: &Scope<'_>, it: &Instruction<'_>) -> Option<(Definition, usize)> {
    let at = [Opcode::Load, Opcode::Store].iter().position(|&op| op == it.op)?;
    Some((scope.definition(it.operands.get(at)?)?, at))
}

/// The `alloca`s that are only loaded and stored, as a variable is at `-O0`, each with its stores.
pub fn variables(
    function: &Function<'_>,
    scope: &Scope<'_>,
) -> HashMap<Definition, Vec<Definition>> {
    let allocas = function.definitions().filter(|(_, it)| it.op == Opcode::Alloca);
    let mut variables: HashMap<_, _> = allocas.map(|(one, _)| (one, Vec::new())).collect();
    let is_hint = |it: &Instruction<'_>| {
        it.op.is_debug_record()
            || it.called().is_some_and(|name| {
                ["llvm.dbg.", "llvm.lifetime."].iter().any(|hint| name.key().starts_with(hint))
            })
    };
    for (user, it) in function.definitions().filter(|(_, it)| !is_hint(it)) {
        for (at, operand) in it.operands.iter().enumerate() {
            let Some(used) = scope.definition(operand) else { continue };
            if accessed(scope, it) != Some((used, at)) {
                variables.remove(&used);
            } else if let Some(stores) = variables.get_mut(&used).filter(|_| it.op == Opcode::Store)
            {
                stores.push(user);
            }
        }
    }
    variables
}

/// What can decide where a thread goes. A poll loop that changes only other things, such as a count
/// of its rounds that it never tests, is still a cycle.
pub struct Steering<'f> {
    pub values: HashSet<Definition>,
    /// The variables on the stack that cannot, with the type that is stored there.
    pub idle: Vec<(Definition, &'f Type)>,
}

pub fn steering<'f>(function: &'f Function<'_>, scope: &Scope<'_>) -> Steering<'f> {
    let variables = variables(function, scope);
    let stores_to = |it: &Instruction<'_>| variables.get(&accessed(scope, it)?.0);
    let is_pure = |name: &str| {
        name.starts_with("llvm.")
            && !name.starts_with("llvm.nvvm.")
            && !name.starts_with("llvm.mem")
    };
    let steers = |instruction: &&Instruction<'_>| match instruction.op {
        Opcode::Br | Opcode::Switch | Opcode::Ret | Opcode::Alloca => true,
        Opcode::Load | Opcode::AtomicRmw | Opcode::CmpXchg => true,
        Opcode::Call => !instruction
            .called()
            .is_some_and(|name| is_pure(&name.key()) || name.key() == "llvm.nvvm.nanosleep"),
        _ => false,
    };
    // A store in a loop matters wherever it stands; one in the block that returns cannot be in this
    // function's loops, and if it changes memory, that is seen.
    let looping = function
        .blocks
        .iter()
        .filter(|block| block.instructions.last().is_some_and(|it| it.op != Opcode::Ret));
    let stores = looping.flat_map(|block| &block.instructions);
    let stores = stores.filter(|it| it.op == Opcode::Store && stores_to(it).is_none());
    let roots = function
        .instructions()
        .filter(steers)
        .chain(stores)
        .flat_map(|it| sources(scope, it))
        .collect();
    let values = origins(function, scope, &variables, roots);
    let idle = function.definitions().filter_map(|(one, it)| {
        let is_idle = it.op == Opcode::Store && stores_to(it).is_some() && !values.contains(&one);
        Some((accessed(scope, it).filter(|_| is_idle)?.0, &it.operands[0].ty.ty))
    });
    Steering { idle: idle.collect(), values }
}

/// Whether it only hands its operands on, so that an accumulator may pass while a wgmma writes it.
pub fn hands_on(instruction: &Instruction<'_>) -> bool {
    matches!(
        instruction.op,
        Opcode::Phi | Opcode::ExtractValue | Opcode::InsertValue | Opcode::InsertElement
    ) || instruction.asm().is_some()
}

/// The values that may be accumulators of a wgmma in flight. Where they pass through the stack, as
/// at `-O0`, they are not followed.
pub fn accumulators(function: &Function<'_>, scope: &Scope<'_>) -> HashSet<Definition> {
    let is_wgmma = |it: &Instruction<'_>| asm_has(it, |name| name.is_in("wgmma.mma_async"));
    let roots: Vec<_> =
        function.definitions().filter(|(_, it)| is_wgmma(it)).map(|(one, _)| one).collect();
    if roots.is_empty() || function.instructions().any(|it| it.op == Opcode::Alloca) {
        return HashSet::new();
    }
    let mut users: HashMap<Definition, Vec<Definition>> = HashMap::new();
    for (user, instruction) in function.definitions().filter(|(_, it)| hands_on(it)) {
        let floats = instruction.operands.iter().filter(|it| {
            matches!(
                it.ty.ty.scalar(),
                Type::Float | Type::Struct(_) | Type::Named(_) | Type::Array(..)
            )
        });
        floats
            .filter_map(|operand| scope.definition(operand))
            .for_each(|one| users.entry(one).or_default().push(user));
    }
    closure(roots, |one| users.get(&one).cloned().unwrap_or_default())
}

/// For each block, those that it branches to.
pub fn successors(function: &Function<'_>, scope: &Scope<'_>) -> Vec<Vec<usize>> {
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
