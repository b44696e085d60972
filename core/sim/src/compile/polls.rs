//! Tells the volatile loads that wait for a flag from those that fetch data.

use super::flow;
use llvm_ir_parser::{
    Opcode,
    tree::{Definition, Function, Instruction, Module, Scope},
};
use std::collections::HashSet;

fn is_volatile(it: &Instruction<'_>) -> bool {
    it.word("volatile").is_some() || flow::asm_has(it, |name| name.has("volatile"))
}

/// Each edge that closes a loop, from its latch to its header.
fn back_edges(successors: &[Vec<usize>]) -> Vec<(usize, usize)> {
    let (mut is_seen, mut is_open) = (vec![false; successors.len()], vec![false; successors.len()]);
    let (mut edges, mut path) = (Vec::new(), vec![(0, 0)]);
    while let Some((block, next)) = path.pop() {
        (is_seen[block], is_open[block]) = (true, next < successors[block].len());
        let Some(&target) = successors[block].get(next) else { continue };
        path.push((block, next + 1));
        if is_open[target] {
            edges.push((block, target));
        } else if !is_seen[target] {
            path.push((target, 0));
        }
    }
    edges
}

/// The blocks that can leave a loop, and those that can skip one: a loop's first test is often
/// peeled off.
fn loop_tests(successors: &[Vec<usize>]) -> HashSet<usize> {
    let mut predecessors = vec![Vec::new(); successors.len()];
    for (block, targets) in successors.iter().enumerate() {
        targets.iter().for_each(|&target| predecessors[target].push(block));
    }
    let mut edges = back_edges(successors);
    edges.sort_by_key(|&(_, header)| header);
    let mut tests = HashSet::new();
    for latches in edges.chunk_by(|a, b| a.1 == b.1) {
        let header = latches[0].1;
        let mut inside = HashSet::from([header]);
        let mut work: Vec<_> = latches.iter().map(|&(latch, _)| latch).collect();
        while let Some(block) = work.pop() {
            if inside.insert(block) {
                work.extend(&predecessors[block]);
            }
        }
        let leaves = |block: &&usize| successors[**block].iter().any(|it| !inside.contains(it));
        tests.extend(inside.iter().filter(leaves));
        for &entry in predecessors[header].iter().filter(|entry| !inside.contains(entry)) {
            match successors[entry][..] {
                [_] => tests.extend(&predecessors[entry]),
                _ => tests.extend([entry]),
            }
        }
    }
    tests
}

/// The values that decide when a loop ends, and with `returns` those that make the result.
fn deciding(function: &Function<'_>, scope: &Scope<'_>, returns: bool) -> HashSet<Definition> {
    let tests = loop_tests(&flow::successors(function, scope));
    let mut roots = Vec::new();
    for (definition, it) in function.definitions() {
        let is_test = it.is_terminator()
            && matches!(definition, Definition::Instruction(block, _) if tests.contains(&block));
        let loops = flow::asm_has(it, |name| name.opcode == ptx_explorer_ptx::Opcode::Bra);
        if is_test || loops || returns && it.op == Opcode::Ret {
            roots.push(definition);
        }
    }
    flow::origins(function, scope, &flow::variables(function, scope), roots)
}

/// The functions whose result decides when a caller's loop ends, or is passed on by a caller.
pub fn polled<'a>(module: &Module<'a>, callers: &[&Function<'a>]) -> HashSet<String> {
    let mut names = HashSet::new();
    if !callers.iter().any(|function| function.instructions().any(is_volatile)) {
        return names;
    }
    for caller in callers {
        let deciding = deciding(caller, &caller.scope(module), true);
        let calls = caller.definitions().filter(|(at, _)| deciding.contains(at));
        names.extend(calls.filter_map(|(_, it)| Some(it.called()?.key().into_owned())));
    }
    names
}

/// What a function polls. One that `is_polled` and only fetches a value polls that.
pub fn of(function: &Function<'_>, scope: &Scope<'_>, is_polled: bool) -> HashSet<Definition> {
    match function.instructions().filter(|it| is_volatile(it)).count() {
        0 => HashSet::new(),
        count => deciding(function, scope, is_polled && count == 1),
    }
}
