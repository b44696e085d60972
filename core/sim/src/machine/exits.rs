//! Ends threads, and with the last of them their block and their cluster.

use super::{
    Group, Machine, State, ThreadId,
    grid::{Block, Cluster},
};
use crate::{
    lanes::WARP,
    race::{Channel, Clock, Pool, View},
    stop::{Result, Stop},
    timeline::EventKind,
};
use ptx_explorer_source::Code;

/// What the threads of a block that have exited signal to others. Few blocks ever ask.
#[derive(Default)]
pub struct Exited {
    pool: Pool,
    /// Those that are not in it yet.
    late: Vec<View>,
}

impl Exited {
    pub fn clock(&mut self) -> &Clock {
        self.late.drain(..).for_each(|view| self.pool.signal(&view));
        &self.pool.clock
    }
}

impl Machine<'_> {
    pub(super) fn exit(&mut self, group: Group) -> Result {
        self.warp_event(group, EventKind::Exit, |_| "exits".into());
        group.threads().for_each(|id| self.give_up(id));
        self.set_state((group.warp, group.lanes), State::Exited);
        let (warp, count) = (&mut self.warps[group.warp], group.lanes.count_ones() as usize);
        let (number, block) = (warp.block, &mut self.blocks[warp.block]);
        let cluster = block.cluster;
        block.exited.late.extend(warp.views.drained(group.lanes));
        warp.live &= !group.lanes;
        block.live_threads -= count;
        self.clusters[cluster].live_threads -= count;
        self.changes += 1;
        if warp.live == 0 {
            block.live_warps -= 1;
            (0..16).for_each(|barrier| self.open_barrier(number, barrier));
        }
        self.hold_meetings(group.warp)?;
        self.leave_cluster_barrier(group);
        if self.blocks[number].live_threads == 0 {
            self.end_block(number, group.first())?;
        }
        if self.clusters[cluster].live_threads == 0 {
            self.end_cluster(cluster)?;
        }
        Ok(())
    }

    fn end_cluster(&mut self, cluster: usize) -> Result {
        self.land_cluster(cluster)?;
        self.drop_pools(cluster);
        let Cluster { agents, has_released, .. } = &self.clusters[cluster];
        let warps = agents.start as usize / WARP..agents.end as usize / WARP;
        self.sealed.resize(self.sealed.len().max(warps.end), false);
        self.sealed[warps].fill(!has_released);
        self.live.remove(&agents.start);
        self.vacant.push(cluster);
        Ok(())
    }

    fn end_block(&mut self, block: usize, last: ThreadId) -> Result {
        let Block { exited, guests, number, .. } = &mut self.blocks[block];
        let exited = if guests.is_empty() { &Clock::default() } else { exited.clock() };
        let (known, number) = (|stamp| exited.knows(stamp, Channel::Executed), *number);
        if let Some(&guest) = guests.values().find(|one| !one.is_over(&self.async_accesses, known))
        {
            let who = self.author(guest);
            let message =
                format!("block {number} exits while {who} may still use its shared memory");
            let mut stop = self.placed(last, Self::exited_too_early(message));
            let place = self.recorded_place(guest, format!("{who} uses it"));
            stop.0.finding.detail.places.insert(0, place);
            return Err(stop);
        }
        self.check_register_requests(block)?;
        self.require_columns_freed(block)?;
        self.note_unawaited_load(block);
        let threads = self.threads_of(block);
        self.end_work(|work| threads.contains(&work.thread));
        self.warn_of_unawaited(block);
        for barrier in Vec::from_iter(self.blocks[block].mbarriers.values().copied()) {
            self.take_uses(barrier);
            self.mbarriers[barrier].forget();
        }
        Ok(())
    }

    pub(super) fn exited_too_early(message: String) -> Stop {
        Stop::fault(Code::PeerExited, message).help(
            "a block's shared memory goes when the block does: end the kernel with \
             `barrier.cluster.arrive` and `barrier.cluster.wait`, after the last remote access",
        )
    }
}
