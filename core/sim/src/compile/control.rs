//! Branches, returns, and the `phi`s on their edges.

use super::{
    body::{Body, Current},
    values,
};
use crate::{
    code::Label,
    program::{Action, Binary, Op},
    stop::{Result, Stop},
};
use llvm_ir_parser::{
    Opcode,
    tree::{Definition, Operand},
};
use ptx_explorer_source::Code;
use std::collections::HashSet;

impl<'a> Body<'_, 'a> {
    /// Where to jump for an edge. If it has `phi`s, that is a new label, which goes into `stubs`.
    fn edge(&mut self, target: &Operand<'a>, stubs: &mut Vec<(Label, usize)>) -> Result<Label> {
        let Some(Definition::Block(block)) = self.scope.definition(target) else {
            return Err(values::unknown_type(&target.ty.ty));
        };
        if self.function.blocks[block]
            .instructions
            .first()
            .is_none_or(|first| first.op != Opcode::Phi)
        {
            return Ok(self.labels[block]);
        }
        stubs.push((self.code.label(), block));
        Ok(stubs[stubs.len() - 1].0)
    }

    fn cross(&mut self, from: usize, block: usize) -> Result {
        let (mut targets, mut sources) = (Vec::new(), Vec::new());
        let phis = self.function.blocks[block]
            .instructions
            .iter()
            .enumerate()
            .filter(|(_, it)| it.op == Opcode::Phi);
        for (at, phi) in phis {
            let mut edges = phi.operands.chunks_exact(2);
            let is_ours = |edge: &&[Operand<'a>]| {
                self.scope.definition(&edge[1]) == Some(Definition::Block(from))
            };
            if let Some(edge) = edges.find(is_ours) {
                targets.extend(self.values[&Definition::Instruction(block, at)].clone()?);
                sources.extend(self.value(&edge[0])?);
            }
        }
        // All are read before any is written.
        let overwritten: HashSet<_> = targets.iter().collect();
        for source in sources.iter_mut().filter(|source| overwritten.contains(&**source)) {
            let to = self.code.register();
            self.code.push(Op::Move { to, from: std::mem::replace(source, to) });
        }
        self.code.copy(&targets, &sources);
        self.code.push(Op::Jump(self.labels[block]));
        Ok(())
    }

    pub fn terminator(&mut self, block: usize, current: &Current<'_, 'a>) -> Result {
        let mut stubs = Vec::new();
        match (current.it.op, &current.it.operands[..]) {
            (Opcode::Br, [target]) => {
                let label = self.edge(target, &mut stubs)?;
                if stubs.is_empty() {
                    self.code.push(Op::Jump(label));
                }
            }
            (Opcode::Br, [condition, yes, no]) => {
                let (condition, yes, no) =
                    (self.one(condition)?, self.edge(yes, &mut stubs)?, self.edge(no, &mut stubs)?);
                self.code.push(Op::Branch { condition, yes, no });
            }
            (Opcode::Switch, [value, default, cases @ ..]) if self.width(&value.ty.ty)? <= 64 => {
                let (a, condition) = (self.one(value)?, self.code.register());
                for case in cases.chunks_exact(2) {
                    let (b, yes, no) =
                        (self.one(&case[0])?, self.edge(&case[1], &mut stubs)?, self.code.label());
                    self.code.push(Op::Equal(Binary { to: condition, a, b, mask: 0 }));
                    self.code.push(Op::Branch { condition, yes, no });
                    self.code.place(no);
                }
                let default = self.edge(default, &mut stubs)?;
                self.code.push(Op::Jump(default));
            }
            (Opcode::Ret, returned) => {
                let values = returned.first().map_or(Ok(Vec::new()), |value| self.value(value))?;
                self.code.act(Action::Return, &values, &[]);
            }
            (Opcode::Unreachable, _) => {
                return Err(Stop::fault(Code::Unreachable, "the thread reaches `unreachable`"));
            }
            _ => return Err(current.unknown()),
        }
        stubs.into_iter().try_for_each(|(label, target)| {
            self.code.place(label);
            self.cross(block, target)
        })
    }
}
