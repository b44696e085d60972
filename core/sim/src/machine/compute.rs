//! The inner loop: operations on registers alone, each for all lanes at once.

use crate::{
    lanes::{self, Lanes, Row, WARP},
    program::{Binary, Cast, Op, Pc},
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
    /// Lanes that take no part are computed too, and dropped.
    #[inline(always)]
    fn set(&mut self, to: usize, value: impl Fn(&[Row]) -> Row) {
        let values = value(self.frame);
        lanes::assign(&mut self.frame[to], self.lanes, &values);
    }

    #[inline(always)]
    fn binary(
        &mut self,
        Binary { to, a, b, mask }: Binary,
        compute: impl Fn(u64, u64, u64) -> u64,
    ) {
        self.set(to, |frame| {
            let (a, b) = (&frame[a], &frame[b]);
            std::array::from_fn(|lane| compute(a[lane], b[lane], mask))
        });
    }

    fn cast(&mut self, to: usize, from: usize, cast: Cast) {
        self.set(to, |frame| frame[from].map(|pointer| cast.apply(pointer)));
    }

    /// Takes steps until there have been `end`.
    pub fn run<'p>(&mut self, ops: &'p [Op], end: u64) -> Halt<'p> {
        while self.steps < end {
            let op = &ops[self.pc];
            (self.pc, self.steps) = (self.pc + 1, self.steps + 1);
            let next = self.pc;
            match *op {
                Op::Move { to, from } => self.set(to, |frame| frame[from]),
                Op::Pack { to, ref parts } => self.set(to, |frame| {
                    let mut row = [0; WARP];
                    for part in parts {
                        for (all, value) in row.iter_mut().zip(&frame[part.from]) {
                            *all |= (value.unbounded_shr(part.right) & part.mask) << part.left;
                        }
                    }
                    row
                }),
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
                Op::Select { to, condition, yes, no } => self.set(to, |frame| {
                    let (condition, yes, no) = (&frame[condition], &frame[yes], &frame[no]);
                    let picks = |lane: usize| (condition[lane] & 1).wrapping_neg();
                    std::array::from_fn(|lane| yes[lane] & picks(lane) | no[lane] & !picks(lane))
                }),
                Op::Cast { to, from, cast } => self.cast(to, from, cast),
                Op::Compute(ref formula) => {
                    let lanes = self.lanes;
                    self.set(formula.to, |frame| {
                        let mut row = [0; WARP];
                        (formula.function)(frame, lanes, &mut row);
                        row
                    });
                }
                Op::Jump(target) => self.pc = target,
                Op::Branch { condition, yes, no } => {
                    let taken =
                        lanes::ballot(&self.frame[condition], |it| it & 1 == 1) & self.lanes;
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
