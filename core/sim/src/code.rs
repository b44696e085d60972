//! Collects operations, registers and labels.

use crate::{
    machine::{Machine, ThreadId},
    program::{Op, Pc, Reg, Site},
    stop::{Result, Stop},
};
use ptx_explorer_source::{Code, Severity};
use std::collections::{HashMap, HashSet};

/// Stands for a [`Pc`] in jumps until [`CodeBuilder::finish`].
pub type Label = usize;

#[derive(Default)]
pub struct CodeBuilder {
    ops: Vec<Op>,
    sites: Vec<Site>,
    labels: Vec<Pc>,
    /// Of what is being compiled.
    pub site: Site,
    /// Whether what that reads decides when a loop ends.
    pub polls: bool,
    /// The opcodes and registers of inline asm that have been held to the target.
    pub taken_by_ptxas: HashSet<String>,
    /// The largest count that a `setmaxnreg.inc` asks for.
    pub most_registers: Option<u64>,
    /// These four are the current routine's.
    pub frame: Vec<u64>,
    pub steering: Vec<Reg>,
    /// The registers that PTX knows as predicates, where that changes an instruction's meaning.
    pub predicates: Vec<Reg>,
    constants: HashMap<u64, Reg>,
    carry: Option<Reg>,
}

impl CodeBuilder {
    pub fn here(&self) -> Pc {
        self.ops.len()
    }

    pub fn push(&mut self, op: Op) {
        self.ops.push(op);
        self.sites.push(self.site);
    }

    /// Replaces what was emitted since `start` by the reason why it cannot be run.
    pub fn refuse(&mut self, start: Pc, stop: Stop) {
        self.ops.truncate(start);
        self.sites.truncate(start);
        self.push(Op::Stop(stop));
    }

    pub fn register(&mut self) -> Reg {
        self.frame.push(0);
        self.frame.len() - 1
    }

    /// Consecutive ones.
    pub fn registers(&mut self, count: usize) -> Vec<Reg> {
        (0..count).map(|_| self.register()).collect()
    }

    pub fn constant(&mut self, value: u64) -> Reg {
        *self.constants.entry(value).or_insert_with(|| {
            self.frame.push(value);
            self.frame.len() - 1
        })
    }

    /// The current routine's carry flag.
    pub fn carry(&mut self) -> Reg {
        self.carry.unwrap_or_else(|| {
            let flag = self.register();
            self.steering.push(flag);
            *self.carry.insert(flag)
        })
    }

    pub fn is_constant(&self, register: Reg) -> bool {
        self.constants.get(&self.frame[register]) == Some(&register)
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(0);
        self.labels.len() - 1
    }

    pub fn place(&mut self, label: Label) {
        self.labels[label] = self.here();
    }

    pub fn copy(&mut self, to: &[Reg], from: &[Reg]) {
        to.iter().zip(from).for_each(|(&to, &from)| self.push(Op::Move { to, from }));
    }

    pub fn pure<const N: usize>(
        &mut self,
        to: Reg,
        from: [Reg; N],
        compute: impl Fn([u64; N]) -> u64 + 'static,
    ) {
        self.push(Op::Pure(Box::new(move |r| r[to] = compute(from.map(|at| r[at])))));
    }

    /// As [`Self::pure`], into a new register.
    pub fn derive<const N: usize>(
        &mut self,
        from: [Reg; N],
        compute: impl Fn([u64; N]) -> u64 + 'static,
    ) -> Reg {
        let to = self.register();
        self.pure(to, from, compute);
        to
    }

    pub fn effect(&mut self, effect: impl Fn(&mut Machine<'_>, ThreadId) -> Result + 'static) {
        self.push(Op::Effect(Box::new(effect)));
    }

    /// An effect with a result.
    pub fn produce(
        &mut self,
        to: Reg,
        effect: impl Fn(&mut Machine<'_>, ThreadId) -> Result<u64> + 'static,
    ) {
        self.effect(move |machine, thread| {
            effect(machine, thread).map(|value| machine.set(thread, to, value))
        });
    }

    /// Made when a thread first comes here.
    pub fn note(&mut self, code: Code, message: String, help: &'static str) {
        self.effect(move |machine, thread| {
            machine.remark(thread, Severity::Note, code, |_| (message.clone(), help));
            Ok(())
        });
    }

    pub fn may_differ(&mut self, message: String) {
        self.note(
            Code::Approximate,
            message,
            "the last bits of such results may differ from a GPU's",
        );
    }

    pub fn approximate(&mut self, what: String) {
        self.may_differ(format!("{what} is approximate on the card, and correctly rounded here"));
    }

    /// Gives the bits of `from`, lowest first, to `to`. Each register comes with its width.
    pub fn repack(&mut self, to: &[(Reg, u32)], from: &[(Reg, u32)]) {
        let placed = |all: &[(Reg, u32)]| -> Vec<(Reg, i64, u32)> {
            let place = |start: &mut i64, &(register, bits): &(Reg, u32)| {
                *start += i64::from(bits);
                Some((register, *start - i64::from(bits), bits))
            };
            all.iter().scan(0, place).collect()
        };
        let from = placed(from);
        for (to, start, bits) in placed(to) {
            let overlaps = |&&(_, at, width): &&(Reg, i64, u32)| {
                at < start + i64::from(bits) && start < at + i64::from(width)
            };
            let parts: Vec<_> = from.iter().filter(overlaps).copied().collect();
            self.push(Op::Pure(Box::new(move |r| {
                let part = |&(register, at, width): &(Reg, i64, u32)| {
                    let value = r[register] & crate::bits::mask(width);
                    if at >= start { value << (at - start) } else { value >> (start - at) }
                };
                r[to] = parts.iter().map(part).fold(0, |all, part| all | part)
                    & crate::bits::mask(bits);
            })));
        }
    }

    /// The frame and the steering registers of the routine that has ended.
    pub fn end_routine(&mut self) -> (Vec<u64>, Vec<Reg>) {
        self.push(Op::Stop(Stop::fault(
            Code::Unreachable,
            "the thread runs off the end of a function",
        )));
        self.constants.clear();
        self.carry = None;
        self.predicates.clear();
        (std::mem::take(&mut self.frame), std::mem::take(&mut self.steering))
    }

    pub fn finish(mut self) -> (Vec<Op>, Vec<Site>) {
        for op in &mut self.ops {
            match op {
                Op::Jump(target) => *target = self.labels[*target],
                Op::Branch { yes, no, .. } => (*yes, *no) = (self.labels[*yes], self.labels[*no]),
                _ => {}
            }
        }
        (self.ops, self.sites)
    }
}
