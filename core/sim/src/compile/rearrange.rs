//! The instructions that only move values: `select`, casts of bits, and parts of aggregates and vectors.

use super::{
    body::{Body, Current},
    values,
};
use crate::{
    bits::mask,
    program::{Binary, Op},
    stop::Result,
};
use llvm_ir_parser::{Opcode, Type, tree::Term};

impl<'a> Body<'_, 'a> {
    /// Where a member's registers start among an aggregate's.
    fn member_start(&self, ty: &Type, indices: &[u32]) -> Result<usize> {
        let Some((&index, rest)) = indices.split_first() else { return Ok(0) };
        let member =
            |at: u32| self.module.member(ty, at.into()).ok_or_else(|| values::unknown_type(ty));
        let before = match self.module.resolve(ty) {
            Type::Array(..) => index as usize * self.scalars(member(index)?)?.len(),
            _ => {
                (0..index).map(|at| Ok(self.scalars(member(at)?)?.len())).sum::<Result<usize>>()?
            }
        };
        Ok(before + self.member_start(member(index)?, rest)?)
    }

    pub fn rearrange(&mut self, current: &Current<'_, 'a>) -> Result {
        let Current { it, to, ty } = *current;
        let operands = it.operands.iter().map(|one| self.value(one)).collect::<Result<Vec<_>>>()?;
        let first = &it.operands.first().ok_or_else(|| current.unknown())?.ty.ty;
        let is_constant = |at: usize| !matches!(it.operands[at].value, Term::Local(_));
        match (it.op, &operands[..]) {
            (Opcode::Freeze, [value]) => self.code.copy(to, value),
            (Opcode::BitCast, [value]) if self.width(first)? == self.width(ty)? => {
                self.code.copy(to, value)
            }
            (Opcode::BitCast, [value]) => {
                let (to, from) = (self.sized(to, ty)?, self.sized(value, first)?);
                self.code.repack(&to, &from);
            }
            (Opcode::Select, [conditions, yes, no]) => {
                for (at, ((&to, &yes), &no)) in to.iter().zip(yes).zip(no).enumerate() {
                    let condition = conditions[at * conditions.len() / current.to.len()];
                    self.code.push(Op::Select { to, condition, yes, no });
                }
            }
            (Opcode::ExtractValue, [all]) => {
                self.code.copy(to, &all[self.member_start(first, &it.indices)?..])
            }
            (Opcode::InsertValue, [all, member]) => {
                let (mut all, start) = (all.clone(), self.member_start(first, &it.indices)?);
                all.splice(start..start + member.len(), member.iter().copied());
                self.code.copy(to, &all);
            }
            (Opcode::ExtractElement, [lanes, index]) if is_constant(1) => {
                let lane = (self.code.frame[index[0]] & mask(24)) as usize;
                self.code.copy(to, lanes.get(lane * to.len()..).unwrap_or_default());
            }
            (Opcode::ExtractElement, [lanes, index]) => {
                let (zero, condition) = (self.code.constant(0), self.code.register());
                self.code.copy(to, &vec![zero; to.len()]);
                for (choice, lane) in lanes.chunks(to.len().max(1)).zip(0..) {
                    let b = self.code.constant(lane);
                    self.code.push(Op::Equal(Binary { to: condition, a: index[0], b, mask: 0 }));
                    for (&to, &yes) in to.iter().zip(choice) {
                        self.code.push(Op::Select { to, condition, yes, no: to });
                    }
                }
            }
            (Opcode::InsertElement, [lanes, new, index]) => {
                for (at, (&to, &old)) in to.iter().zip(lanes).enumerate() {
                    let (lane, new) = ((at / new.len()) as u64, new[at % new.len()]);
                    match is_constant(2) {
                        true => self.code.push(Op::Move {
                            to,
                            from: if self.code.frame[index[0]] == lane { new } else { old },
                        }),
                        false => {
                            self.code.pure(to, [index[0], new, old], move |[index, new, old]| {
                                if index == lane { new } else { old }
                            })
                        }
                    }
                }
            }
            (Opcode::ShuffleVector, [a, b, picks]) if is_constant(2) => {
                let (both, parts) = ([&a[..], b].concat(), to.len() / picks.len().max(1));
                for (at, &to) in to.iter().enumerate() {
                    let lane = (self.code.frame[picks[at / parts]] & mask(24)) as usize;
                    self.code.push(Op::Move {
                        to,
                        from: both.get(lane * parts + at % parts).copied().unwrap_or(both[0]),
                    });
                }
            }
            _ => return Err(current.unknown()),
        }
        Ok(())
    }
}
