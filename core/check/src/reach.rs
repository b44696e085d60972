//! Which of some variables each function uses, itself or in what it calls.
//!
//! Kernels may share most of their calls, so the calls are followed once for all of them.

use indexmap::IndexSet;
use llvm_ir_parser::tree::{Function, Module, Name};
use petgraph::{Graph, algo::kosaraju_scc, graph::NodeIndex};
use std::{borrow::Cow, collections::HashMap};

/// Functions that all reach the same variables.
#[derive(Default)]
struct Part {
    variables: IndexSet<usize>,
    /// The parts that they call.
    called: IndexSet<usize>,
    /// At least the bytes that they reach: a variable counts once for each way to it.
    most_bytes: u64,
}

pub struct Reach<'a> {
    /// A function that reaches no variable has none.
    part_of: HashMap<Cow<'a, str>, usize>,
    parts: Vec<Part>,
}

fn named<'a>(function: &Function<'a>) -> IndexSet<Cow<'a, str>> {
    let mut all = IndexSet::new();
    for it in function.instructions() {
        it.walk(&mut |operand| all.extend(operand.global().map(Name::key)));
    }
    all
}

impl<'a> Reach<'a> {
    /// `variables` has the key and the size of each.
    pub fn new(module: &Module<'a>, variables: &[(Cow<'a, str>, u64)]) -> Self {
        let positions: HashMap<_, _> = variables.iter().map(|one| &one.0).zip(0..).collect();
        let mut calls = Graph::<_, ()>::new();
        let nodes: HashMap<_, NodeIndex> =
            module.functions.iter().map(|one| (one.name.key(), calls.add_node(one))).collect();
        let names: Vec<_> = module.functions.iter().map(named).collect();
        for (caller, names) in names.iter().enumerate() {
            for &callee in names.iter().filter_map(|name| nodes.get(name)) {
                calls.add_edge(NodeIndex::new(caller), callee, ());
            }
        }
        let mut reach = Self { part_of: HashMap::new(), parts: Vec::new() };
        // Each cycle of calls comes after all that it calls.
        for cycle in kosaraju_scc(&calls) {
            let mut part = Part::default();
            for name in cycle.iter().flat_map(|node| &names[node.index()]) {
                part.variables.extend(positions.get(name).copied());
                part.called.extend(reach.part_of.get(name).copied());
            }
            if let Some(number) = reach.add(part, variables) {
                reach.part_of.extend(cycle.iter().map(|&node| (calls[node].name.key(), number)));
            }
        }
        reach
    }

    /// Gives its number, or that of the one part that it calls and adds nothing to.
    fn add(&mut self, mut part: Part, variables: &[(Cow<'a, str>, u64)]) -> Option<usize> {
        let only = part.called.first().copied().filter(|_| part.called.len() == 1);
        match only {
            Some(only) if part.variables.is_subset(&self.parts[only].variables) => {
                return Some(only);
            }
            None if part.variables.is_empty() && part.called.is_empty() => return None,
            _ => {}
        }
        let own = part.variables.iter().map(|&at| variables[at].1);
        let called = part.called.iter().map(|&at| self.parts[at].most_bytes);
        part.most_bytes = own.chain(called).fold(0, u64::saturating_add);
        self.parts.push(part);
        Some(self.parts.len() - 1)
    }

    /// Costs nothing, and is never less than the bytes of [`Self::variables`].
    pub fn most_bytes(&self, function: &Function<'_>) -> u64 {
        self.part_of.get(&*function.name.key()).map_or(0, |&at| self.parts[at].most_bytes)
    }

    /// Their positions, in order.
    pub fn variables(&self, function: &Function<'_>) -> Vec<usize> {
        let mut parts =
            IndexSet::<usize>::from_iter(self.part_of.get(&*function.name.key()).copied());
        let (mut variables, mut next) = (Vec::new(), 0);
        while let Some(part) = parts.get_index(next).map(|&at| &self.parts[at]) {
            variables.extend(&part.variables);
            parts.extend(&part.called);
            next += 1;
        }
        variables.sort_unstable();
        variables.dedup();
        variables
    }
}
