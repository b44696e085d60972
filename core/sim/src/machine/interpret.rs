//! The inner loop: one thread's operations, until it stops running.

use super::{Machine, State, ThreadId};
use crate::{
    bits::little_endian,
    program::{Binary, Op},
    stop::Result,
};

impl<'p> Machine<'p> {
    /// Takes steps while the thread runs and there have been fewer than `end`.
    pub(super) fn interpret(&mut self, id: ThreadId, end: u64) -> Result {
        while self.steps < end && self.threads[id].state == State::Running {
            // Out of the thread, the registers can be borrowed beside the machine.
            let mut registers = std::mem::take(&mut self.threads[id].registers);
            let base = self.threads[id].base;
            let pending = self.straight(id, &mut registers[base..], end);
            self.threads[id].registers = registers;
            match pending? {
                Some(Op::Effect(effect)) => effect(self, id)?,
                Some(Op::Collective(collective)) => self.gather(id, collective)?,
                Some(Op::Stop(stop)) => return Err(stop.clone()),
                _ => {}
            }
        }
        Ok(())
    }

    /// Runs up to an operation that needs the whole machine, and returns that.
    fn straight(&mut self, id: ThreadId, r: &mut [u64], end: u64) -> Result<Option<&'p Op>> {
        let ops = &self.program.ops[..];
        let (mut pc, mut steps) = (self.threads[id].pc, self.steps);
        let pending = loop {
            if steps >= end {
                break None;
            }
            let op = &ops[pc];
            (pc, steps) = (pc + 1, steps + 1);
            match *op {
                Op::Move { to, from } => r[to] = r[from],
                Op::Add(Binary { to, a, b, mask }) => r[to] = r[a].wrapping_add(r[b]) & mask,
                Op::Sub(Binary { to, a, b, mask }) => r[to] = r[a].wrapping_sub(r[b]) & mask,
                Op::Mul(Binary { to, a, b, mask }) => r[to] = r[a].wrapping_mul(r[b]) & mask,
                Op::And(Binary { to, a, b, .. }) => r[to] = r[a] & r[b],
                Op::Or(Binary { to, a, b, .. }) => r[to] = r[a] | r[b],
                Op::Xor(Binary { to, a, b, .. }) => r[to] = r[a] ^ r[b],
                Op::Shl(Binary { to, a, b, mask }) => {
                    r[to] = r[a].unbounded_shl(r[b] as u32) & mask
                }
                Op::Shr(Binary { to, a, b, .. }) => r[to] = r[a].unbounded_shr(r[b] as u32),
                Op::Less(Binary { to, a, b, mask }) => r[to] = (r[a] ^ mask < r[b] ^ mask).into(),
                Op::LessOrEqual(Binary { to, a, b, mask }) => {
                    r[to] = (r[a] ^ mask <= r[b] ^ mask).into();
                }
                Op::Equal(Binary { to, a, b, .. }) => r[to] = (r[a] == r[b]).into(),
                Op::NotEqual(Binary { to, a, b, .. }) => r[to] = (r[a] != r[b]).into(),
                Op::Index { three: Binary { to, a, b, mask }, scale, unused } => {
                    let index = ((r[b] << unused).cast_signed() >> unused).cast_unsigned();
                    r[to] = r[a].wrapping_add(index.wrapping_mul(scale)) & mask;
                }
                Op::Select { to, condition, yes, no } => {
                    r[to] = r[if r[condition] & 1 == 1 { yes } else { no }];
                }
                Op::Jump(target) => pc = target,
                Op::Branch { condition, yes, no } => {
                    pc = if r[condition] & 1 == 1 { yes } else { no };
                }
                Op::Load(it) => {
                    (self.threads[id].pc, self.steps) = (pc, steps);
                    let address = it.space.accessed(r[it.pointer]);
                    let bytes = self.read(id, address, it.size.into(), it.alignment.into())?;
                    r[it.value] = little_endian(bytes);
                }
                Op::Store(it) => {
                    (self.threads[id].pc, self.steps) = (pc, steps);
                    let (address, bytes) =
                        (it.space.accessed(r[it.pointer]), r[it.value].to_le_bytes());
                    self.write(id, address, &bytes[..it.size.into()], it.alignment.into())?;
                }
                Op::Pure(ref compute) => compute(r),
                Op::Effect(_) | Op::Collective(_) | Op::Stop(_) => break Some(op),
            }
        };
        (self.threads[id].pc, self.steps) = (pc, steps);
        Ok(pending)
    }
}
