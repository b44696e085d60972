//! A warp's turn: which of its strands runs, and for how long.
//!
//! The strand that is earliest in the program goes first, so that lanes which have parted come
//! together again. One that has been passed over for long gets a turn all the same.

use super::{
    Group, Machine, State,
    compute::{Halt, Runner},
    strand::Strand,
};
use crate::{
    lanes::{self, Lanes},
    program::{Op, Pc},
    stop::Result,
};

/// The steps that a warp takes before others get a turn.
const QUANTUM: u64 = 4096;

impl<'p> Machine<'p> {
    pub(super) fn take_turn(&mut self, warp: usize, end: u64) -> Result {
        let quantum = if self.is_random() { 1 << self.draw(13) } else { QUANTUM };
        let end = end.min(self.steps + quantum);
        self.gives_way = false;
        while self.steps < end
            && !self.gives_way
            && let Some((lanes, is_favoured)) = self.pick(warp)
        {
            let start = self.steps;
            self.set_state((warp, lanes), State::Running);
            self.run_strand(warp, lanes, is_favoured, end)?;
            let strands = &mut self.warps[warp].strands;
            for strand in &mut strands.0 {
                let is_passed_over = strand.state == State::Ready && strand.lanes & lanes == 0;
                let waited = strand.passed_over + self.steps - start;
                strand.passed_over = if is_passed_over { waited } else { 0 };
            }
            let running = strands.lanes_where(|state| state == State::Running);
            if running != 0 {
                self.set_state((warp, running), State::Ready);
            }
        }
        let own = &mut self.warps[warp];
        own.is_queued = own.strands.ready().next().is_some();
        self.ready.extend(own.is_queued.then_some(warp));
        Ok(())
    }

    /// The lanes to run, and whether they go on without regard for the others.
    fn pick(&mut self, warp: usize) -> Option<(Lanes, bool)> {
        if self.is_random() {
            return self.pick_at_random(warp).map(|lanes| (lanes, true));
        }
        let ready = || self.warps[warp].strands.ready().map(|(_, strand)| strand);
        let starved =
            ready().filter(|it| it.passed_over >= QUANTUM).max_by_key(|it| it.passed_over);
        let earliest = || ready().min_by(|a, b| a.order(b).then(a.lanes.cmp(&b.lanes)));
        Some((starved.or_else(earliest)?.lanes, starved.is_some()))
    }

    /// Nothing promises that lanes stay together, so a random schedule parts them too.
    fn pick_at_random(&mut self, warp: usize) -> Option<Lanes> {
        let ready = self.warps[warp].strands.lanes_where(|state| state == State::Ready);
        let nth = self.draw(ready.count_ones().max(1) as usize);
        let lane = lanes::each(ready).nth(nth)?;
        let together = self.warps[warp].strands.of(lane)?.lanes;
        Some(match self.draw(4) {
            0 => 1 << lane,
            1 => 1 << lane | together & self.random.u32(..),
            _ => together,
        })
    }

    /// The next place at which other lanes that are ready stand, or one that is never reached.
    /// `None` if there are no such lanes.
    fn others(&self, warp: usize, own: &Strand) -> Option<Pc> {
        let is_ahead = |it: &Strand| it.callers == own.callers && it.frame.pc > own.frame.pc;
        let place = |(_, it): (_, &Strand)| if is_ahead(it) { it.frame.pc } else { Pc::MAX };
        self.warps[warp].strands.ready().map(place).min()
    }

    /// Runs lanes for as long as they stay together and nobody else is due.
    fn run_strand(&mut self, warp: usize, lanes: Lanes, is_favoured: bool, end: u64) -> Result {
        let (ops, follows) = (&self.program.ops[..], self.follows(warp, lanes));
        loop {
            let strands = &self.warps[warp].strands.0;
            let is_ours = |it: &Strand| (it.lanes, it.state) == (lanes, State::Running);
            let Some(at) = strands.iter().position(is_ours).filter(|_| self.steps < end) else {
                return Ok(());
            };
            let (frame, strand) = (strands[at].frame, &strands[at]);
            let others = if is_favoured { None } else { self.others(warp, strand) };
            let group = Group { warp, lanes, base: frame.base };
            let accumulates = self.warps[warp].oldest_writer().is_some();
            let mut stop = if follows { self.steps + 1 } else { end };
            if follows {
                self.leave_trail(frame.pc);
            }
            let mut early = None;
            if accumulates {
                let count;
                (count, early) =
                    self.follow_accumulators(group, frame.pc, stop - self.steps, others);
                stop = self.steps + count;
            }
            let own = &mut self.warps[warp];
            let (registers, steps) = (&mut own.registers[frame.base..], self.steps);
            let mut runner = Runner { frame: registers, lanes, pc: frame.pc, steps, others };
            let halt = runner.run(ops, stop);
            (own.strands.0[at].frame.pc, self.steps) = (runner.pc, runner.steps);
            self.running = group.first();
            if let Some(number) = early {
                self.use_early(group, number as usize);
            }
            match halt {
                Halt::OutOfSteps => {}
                Halt::NearOthers => return Ok(()),
                Halt::Parted(taken, pc) => {
                    self.warps[warp].strands.change(taken, |strand| strand.frame.pc = pc);
                    return Ok(());
                }
                Halt::At(op) => {
                    self.execute(group, op)?;
                    let has_company = self.warps[warp].strands.ready().next().is_some();
                    if self.gives_way || has_company && !is_favoured {
                        return Ok(());
                    }
                }
            }
        }
    }

    fn execute(&mut self, group: Group, op: &'p Op) -> Result {
        match op {
            Op::Transfer(transfer) => {
                self.transfer(group, transfer)?;
                self.steps += group.further_lanes();
            }
            Op::Effect(effect) => self.perform(group, effect)?,
            Op::Collective(collective) => return self.gather(group, collective),
            Op::Stop(stop) => return Err(stop.clone()),
            _ => {}
        }
        let warp = &mut self.warps[group.warp];
        warp.views.tick(warp.live);
        self.allocate(0)
    }
}
