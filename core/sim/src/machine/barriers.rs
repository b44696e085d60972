//! The sixteen barriers of a block.

use super::{Machine, State, ThreadId, meeting::Party};
use crate::{
    lanes::{self, Lanes, WARP},
    program::Tally,
    race::{Agent, Channel, Pool, Record, Stamp},
    stop::{Result, Stop},
    timeline::EventKind,
};
use ptx_explorer_launch::RunDiagnostic;
use ptx_explorer_source::Code;

/// Counts whole warps, as the card does.
#[derive(Default)]
pub struct NamedBarrier {
    pub arrived_warps: u32,
    /// `None` for every warp that has not exited.
    pub wanted_warps: Option<u32>,
    /// Each warp, with its lanes.
    waiting: Vec<(usize, Lanes, Option<Tally>)>,
    pool: Pool,
    /// How many threads gave a predicate, and how many of those were true.
    votes: (u32, u32),
    /// How many times it has opened.
    phase: u32,
    /// Its last arrival, with what is known to whoever waits for this phase. It is kept unless every
    /// warp of the block must wait in it.
    end: Option<(Record, Stamp)>,
    /// That of the phase before.
    last_end: Option<(Record, Stamp)>,
}

/// A warp's `barrier.arrive`, whose phase must be over before the warp comes to that barrier again.
pub struct Passing {
    number: usize,
    record: Record,
    end: Stamp,
}

impl Machine<'_> {
    /// A warp arrives.
    pub(super) fn arrive_at_barrier(
        &mut self,
        party: &Party<'_>,
        (number, threads): (u64, Option<u64>),
        waits: bool,
        tally: Option<Tally>,
    ) -> Result {
        let (first, fault) = (party.first(), |message| Err(Stop::fault(Code::Barrier, message)));
        let block = self.threads[first].block;
        if number > 15 {
            return fault(format!("there is no barrier {number}: a block has 0 to 15"));
        }
        if let Some(count) = threads.filter(|count| *count == 0 || count % 32 != 0) {
            return fault(format!("a barrier's thread count is a multiple of 32, not {count}"));
        }
        let (number, wanted_warps) = (number as usize, threads.map(|count| (count / 32) as u32));
        let all = self.block_warps() as u32;
        let barrier = &self.blocks[block].barriers[number];
        let counts = [barrier.wanted_warps, wanted_warps].map(|warps| 32 * warps.unwrap_or(all));
        if barrier.arrived_warps > 0 && counts[0] != counts[1] {
            let [earlier, later] = counts;
            return fault(format!(
                "barrier {number} is used for {earlier} threads and for {later} at once"
            ));
        }
        if barrier.arrived_warps > 0 && (barrier.votes.0 > 0) != tally.is_some() {
            return fault(format!("barrier {number} is used with and without `.red` at once"));
        }
        self.check_arrival(party, number, waits, wanted_warps.is_some_and(|warps| warps < all))?;
        let vote = |_| party.input(self, party.instruction().inputs.len() - 1);
        let yes =
            tally.map(vote).map(|votes| lanes::ballot(&votes, |it| it & 1 == 1) & party.lanes);
        let (barrier, warp) =
            (&mut self.blocks[block].barriers[number], &mut self.warps[party.warp]);
        (barrier.wanted_warps, barrier.arrived_warps) = (wanted_warps, barrier.arrived_warps + 1);
        if let Some(yes) = yes {
            barrier.votes =
                (barrier.votes.0 + party.lanes.count_ones(), barrier.votes.1 + yes.count_ones());
        }
        warp.views.drain(party.lanes, warp.live);
        warp.views.all(party.lanes).for_each(|view| barrier.pool.add(&view));
        warp.views.tick(warp.live);
        if waits {
            barrier.waiting.push((party.warp, party.lanes, tally));
            self.set_state((party.warp, party.lanes), State::AtBarrier(number));
        }
        self.give_way();
        self.changes += u64::from(!waits);
        let verb = if waits { "syncs" } else { "arrives" };
        self.warp_event(party.group(), EventKind::Barrier, |_| {
            format!("{verb} at block barrier {number}")
        });
        self.open_barrier(block, number);
        Ok(())
    }

    /// A barrier counts arrivals, not warps. So a warp takes the place of another if it can come
    /// before the phase of its last `barrier.arrive` is over, or before one that is for others.
    fn check_arrival(
        &mut self,
        party: &Party<'_>,
        number: usize,
        waits: bool,
        is_partial: bool,
    ) -> Result {
        let first = party.first();
        let (warp, block, record) = (party.warp, self.threads[first].block, self.record(first));
        let own = self.warps[warp].passed.extract_if(.., |it| it.number == number).next();
        let is_open = |&(_, end): &(Record, Stamp)| {
            !self.warps[warp].views.all(party.lanes).any(|view| view.knows(end, Channel::Executed))
        };
        let own = own.map(|it| (it.record, it.end)).filter(is_open);
        let others = self.blocks[block].barriers[number].last_end.filter(is_open);
        if let Some((earlier, _)) = own.or(others) {
            self.report_early_arrival(first, number, [earlier, record], own.is_some());
        }
        if !waits || is_partial {
            let agents = match self.blocks[block].barrier_agents {
                Some(agents) => agents,
                None => self.new_agents(16)?,
            };
            self.blocks[block].barrier_agents = Some(agents);
            let barrier = &mut self.blocks[block].barriers[number];
            let end = Stamp { agent: agents + number as Agent, epoch: barrier.phase + 1 };
            barrier.end = Some((record, end));
            self.warps[warp].passed.extend((!waits).then_some(Passing { number, record, end }));
        }
        Ok(())
    }

    #[cold]
    fn report_early_arrival(
        &mut self,
        id: ThreadId,
        number: usize,
        arrivals: [Record; 2],
        is_twice: bool,
    ) {
        let warp = format!(
            "warp {}{}",
            self.threads[id].index / 32,
            self.of_block(self.block_of(id).number)
        );
        let (code, cause, earlier) = match is_twice {
            true => (
                Code::BarrierArrivedTwice,
                format!(
                    "can arrive twice in one phase of block barrier {number}: nothing orders this \
                     after the end of the phase that it last arrived in"
                ),
                "the warp arrives",
            ),
            false => (
                Code::BarrierShared,
                format!(
                    "can arrive at block barrier {number} in a phase that is for other warps: \
                     nothing orders this after the end of that phase"
                ),
                "that phase ends here",
            ),
        };
        let message =
            format!("{warp} {cause}. The barrier then opens without another warp, which can hang");
        let finding = RunDiagnostic::error(code, message).help(
            "before it comes, the warp must hear from one that has waited there, as through a \
             second barrier. Groups of warps that go their own ways need a barrier each",
        );
        self.report_unordered(finding, arrivals, [earlier.into(), format!("{warp} arrives")]);
    }

    pub(super) fn open_barrier(&mut self, block: usize, number: usize) {
        let block = &mut self.blocks[block];
        let barrier = &mut block.barriers[number];
        if barrier.arrived_warps < barrier.wanted_warps.unwrap_or(block.live_warps).max(1) {
            return;
        }
        let next = NamedBarrier {
            phase: barrier.phase + 1,
            last_end: barrier.end,
            ..NamedBarrier::default()
        };
        let NamedBarrier { waiting, mut pool, votes, wanted_warps, end, .. } =
            std::mem::replace(barrier, next);
        if let Some((_, end)) = end {
            pool.clock.learn(end);
        }
        if wanted_warps.is_none() {
            pool.clock.join(block.exited.clock());
        }
        for (number, lanes, tally) in waiting {
            let warp = &mut self.warps[number];
            warp.views.meet(lanes, warp.live, &pool.clock);
            if let Some(tally) = tally {
                let result = match (tally, votes) {
                    (Tally::Count, (_, yes)) => yes.into(),
                    (Tally::All, (all, yes)) => (yes == all).into(),
                    (Tally::Any, (_, yes)) => (yes > 0).into(),
                };
                self.party(number, lanes).output(self, 0, &[result; WARP]);
            }
            self.set_state((number, lanes), State::Ready);
        }
    }
}
