//! Terminators, `phi`s and dominance.

use super::Verifier;
use crate::{
    ErrorKind, Type,
    tree::{Definition, Function, Instruction, Operand, Term},
};
use petgraph::{Graph, algo::dominators::simple_fast, graph::NodeIndex};

/// When each block is entered and left in a walk of the dominator tree; `None` where it cannot be
/// reached. One block dominates another if its interval holds the other's.
fn intervals(graph: &Graph<(), ()>) -> Vec<Option<(usize, usize)>> {
    let dominators = simple_fast(graph, NodeIndex::new(0));
    let mut children = vec![Vec::new(); graph.node_count()];
    for node in graph.node_indices() {
        if let Some(parent) = dominators.immediate_dominator(node) {
            children[parent.index()].push(node.index());
        }
    }
    let (mut all, mut stack, mut clock) = (vec![None; children.len()], vec![0], 0);
    while let Some(&block) = stack.last() {
        clock += 1;
        all[block].get_or_insert((clock, clock)).1 = clock;
        match children[block].pop() {
            Some(child) => stack.push(child),
            None => drop(stack.pop()),
        }
    }
    all
}

impl<'a> Verifier<'_, 'a> {
    fn definition(&self, operand: &Operand<'a>) -> Option<Definition> {
        let Term::Local(name) = operand.value else { return None };
        Some(self.scope.get(name)?.definition)
    }

    fn block(&self, operand: &Operand<'a>) -> Option<usize> {
        let Definition::Block(block) = self.definition(operand)? else { return None };
        Some(block)
    }

    /// `None` where the edges are not all known.
    fn graph(&mut self, function: &Function<'a>) -> Option<Graph<(), ()>> {
        let (mut graph, mut is_whole) = (Graph::new(), true);
        function.blocks.iter().for_each(|_| _ = graph.add_node(()));
        for (from, block) in function.blocks.iter().enumerate() {
            let last = block.instructions.last();
            is_whole &= block.instructions.iter().all(|it| !it.opcode.is_empty());
            if !last.is_some_and(|last| last.is_terminator() || last.opcode.is_empty()) {
                let place = last.map(|last| last.text).or(block.label.map(|label| label.0));
                let message = "this block does not end with `ret`, `br` or another terminator";
                self.report(ErrorKind::Flow, place.unwrap_or(function.head), message);
                is_whole = false;
            }
            is_whole &= !last.is_some_and(|last| {
                last.opcode.starts_with("catch") || last.opcode == "cleanupret"
            });
            let operands = last.into_iter().flat_map(|last| &last.operands);
            for label in operands.filter(|operand| operand.ty.ty == Type::Label) {
                match self.block(label) {
                    Some(0) => {
                        self.report(
                            ErrorKind::Flow,
                            label.text,
                            "nothing may branch to the first block",
                        );
                    }
                    Some(to) => _ = graph.add_edge(NodeIndex::new(from), NodeIndex::new(to), ()),
                    None => is_whole = false,
                }
            }
        }
        is_whole.then_some(graph)
    }

    fn phi(&mut self, phi: &Instruction<'a>, predecessors: &[usize]) {
        let labels = phi.operands.iter().skip(1).step_by(2);
        let Some(mut listed) = labels.map(|label| self.block(label)).collect::<Option<Vec<_>>>()
        else {
            return;
        };
        listed.sort_unstable();
        if listed != predecessors {
            let message = format!(
                "this `phi` must list exactly the blocks that branch to its own, once for each of \
                 the {} edges",
                predecessors.len()
            );
            self.report(ErrorKind::Flow, phi.core, message);
        }
    }

    pub(super) fn flow(&mut self, function: &Function<'a>) {
        let Some(graph) = self.graph(function).filter(|graph| graph.node_count() > 0) else {
            return;
        };
        let intervals = intervals(&graph);
        for (here, block) in function.blocks.iter().enumerate() {
            let incoming = graph.neighbors_directed(NodeIndex::new(here), petgraph::Incoming);
            let mut predecessors: Vec<_> = incoming.map(NodeIndex::index).collect();
            predecessors.sort_unstable();
            let phis = block.instructions.iter().take_while(|it| it.opcode == "phi").count();
            for (position, it) in block.instructions.iter().enumerate() {
                if position < phis {
                    self.phi(it, &predecessors);
                } else if it.opcode == "phi" {
                    self.report(
                        ErrorKind::Flow,
                        it.core,
                        "every `phi` must come first in its block",
                    );
                    continue;
                }
                for (at, operand) in it.operands.iter().enumerate() {
                    let Some(Definition::Instruction(home, defined)) = self.definition(operand)
                    else {
                        continue;
                    };
                    // A `phi` uses a value at the end of the block that it comes from.
                    let edge = it.operands.get(at + 1).filter(|_| position < phis);
                    let (user, used) = match edge.and_then(|label| self.block(label)) {
                        Some(from) => (from, usize::MAX),
                        None => (here, position),
                    };
                    let dominates = match (intervals[home], intervals[user]) {
                        (_, None) => true,
                        _ if home == user => defined < used,
                        (home, Some(user)) => {
                            home.is_some_and(|home| home.0 < user.0 && user.1 < home.1)
                        }
                    };
                    if !dominates {
                        let message =
                            format!("`{}` is not defined on every path to this use", operand.text);
                        self.report(ErrorKind::Flow, operand.text, message);
                    }
                }
            }
        }
    }
}
