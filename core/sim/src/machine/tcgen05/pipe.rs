//! The order of one thread's `tcgen05.mma`, `cp` and `shift`, and how others learn of their end.
//!
//! The thread's pipe is an agent, and its operations are that agent's epochs. A commit gives an
//! mbarrier the last of them, and so covers all before it.

use super::super::{
    Machine, ThreadId,
    copies::{AsyncCopy, Pieces},
    watch::Accessor,
};
use crate::{
    address::in_rank,
    lanes::ALL_LANES,
    race::{Channel, Clock, Operation, Record, Stamp, Witness},
    stop::Result,
    timeline::EventKind,
};

pub struct Pipe {
    thread: ThreadId,
    /// Of its last operation.
    last: Stamp,
    /// The operations that no commit follows yet, by their numbers.
    uncommitted: Vec<(usize, Record)>,
    last_commit: Option<usize>,
    /// Each `tcgen05.fence::before_thread_sync` of the thread, with what it hands over.
    fences: Vec<(Stamp, Clock)>,
}

/// An operation that is being issued.
pub(super) struct Issued {
    pub id: ThreadId,
    pub reads: Accessor,
    pub writes: Accessor,
}

impl Issued {
    pub fn reads_of_a(&self) -> Accessor {
        Accessor { is_of_factor: true, ..self.reads.clone() }
    }
}

impl Machine<'_> {
    fn pipe(&mut self, id: ThreadId) -> Result<&mut Pipe> {
        let block = self.threads[id].block;
        let own = self.blocks[block].tensor_memory.pipes.iter().position(|it| it.thread == id);
        if own.is_none() {
            let last = Stamp { agent: self.new_agents(1)?, epoch: 0 };
            let (uncommitted, last_commit, fences) = Default::default();
            let pipe = Pipe { thread: id, last, uncommitted, last_commit, fences };
            self.blocks[block].tensor_memory.pipes.push(pipe);
        }
        let pipes = &mut self.blocks[block].tensor_memory.pipes;
        let at = own.unwrap_or(pipes.len() - 1);
        Ok(&mut pipes[at])
    }

    /// Gives the moment of the thread's next operation, which follows all its earlier ones.
    fn advance_pipe(&mut self, id: ThreadId) -> Result<Stamp> {
        let pipe = self.pipe(id)?;
        pipe.last.epoch += 1;
        let stamp = pipe.last;
        self.threads[id].ordering().pipe_follows.learn(stamp);
        Ok(stamp)
    }

    /// `what` names it for the debugger.
    pub(super) fn issue_to_pipe(
        &mut self,
        id: ThreadId,
        operation: Operation,
        what: impl Fn() -> String,
    ) -> Result<Issued> {
        let (group, stamp) = (self.alone(id), self.advance_pipe(id)?);
        let number = self.new_operation(group.warp, operation, None)?;
        self.witness(number, false, ALL_LANES, Witness::Stamp(stamp));
        let record = self.record(id).of_async_access(number);
        self.pipe(id)?.uncommitted.push((number, record));
        self.event(id, EventKind::Matrix, |_| format!("issues {}", what()));
        self.start_work(group, number, what);
        let follows = &self.threads[id].ordering().pipe_follows;
        let [reads, writes] = [number, number + 1]
            .map(|it| Accessor { follows: Some(follows.clone()), ..Accessor::asynchronous(it) });
        self.allocate(size_of::<(usize, Record)>()).map(|()| Issued { id, reads, writes })
    }

    pub(super) fn commit_pipe(&mut self, id: ThreadId, address: u64, ranks: Option<u64>) -> Result {
        let addresses = match ranks {
            None => vec![address],
            Some(ranks) => self.ranks_in(id, ranks)?.map(|rank| in_rank(address, rank)).collect(),
        };
        let (group, stamp) = (self.alone(id), self.advance_pipe(id)?);
        for address in addresses {
            let barrier = self.mbarrier(id, address)?;
            let number = self.new_operation(group.warp, Operation::Tcgen05Commit, Some(barrier))?;
            self.witness(number, false, ALL_LANES, Witness::Stamp(stamp));
            let pipe = self.pipe(id)?;
            let before = pipe.last_commit.replace(number);
            for (covered, _) in std::mem::take(&mut pipe.uncommitted) {
                self.async_accesses[covered..][..2]
                    .iter_mut()
                    .for_each(|it| it.barrier = Some(barrier));
                self.release_memory(size_of::<(usize, Record)>());
            }
            let block = self.mbarriers[barrier].block;
            if block != self.threads[id].block {
                self.visit(id, block, self.record(id).of_async_access(number))?;
            }
            self.event(id, EventKind::Group, |machine| {
                format!("commits to {}", machine.barrier_name(id, barrier))
            });
            let copy = AsyncCopy::new(Operation::Tcgen05Commit, Pieces::default(), Some(barrier));
            self.take_off(group, number, copy, Some(before.into_iter().collect()))?;
        }
        Ok(())
    }

    /// `tcgen05.fence::before_thread_sync`
    pub(super) fn hand_pipe_over(&mut self, id: ThreadId) -> Result {
        let (now, follows) = (self.view(id).now(), self.threads[id].pipe_follows());
        let pipes = &mut self.blocks[self.threads[id].block].tensor_memory.pipes;
        let Some(pipe) = pipes.iter_mut().find(|pipe| pipe.thread == id) else { return Ok(()) };
        if pipe.fences.last().is_some_and(|(_, last)| last.is(&follows)) {
            return Ok(());
        }
        pipe.fences.push((now, follows));
        self.allocate(2 * size_of::<(Stamp, Clock)>())
    }

    /// `tcgen05.fence::after_thread_sync`
    pub(super) fn follow_other_pipes(&mut self, id: ThreadId) {
        let (view, mut follows) = (self.view(id), self.threads[id].pipe_follows());
        for Pipe { fences, .. } in self.pipes_near(id) {
            let known = fences.partition_point(|(at, _)| view.knows(*at, Channel::Executed));
            fences[..known].last().into_iter().for_each(|(_, handed)| follows.join(handed));
        }
        if !follows.is_empty() {
            self.threads[id].ordering().pipe_follows = follows;
        }
    }

    /// The last operation of a thread's cluster that no commit follows.
    pub(in crate::machine) fn uncommitted(&self, id: ThreadId) -> Option<Record> {
        self.pipes_near(id).find_map(|pipe| pipe.uncommitted.last()).map(|(_, record)| *record)
    }

    /// Those of a thread's cluster.
    pub(in crate::machine) fn pipes_near(&self, id: ThreadId) -> impl Iterator<Item = &Pipe> {
        let first = self.threads[id].block - self.block_of(id).rank;
        let cluster = self.blocks[first..first + self.cluster_blocks()].iter();
        cluster.flat_map(|block| &block.tensor_memory.pipes)
    }
}
