//! The inner loop: operations on registers alone, each for all lanes at once.

use crate::{
    address::Space,
    lanes::{self, ALL_LANES, Lanes, Row},
    program::{Binary, Bits, Cast, Op, Pc, Reg},
};

/// Lanes that run through a frame.
pub struct Runner<'r> {
    pub frame: &'r mut [Row],
    pub lanes: Lanes,
    pub pc: Pc,
    pub steps: u64,
    /// Where other lanes of the warp stand, if any are ready to go on.
    pub others: Option<Pc>,
}

/// Why a runner has stopped.
pub enum Halt<'p> {
    OutOfSteps,
    /// Other lanes may be the ones to go on.
    NearOthers,
    /// These lanes go to another place than the rest.
    Parted(Lanes, Pc),
    /// The operation needs the whole machine.
    At(&'p Op),
}

impl Runner<'_> {
    #[inline(always)]
    fn set<const N: usize>(&mut self, to: Reg, from: [Reg; N], compute: impl Fn([u64; N]) -> u64) {
        if self.lanes == ALL_LANES {
            return lanes::compute(self.frame, to, from, compute);
        }
        for lane in lanes::each(self.lanes) {
            self.frame[to][lane] = compute(from.map(|at| self.frame[at][lane]));
        }
    }

    #[inline(always)]
    fn binary(
        &mut self,
        Binary { to, a, b, mask }: Binary,
        compute: impl Fn(u64, u64, u64) -> u64,
    ) {
        self.set(to, [a, b], |[a, b]| compute(a, b, mask));
    }

    fn pack(&mut self, to: Reg, parts: &[Bits]) {
        let bits = |part: &Bits, value: u64| (value >> part.right & part.mask) << part.left;
        match parts {
            [a] => self.set(to, [a.from], |[x]| bits(a, x)),
            [a, b] => self.set(to, [a.from, b.from], |[x, y]| bits(a, x) | bits(b, y)),
            _ => lanes::each(self.lanes).for_each(|lane| {
                let all = parts.iter().map(|part| bits(part, self.frame[part.from][lane]));
                self.frame[to][lane] = all.fold(0, |all, part| all | part);
            }),
        }
    }

    fn cast(&mut self, to: Reg, from: Reg, cast: Cast) {
        // The common ones get a loop each.
        match cast {
            Cast::Accessed(Space::Global) => {
                self.set(to, [from], |[it]| Space::Global.accessed(it))
            }
            Cast::Accessed(Space::Shared) => {
                self.set(to, [from], |[it]| Space::Shared.accessed(it))
            }
            _ => self.set(to, [from], |[pointer]| cast.apply(pointer)),
        }
    }

    /// Takes steps until there have been `end`.
    pub fn run<'p>(&mut self, ops: &'p [Op], end: u64) -> Halt<'p> {
        while self.steps < end {
            let op = &ops[self.pc];
            (self.pc, self.steps) = (self.pc + 1, self.steps + 1);
            let next = self.pc;
            match *op {
                Op::Move { to, from } => self.set(to, [from], |[value]| value),
                Op::Pack { to, ref parts } => self.pack(to, parts),
                Op::Add(it) => self.binary(it, |a, b, mask| a.wrapping_add(b) & mask),
                Op::Sub(it) => self.binary(it, |a, b, mask| a.wrapping_sub(b) & mask),
                Op::Mul(it) => self.binary(it, |a, b, mask| a.wrapping_mul(b) & mask),
                Op::And(it) => self.binary(it, |a, b, _| a & b),
                Op::Or(it) => self.binary(it, |a, b, _| a | b),
                Op::Xor(it) => self.binary(it, |a, b, _| a ^ b),
                Op::Shl(it) => self.binary(it, |a, b, mask| a.unbounded_shl(b as u32) & mask),
                Op::Shr(it) => self.binary(it, |a, b, _| a.unbounded_shr(b as u32)),
                Op::Less(it) => self.binary(it, |a, b, bias| (a ^ bias < b ^ bias).into()),
                Op::LessOrEqual(it) => self.binary(it, |a, b, bias| (a ^ bias <= b ^ bias).into()),
                Op::Equal(it) => self.binary(it, |a, b, _| (a == b).into()),
                Op::NotEqual(it) => self.binary(it, |a, b, _| (a != b).into()),
                Op::Index { three, scale, unused } => self.binary(three, |a, b, mask| {
                    let index = ((b << unused).cast_signed() >> unused).cast_unsigned();
                    a.wrapping_add(index.wrapping_mul(scale)) & mask
                }),
                Op::Select { to, condition, yes, no } => {
                    self.set(to, [condition, yes, no], |[condition, yes, no]| {
                        no ^ (yes ^ no) & (condition & 1).wrapping_neg()
                    })
                }
                Op::Cast { to, from, cast } => self.cast(to, from, cast),
                Op::Compute(ref formula) => (formula.function)(self.frame, self.lanes),
                Op::Jump(target) => self.pc = target,
                Op::Branch { condition, yes, no } => {
                    let (same, holds) = lanes::with_first(&self.frame[condition], self.lanes, 1);
                    let taken = if holds == 1 { same } else { self.lanes & !same };
                    self.pc = if taken == self.lanes { yes } else { no };
                    if taken != 0 && taken != self.lanes {
                        return Halt::Parted(taken, yes);
                    }
                }
                Op::Transfer(_) | Op::Effect(_) | Op::Collective(_) | Op::Stop(_) => {
                    return Halt::At(op);
                }
            }
            if self.others.is_some_and(|others| self.pc != next || self.pc == others) {
                return Halt::NearOthers;
            }
        }
        Halt::OutOfSteps
    }
}
