//! Puts a race into words: both accesses, and the wait or fence that is missing.

use super::Machine;
use crate::{
    race::{AsyncAccess, Kind, Lack, Operation, Record, Unordered},
    span::Location,
};
use ptx_explorer_launch::{Outcome, RunDiagnostic};
use ptx_explorer_source::Code;

/// The code, the end of the sentence, and the way out.
pub type Cause = (Code, String, String);

fn verb(kind: Kind) -> &'static str {
    match kind {
        Kind::Read => "reads",
        Kind::Write => "writes",
        Kind::AtomicRead => "atomically reads",
        Kind::AtomicWrite => "atomically updates",
    }
}

impl Machine<'_> {
    /// What is missing when an asynchronous operation is not known to be over.
    fn missing_wait(&self, async_access: &AsyncAccess, writes: bool) -> Cause {
        let name = async_access.operation.name();
        let pass_on = "and pass that on through a barrier if another thread needs it";
        match (
            async_access.operation,
            async_access.barrier.map(|barrier| &self.mbarriers[barrier].title),
        ) {
            (Operation::Wgmma, _) => (
                Code::WgmmaStillReading,
                "while a wgmma may still be reading it".into(),
                "run `wgmma.commit_group` and a `wgmma.wait_group` that covers it before the slot \
                 is handed back"
                    .into(),
            ),
            (Operation::Tcgen05Alloc, _) => (
                Code::Race,
                "before the tcgen05.alloc is known to have stored the address".into(),
                "put a barrier between the allocation and the other warps' reads of it".into(),
            ),
            (_, Some(barrier)) => (
                if writes { Code::UsedBeforeComplete } else { Code::ReusedBeforeRead },
                format!("before the {name} is known to be complete"),
                format!(
                    "first wait on {barrier} for the phase that this {name} completes in. If \
                     there is such a wait, check its parity, and that the phase expects all the bytes"
                ),
            ),
            (Operation::Copy, _) => (
                Code::UsedBeforeComplete,
                "before the cp.async is known to be complete".into(),
                format!(
                    "the issuing thread must run `cp.async.commit_group` and a \
                     `cp.async.wait_group` that covers it, {pass_on}"
                ),
            ),
            _ if writes => (
                Code::UsedBeforeComplete,
                format!("before the {name} is known to have written it"),
                format!(
                    "the issuing thread must run `cp.async.bulk.commit_group` and \
                     `cp.async.bulk.wait_group` without `.read`, {pass_on}"
                ),
            ),
            _ => (
                Code::ReusedBeforeRead,
                format!("before the {name} is known to have read it"),
                format!(
                    "the issuing thread must run `cp.async.bulk.commit_group` and \
                     `cp.async.bulk.wait_group.read`, {pass_on}"
                ),
            ),
        }
    }

    fn cause(&self, (later, kind): (Record, Kind), conflict: &Unordered, shared: bool) -> Cause {
        let Unordered { earlier, lack, .. } = *conflict;
        if let Some(async_access) =
            earlier.async_access(&self.async_accesses).filter(|_| lack == Lack::Order)
        {
            return self.missing_wait(async_access, conflict.kind.writes());
        }
        let other = self.author(earlier);
        let unordered =
            format!("and nothing orders that against {other}, which {} it", verb(conflict.kind));
        let fence = if shared { "fence.proxy.async.shared::cta" } else { "fence.proxy.async" };
        let are_atomic = kind.is_atomic() && conflict.kind.is_atomic();
        let block = |record: Record| self.identity(record.agent(&self.async_accesses)).0;
        let are_apart = self.program.cluster.is_none() && block(earlier) != block(later);
        let (code, help) = match later.async_access(&self.async_accesses) {
            _ if lack == Lack::ProxyFence && conflict.kind.writes() => {
                let end = format!("with no proxy fence after {other} wrote it");
                let help = format!(
                    "the async proxy does not see ordinary writes, or those of `cp.async`, by \
                     itself: once they are complete, run `{fence}`, and then the barrier that \
                     hands them over. The fence's state space must hold what was written"
                );
                return (Code::MissingProxyFence, end, help);
            }
            _ if lack == Lack::ProxyFence => {
                let end = format!("with no proxy fence after {other} read it");
                let help = format!(
                    "a copy can overtake an ordinary read: put `{fence}` after the reads, before \
                     the arrival that hands the slot back. A block barrier will do too"
                );
                return (Code::MissingProxyFence, end, help);
            }
            _ if lack == Lack::Publication && !are_atomic => (
                Code::Race,
                "a shuffle, a vote or a relaxed arrival or wait publishes no write, nor does an \
                 arrival, a wait or a fence whose scope or restriction leaves it out: use a \
                 barrier, or a release and an acquire whose scopes hold both threads, which for \
                 two blocks is `.cluster` on both sides"
                    .into(),
            ),
            Some(_) if conflict.kind.writes() => (
                Code::Race,
                format!(
                    "after the writes, run `{fence}` and then a barrier with the issuing thread"
                ),
            ),
            Some(AsyncAccess { barrier: Some(barrier), .. }) => (
                Code::OverwrittenWhileRead,
                format!(
                    "a reader of the old bytes must arrive on a barrier that the issuing thread \
                     waits on before it refills; a reader of the new ones must wait on {}",
                    self.mbarriers[*barrier].title
                ),
            ),
            Some(_) => (
                Code::OverwrittenWhileRead,
                "put a barrier between the reads and the copy that overwrites them".into(),
            ),
            None if are_atomic => (
                Code::Race,
                "the scope of one atomic leaves out the other's thread: widen it".into(),
            ),
            None if are_apart => (
                Code::Race,
                "a barrier does not reach from one block to another: give each block bytes of its \
                 own, make both accesses atomic, or order them with a release and an acquire of the \
                 whole GPU"
                    .into(),
            ),
            None => (
                Code::Race,
                "put a barrier between the two, or order them with a release and an acquire whose \
                 scope holds both threads"
                    .into(),
            ),
        };
        (code, unordered, help)
    }

    #[cold]
    pub fn report_race(&mut self, location: Location, later: (Record, Kind), conflict: Unordered) {
        if !self.is_new_pair([conflict.earlier, later.0]) {
            return;
        }
        let shared = self.block_at(location).is_some();
        let (code, end, help) = self
            .tcgen05_cause(location, later, &conflict)
            .unwrap_or_else(|| self.cause(later, &conflict, shared));
        let accesses = [(conflict.earlier, conflict.kind), later];
        if !self.is_new_race(self.race(code, location, accesses)) {
            return;
        }
        let (what, who) = (self.location_name(location), |record| self.author(record));
        let verb = |(record, kind)| self.freeing_verb(record).unwrap_or(verb(kind));
        let comma = if end.starts_with("and ") { "," } else { "" };
        let message = format!("{} {} {what}{comma} {end}", who(later.0), verb(later));
        let labels = accesses.map(|access| format!("{} {} it", who(access.0), verb(access)));
        let finding = RunDiagnostic::error(code, message).help(help);
        let finding = self.between(finding, [conflict.earlier, later.0], labels);
        self.outcome.get_or_insert(Outcome::Race);
        self.findings.push(finding);
    }
}
