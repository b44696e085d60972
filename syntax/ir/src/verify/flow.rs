//! Terminators, `phi`s, landing pads and dominance.

use super::{Verifier, dominators::Dominators};
use crate::{
    ErrorKind, Opcode, Type,
    tree::{Block, Definition, Function, Instruction, Operand, Role, Term},
};
use std::collections::HashMap;

fn is_landing_pad(block: &Block<'_>) -> bool {
    let mut opcodes = block.instructions.iter().map(|it| it.op);
    let first = opcodes.find(|op| *op != Opcode::Phi && !op.is_debug_record());
    matches!(first, Some(Opcode::LandingPad | Opcode::CatchPad | Opcode::CleanupPad))
}

/// Whether two operands of one type can be seen to be different values.
fn differ(a: &Operand<'_>, b: &Operand<'_>) -> bool {
    match (&a.value, &b.value) {
        (Term::Local(a), Term::Local(b)) | (Term::Global(a), Term::Global(b)) => a.key() != b.key(),
        (Term::Local(_), _) | (_, Term::Local(_)) => true,
        (Term::Float, Term::Float) => a.float() != b.float(),
        _ if a.is_undefined() || b.is_undefined() => a.text != b.text,
        _ => a.integer().zip(b.integer()).is_some_and(|(a, b)| a != b),
    }
}

impl<'a> Verifier<'_, 'a> {
    fn block(&self, operand: &Operand<'a>) -> Option<usize> {
        let Definition::Block(block) = self.scope.definition(operand)? else { return None };
        Some(block)
    }

    /// `is_pad` says of each block whether it is a landing pad.
    fn edges(&mut self, terminator: &Instruction<'a>, is_pad: &[bool]) {
        for (at, label) in terminator.operands.iter().enumerate() {
            let Some(to) = self.block(label) else { continue };
            let unwinds = terminator.op == Opcode::Invoke && at + 1 == terminator.operands.len();
            let message = match (is_pad[to], unwinds) {
                _ if to == 0 => "nothing may branch to the first block",
                (true, false) => "only an `invoke` may unwind to a landing pad",
                (false, true) => "an `invoke` must unwind to a `landingpad`",
                _ => continue,
            };
            self.report(ErrorKind::Flow, label.text, message);
        }
    }

    /// Each block's successors. `None` where they are not all known.
    fn successors(&mut self, function: &Function<'a>) -> Option<Vec<Vec<usize>>> {
        let (mut all, mut is_whole) = (vec![Vec::new(); function.blocks.len()], true);
        for (from, block) in function.blocks.iter().enumerate() {
            is_whole &= block.instructions.iter().all(|it| it.op != Opcode::Unreadable);
            let last = block.instructions.last();
            let Some(last) =
                last.filter(|last| last.is_terminator() || last.op == Opcode::Unreadable)
            else {
                let place = last.map(|last| last.text).or(block.label.map(|label| label.0));
                let message = "this block does not end with `ret`, `br` or another terminator";
                self.report(ErrorKind::Flow, place.unwrap_or(function.head), message);
                is_whole = false;
                continue;
            };
            is_whole &= !last.op.is_funclet();
            for label in last.operands.iter().filter(|operand| operand.ty.ty == Type::Label) {
                all[from].extend(self.block(label));
                is_whole &= self.block(label).is_some();
            }
        }
        (is_whole && !all.is_empty()).then_some(all)
    }

    fn phi(&mut self, phi: &Instruction<'a>, predecessors: &[usize]) {
        let (mut listed, mut values) = (Vec::new(), HashMap::new());
        for edge in phi.operands.chunks_exact(2) {
            let Some(from) = self.block(&edge[1]) else { return };
            listed.push(from);
            if differ(values.entry(from).or_insert(&edge[0]), &edge[0]) {
                let message = format!("this `phi` has two values for `{}`", edge[1].text);
                self.report(ErrorKind::Flow, edge[0].text, message);
            }
        }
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

    /// `place` is the instruction's block, and its position there.
    fn uses(&mut self, it: &Instruction<'a>, place: (usize, usize), dominators: &Dominators) {
        for (at, operand) in it.operands.iter().chain(it.callee.as_deref()).enumerate() {
            let Some(Definition::Instruction(home, defined)) = self.scope.definition(operand)
            else {
                continue;
            };
            // A `phi` uses a value at the end of the block that it comes from.
            let edge = it.operands.get(at + 1).filter(|_| it.op == Opcode::Phi);
            let (user, used) =
                edge.and_then(|label| self.block(label)).map_or(place, |from| (from, usize::MAX));
            let dominates = match home == user {
                true => defined < used || !dominators.is_reached(user),
                false => dominators.dominates(home, user),
            };
            if !dominates {
                let message =
                    format!("`{}` is not defined on every path to this use", operand.text);
                self.report(ErrorKind::Flow, operand.text, message);
            }
        }
    }

    fn exceptions(&mut self, function: &Function<'a>) {
        if function.attributes.iter().any(|word| word.role() == Role::Personality) {
            return;
        }
        for it in function
            .instructions()
            .filter(|it| matches!(it.op, Opcode::LandingPad | Opcode::Resume))
        {
            let message = format!("`{}` needs a function with a `personality`", it.opcode);
            self.report(ErrorKind::Flow, it.core, message);
        }
    }

    pub(super) fn flow(&mut self, function: &Function<'a>) {
        self.exceptions(function);
        let Some(successors) = self.successors(function) else { return };
        let dominators = Dominators::new(&successors);
        let mut predecessors = vec![Vec::new(); successors.len()];
        for (from, all) in successors.iter().enumerate() {
            all.iter().for_each(|&to| predecessors[to].push(from));
        }
        let is_pad: Vec<_> = function.blocks.iter().map(is_landing_pad).collect();
        for (here, block) in function.blocks.iter().enumerate() {
            let phis = block.instructions.iter().take_while(|it| it.op == Opcode::Phi).count();
            for (position, it) in block.instructions.iter().enumerate() {
                if position < phis {
                    self.phi(it, &predecessors[here]);
                } else if it.op == Opcode::Phi {
                    let message = "every `phi` must come first in its block";
                    self.report(ErrorKind::Flow, it.core, message);
                    continue;
                } else if it.is_terminator() {
                    self.edges(it, &is_pad);
                }
                self.uses(it, (here, position), &dominators);
            }
        }
    }
}
