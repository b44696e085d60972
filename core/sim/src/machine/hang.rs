//! Puts a hang into words: who waits for what, and what is missing.

use super::{Machine, Mbarrier, State, ThreadId, folding::is_same_wait};
use crate::{
    limits::ALIKE,
    program::Action,
    race::Record,
    words::{counted, grouped, listed},
};
use ptx_explorer_launch::RunDiagnostic;
use ptx_explorer_source::Code;
use std::collections::BTreeSet;

impl Mbarrier {
    /// What keeps the phase from completing, and the way out.
    fn lack(&self) -> (String, &'static str) {
        let (expected, arrived) =
            (counted(self.expected_bytes, "byte"), grouped(self.arrived_bytes));
        let came = self.count.saturating_sub(self.pending);
        let arrivals =
            format!("it expects {}; {} came", counted(self.count, "arrival"), grouped(came));
        let bytes = format!("it expects {expected}; {arrived} arrived, and nothing is in flight");
        match (self.pending, self.expected_bytes.cmp(&self.arrived_bytes)) {
            (0, order) if order.is_gt() && self.arrived_bytes == 0 => (
                bytes,
                "no copy signals this barrier: check that one is issued, that it names this \
                 barrier, and that a multicast's mask holds this block",
            ),
            (0, order) if order.is_gt() => (
                bytes,
                "expect exactly the bytes that the copies bring: for a box, all its elements, \
                 filled ones too",
            ),
            (0, _) => (
                bytes,
                "more bytes came than were expected, so the count passed zero: expect them all",
            ),
            (_, order) if order.is_ne() => (
                format!("{arrivals}. Also, {bytes}"),
                "a phase needs all its arrivals, and an `expect_tx` for exactly the bytes that come",
            ),
            _ if came > 0 => (
                format!("{arrivals}, and no thread that could arrive is running"),
                "make the count of `mbarrier.init` the number of arrivals in one phase",
            ),
            _ if self.phase == 0 => (
                format!("{arrivals}, and no thread that could arrive is running"),
                "if this is a producer's first wait for an empty slot, start with parity 1, which a \
                 new barrier passes at once",
            ),
            _ => (
                format!("{arrivals}, and no thread that could arrive is running"),
                "if the phase before was meant, the parity is wrong: it flips with every phase. \
                 Otherwise, find the thread that should arrive, and what it waits for",
            ),
        }
    }
}

impl Machine<'_> {
    /// The threads of the block that wait at the same place for the same thing.
    pub(super) fn alike(&self, id: ThreadId) -> Vec<ThreadId> {
        let key = |id: ThreadId| {
            let strand = self.strand(id);
            (strand.state, strand.frame)
        };
        self.threads_of(self.threads[id].block).filter(|&other| key(other) == key(id)).collect()
    }

    /// The rest of a sentence that starts with "waits".
    pub fn awaited(&self, id: ThreadId) -> String {
        match self.state(id) {
            State::Testing(at) => {
                let phase = self.mbarriers[at].phase;
                format!("on {} for phase {phase} (parity {})", self.barrier_name(id, at), phase & 1)
            }
            State::Spinning(address) => match self.locate_bytes(id, address, 1) {
                Ok(location) => format!("for {} to change", self.location_name(location)),
                Err(_) => "for memory to change".into(),
            },
            State::AtBarrier(number) => format!("at block barrier {number}"),
            State::AtClusterBarrier => "at the cluster barrier".into(),
            State::ShortOfRegisters => "for registers at `setmaxnreg.inc`".into(),
            _ => format!("at `{}`", self.collective(id).map_or("", |it| &it.opcode)),
        }
    }

    /// Whether the arrival that a barrier lacks is probably the tensor core's.
    fn lacks_commit(&self, id: ThreadId, at: usize) -> bool {
        let barrier = &self.mbarriers[at];
        barrier.pending > 0
            && barrier.expected_bytes == barrier.arrived_bytes
            && self.uncommitted(id).is_some()
    }

    fn has_too_few_commits(&self, at: usize) -> bool {
        let (barrier, last) = (&self.mbarriers[at], self.mbarriers[at].last_arrival);
        let by_commit = |arrival: Record| {
            matches!(self.program.ops[self.pc_of(arrival)].action(), Some(Action::Tcgen05(_)))
        };
        barrier.pending > 0 && last.is_some_and(by_commit)
    }

    fn is_untouched_beside_tensor_core(&self, id: ThreadId, at: usize) -> bool {
        let barrier = &self.mbarriers[at];
        barrier.is_fresh(barrier.count)
            && barrier.arrived_bytes == 0
            && self.pipes_near(id).next().is_some()
    }

    fn lack(&self, id: ThreadId) -> (String, &'static str) {
        let block = self.block_of(id);
        match self.state(id) {
            State::Testing(at) if self.is_lapped(id, at) => (
                format!(
                    "{}. The thread never saw phase {} end, so the barrier has probably run a \
                     whole phase past it",
                    self.mbarriers[at].lack().0,
                    self.mbarriers[at].phase - 1,
                ),
                "a parity tells only two phases apart: the next phase must depend on every thread \
                 that waits for this one. Check too that the count of `mbarrier.init` is not too \
                 low, and that this wait is not one more than there are phases",
            ),
            State::Testing(at) if self.lacks_commit(id, at) => (
                self.mbarriers[at].lack().0,
                "the tensor core signals nothing by itself: after the operations that this waits \
                 for, the thread that issued them must run a `tcgen05.commit` that names this \
                 barrier, and in a multicast this block",
            ),
            State::Testing(at) if self.is_untouched_beside_tensor_core(id, at) => (
                self.mbarriers[at].lack().0,
                "nothing has ever arrived on it: an `mbarrier.arrive` is missing, or a \
                 `tcgen05.commit` that names this barrier, and in a multicast this block. If this \
                 is a producer's first wait for an empty slot, start with parity 1, which a new \
                 barrier passes at once",
            ),
            State::Testing(at) if self.has_too_few_commits(at) => (
                self.mbarriers[at].lack().0,
                "each `tcgen05.commit` that reaches this block is one arrival: make their number \
                 the count of `mbarrier.init`, and give another block's commit a multicast mask \
                 that holds this one",
            ),
            State::Testing(at) => self.mbarriers[at].lack(),
            State::Allocating => self.column_shortage(id),
            State::ShortOfRegisters => self.register_shortage(id),
            State::Spinning(_) => (
                "no thread that could write it is running".into(),
                "check who should write it, and what",
            ),
            State::AtBarrier(number) => {
                let barrier = &block.barriers[number];
                let wanted = barrier.wanted_warps.unwrap_or(block.live_warps);
                let lack = format!(
                    "it expects {}; {} came",
                    counted(wanted.into(), "warp"),
                    barrier.arrived_warps
                );
                (lack, "every warp that the barrier counts must reach it")
            }
            State::AtClusterBarrier => {
                let cluster = &self.clusters[block.cluster];
                let (wanted, came) =
                    (counted(cluster.live_threads as u64, "thread"), cluster.barrier.arrived);
                (
                    format!("it expects {wanted}; {came} arrived"),
                    "every thread of the cluster must arrive before it waits",
                )
            }
            _ => (
                format!("{} never came", listed("thread", &self.absent(id))),
                "every lane that it names must run the same instruction, with the same mask",
            ),
        }
    }

    pub(super) fn explain_wait(&self, threads: &[ThreadId]) -> RunDiagnostic {
        let (id, strand) = (threads[0], self.strand(threads[0]));
        let numbers: Vec<_> = threads.iter().map(|&one| self.threads[one].index).collect();
        let who = listed("thread", &numbers) + &self.of_block(self.block_of(id).number);
        let waits = format!("{who} {}", if threads.len() == 1 { "waits" } else { "wait" });
        let (lack, help) = self.lack(id);
        let mut finding =
            RunDiagnostic::error(Code::Hang, format!("{waits} {}: {lack}", self.awaited(id)))
                .help(help);
        finding.detail.places = self.stack(id, strand.since, format!("{waits} here"));
        // A helper's loop is the same for every wait; its caller tells them apart.
        let outermost = self.program.sites[strand.outermost()];
        (finding.line, finding.column) = (Some(outermost.line), Some(outermost.column));
        finding.detail.source = finding.detail.places[0].source.clone();
        if strand.state == State::Allocating {
            finding.detail.places.extend(self.holders(id));
        }
        if let State::Testing(at) = strand.state {
            let barrier = &self.mbarriers[at];
            let (expected, arrived) = (barrier.expected_bytes, barrier.arrived_bytes);
            let mut causes = Vec::new();
            if expected != arrived {
                causes.push((
                    barrier.last_expect,
                    format!("the phase comes to expect {} here", counted(expected, "byte")),
                ));
                causes.push((
                    barrier.last_copy,
                    format!("with this copy, {} have arrived", counted(arrived, "byte")),
                ));
            }
            if barrier.pending > 0 {
                causes.push((Some(barrier.init), "the count is set here".into()));
                causes.push((barrier.last_arrival, "the last arrival".into()));
            }
            if self.lacks_commit(id, at) {
                causes.push((self.uncommitted(id), "no commit follows this".into()));
            }
            let places = causes
                .into_iter()
                .filter_map(|(record, label)| Some(self.recorded_place(record?, label)));
            finding.detail.places.extend(places);
        }
        finding
    }

    /// The likeliest cause first: other waits are often its consequences.
    pub(super) fn explain_hang(&self) -> Vec<RunDiagnostic> {
        let suspicion = |&id: &ThreadId| match self.state(id) {
            State::ShortOfRegisters | State::Allocating => 0,
            State::Testing(at) if self.is_lapped(id, at) => 0,
            State::Testing(at) => match &self.mbarriers[at] {
                barrier if barrier.expected_bytes != barrier.arrived_bytes => 0,
                barrier if barrier.pending < barrier.count => 1,
                _ => 2,
            },
            State::Spinning(_) | State::Gathering => 3,
            _ => 4,
        };
        let threads = (0..self.blocks.len()).flat_map(|block| self.threads_of(block));
        let mut waiting: Vec<_> = threads.filter(|&id| self.state(id) != State::Exited).collect();
        waiting.sort_by_cached_key(suspicion);
        let (mut explained, mut findings) = (BTreeSet::new(), Vec::<RunDiagnostic>::new());
        // Waits from this suspicion on are taken for consequences.
        let least_following = match waiting.first().map(|id| (self.state(*id), suspicion(id))) {
            Some((State::ShortOfRegisters | State::Allocating, _)) => 1,
            Some((_, ..2)) => 2,
            _ => u32::MAX,
        };
        for id in waiting {
            if findings.len() < ALIKE && !explained.contains(&id) {
                let threads = self.alike(id);
                let mut finding = self.explain_wait(&threads);
                if suspicion(&id) >= least_following {
                    finding = finding.help("this probably follows from the first wait");
                }
                match findings.iter_mut().find(|first| is_same_wait(first, &finding)) {
                    Some(first) => first.detail.repeats += 1,
                    None => findings.push(finding),
                }
                explained.extend(threads);
            }
        }
        findings
    }
}
