//! Collects operations, registers and labels.

mod finish;

use crate::{
    address::Space,
    bits::mask,
    lanes::{self, ALL_LANES, Lanes, Row},
    program::{Action, Binary, Bits, Cast, Effect, Formula, Op, Pc, Reg, Site, Stack},
    stop::Stop,
};
use ptx_explorer_source::Code;
use std::collections::{BTreeSet, HashMap, HashSet};

/// Stands for a [`Pc`] in jumps until [`CodeBuilder::finish`].
pub type Label = usize;

#[derive(Default)]
pub struct CodeBuilder {
    ops: Vec<Op>,
    sites: Vec<Site>,
    labels: Vec<Pc>,
    /// Of the current routine.
    first_label: Label,
    /// Of what is being compiled.
    pub site: Site,
    /// The largest count that a `setmaxnreg.inc` asks for.
    pub most_registers: Option<u64>,
    /// What the module uses that no recording has.
    unrecorded: BTreeSet<String>,
    /// The rest is the current routine's.
    pub frame: Vec<u64>,
    /// The registers that PTX knows as predicates, where that changes an instruction's meaning.
    pub predicates: Vec<Reg>,
    /// The results of each `mul` that names no rounding.
    pub loose_products: HashSet<Reg>,
    /// Those that stand for a `_`.
    pub sinks: HashSet<Reg>,
    constants: HashMap<u64, Reg>,
    /// Those that hold an address in the block's own shared memory, as rank 0 has it.
    shared_addresses: HashMap<u64, Reg>,
    carry: Option<Reg>,
}

/// Not inlined, so that each formula has one loop of its own and no more.
#[inline(never)]
fn in_some_lanes<const N: usize>(
    frame: &mut [Row],
    lanes: Lanes,
    (to, from): (Reg, [Reg; N]),
    compute: &dyn Fn([u64; N]) -> u64,
) {
    lanes::each(lanes).for_each(|lane| frame[to][lane] = compute(from.map(|at| frame[at][lane])));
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

    pub fn sink(&mut self) -> Reg {
        let register = self.register();
        self.sinks.insert(register);
        register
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

    /// A constant to which each block adds its rank: an address in its own shared memory.
    pub fn shared_address(&mut self, value: u64) -> Reg {
        *self.shared_addresses.entry(value).or_insert_with(|| {
            self.frame.push(value);
            self.frame.len() - 1
        })
    }

    /// That of a variable.
    pub fn address(&mut self, value: u64, space: Space) -> Reg {
        if space == Space::Shared { self.shared_address(value) } else { self.constant(value) }
    }

    /// A constant of the same kind, so much larger.
    pub fn displaced(&mut self, constant: Reg, offset: u64) -> Reg {
        let value = self.frame[constant];
        match self.shared_addresses.get(&value) == Some(&constant) {
            true => self.shared_address(value.wrapping_add(offset)),
            false => self.constant(value.wrapping_add(offset)),
        }
    }

    /// The current routine's carry flag.
    pub fn carry(&mut self) -> Reg {
        self.carry.unwrap_or_else(|| {
            let flag = self.register();
            *self.carry.insert(flag)
        })
    }

    pub fn is_constant(&self, register: Reg) -> bool {
        let mut kinds = [&self.constants, &self.shared_addresses].into_iter();
        kinds.any(|known| known.get(&self.frame[register]) == Some(&register))
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(Pc::MAX);
        self.labels.len() - 1
    }

    pub fn place(&mut self, label: Label) {
        self.labels[label] = self.here();
    }

    pub fn copy(&mut self, to: &[Reg], from: &[Reg]) {
        to.iter().zip(from).for_each(|(&to, &from)| self.push(Op::Move { to, from }));
    }

    /// A simple `compute` becomes vector instructions.
    pub fn pure<const N: usize>(
        &mut self,
        to: Reg,
        from: [Reg; N],
        compute: impl Fn([u64; N]) -> u64 + Send + Sync + 'static,
    ) {
        let function = Box::new(move |frame: &mut [Row], lanes| match lanes {
            ALL_LANES => lanes::compute(frame, to, from, &compute),
            _ => in_some_lanes(frame, lanes, (to, from), &compute),
        });
        self.push(Op::Compute(Box::new(Formula { to, from: from.into(), function })));
    }

    /// As [`Self::pure`], into a new register.
    pub fn derive<const N: usize>(
        &mut self,
        from: [Reg; N],
        compute: impl Fn([u64; N]) -> u64 + Send + Sync + 'static,
    ) -> Reg {
        let to = self.register();
        self.pure(to, from, compute);
        to
    }

    /// From so many bits to `wide`.
    pub fn sign_extend(&mut self, to: Reg, from: Reg, bits: u32, wide: u32) {
        let three = Binary { to, a: self.constant(0), b: from, mask: mask(wide) };
        self.push(Op::Index { three, scale: 1, unused: 64 - bits });
    }

    /// Gives a register with the other kind of address.
    pub fn cast(&mut self, from: Reg, cast: Cast) -> Reg {
        let (Cast::Accessed(space) | Cast::ToGeneric(space) | Cast::FromGeneric(space)) = cast;
        if space == Space::Generic {
            return from;
        }
        let to = self.register();
        self.push(Op::Cast { to, from, cast });
        to
    }

    pub fn act(&mut self, action: Action, inputs: &[Reg], outputs: &[Reg]) {
        let (inputs, outputs) = (inputs.into(), outputs.into());
        self.push(Op::Effect(Box::new(Effect { action, inputs, outputs })));
    }

    /// An action whose result goes into a new register.
    pub fn produce(&mut self, action: Action, inputs: &[Reg]) -> Reg {
        let to = self.register();
        self.act(action, inputs, &[to]);
        to
    }

    /// Gives a register with a pointer into local memory.
    pub fn allocate(&mut self, size: Reg, alignment: u64) -> Reg {
        self.produce(Action::Stack(Stack::Allocate { alignment }), &[size])
    }

    /// Made when a thread first comes here.
    pub fn note(&mut self, code: Code, message: String, help: &'static str) {
        self.act(Action::Note { code, message, help }, &[], &[]);
    }

    /// Adds to the one note of what was not compared with a card. That costs a loop nothing.
    pub fn follows_isa(&mut self, what: &str) {
        self.unrecorded.insert(what.into());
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
        let placed = |all: &[(Reg, u32)]| -> Vec<(Reg, u32, u32)> {
            let place = |end: &mut u32, &(register, bits): &(Reg, u32)| {
                *end += bits;
                Some((register, *end - bits, *end))
            };
            all.iter().scan(0, place).collect()
        };
        let mut from = placed(from);
        // No source may be overwritten while it is still needed.
        let early = &to[..to.len().saturating_sub(1)];
        for (source, ..) in from.iter_mut().filter(|it| early.iter().any(|(to, _)| *to == it.0)) {
            let to = self.register();
            self.push(Op::Move { to, from: std::mem::replace(source, to) });
        }
        for (to, start, end) in placed(to) {
            let part = |&(from, at, until): &(Reg, u32, u32)| {
                let (low, high) = (at.max(start), until.min(end).min(at + 64));
                (low < high).then(|| Bits {
                    from,
                    right: low - at,
                    mask: mask(high - low),
                    left: low - start,
                })
            };
            self.push(Op::Pack { to, parts: from.iter().filter_map(part).collect() });
        }
    }

    /// Gives the frame of the routine that has ended, and its shared addresses.
    pub fn end_routine(&mut self) -> (Vec<u64>, Vec<Reg>) {
        self.push(Op::Stop(Stop::fault(
            Code::Unreachable,
            "the thread runs off the end of a function",
        )));
        // So no jump leaves its routine, even if what it goes to was refused.
        let last = self.here() - 1;
        self.labels[self.first_label..].iter_mut().for_each(|place| *place = last.min(*place));
        self.first_label = self.labels.len();
        self.constants.clear();
        self.carry = None;
        self.predicates.clear();
        self.loose_products.clear();
        self.sinks.clear();
        (std::mem::take(&mut self.frame), self.shared_addresses.drain().map(|(_, it)| it).collect())
    }
}
