//! Puts a race into words: both accesses, and the wait or fence that is missing.

use super::{Channel, Conflict, Kind, Operation, Record, Side};
use crate::{
    limits::RACES,
    machine::{Location, Machine, ThreadId},
};
use ptx_explorer_core::launch::{Finding, Outcome};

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
    fn missing_wait(&self, side: &Side, writes: bool) -> (&'static str, String, String) {
        let name = side.operation.name();
        let pass_on = "and pass that on through a barrier if another thread needs it";
        match (side.operation, side.barrier.map(|barrier| &self.mbarriers[barrier].name)) {
            (Operation::Wgmma, _) => (
                "wgmma-still-reading",
                "while a wgmma may still be reading it".into(),
                "run `wgmma.commit_group` and a `wgmma.wait_group` that covers it before the slot \
                 is handed back"
                    .into(),
            ),
            (_, Some(barrier)) => (
                if writes { "used-before-complete" } else { "reused-before-read" },
                format!("before the {name} is known to be complete"),
                format!(
                    "first wait on `{barrier}` for the phase that this {name} completes in. If \
                     there is such a wait, check its parity, and that the phase expects all the bytes"
                ),
            ),
            (Operation::Copy, _) => (
                "used-before-complete",
                "before the cp.async is known to be complete".into(),
                format!(
                    "the issuing thread must run `cp.async.commit_group` and a \
                     `cp.async.wait_group` that covers it, {pass_on}"
                ),
            ),
            _ if writes => (
                "used-before-complete",
                format!("before the {name} is known to have written it"),
                format!(
                    "the issuing thread must run `cp.async.bulk.commit_group` and \
                     `cp.async.bulk.wait_group` without `.read`, {pass_on}"
                ),
            ),
            _ => (
                "reused-before-read",
                format!("before the {name} is known to have read it"),
                format!(
                    "the issuing thread must run `cp.async.bulk.commit_group` and \
                     `cp.async.bulk.wait_group.read`, {pass_on}"
                ),
            ),
        }
    }

    /// The code, the end of the sentence, and the way out.
    fn cause(
        &self,
        thread: ThreadId,
        (later, kind): (Record, Kind),
        conflict: &Conflict,
        shared: bool,
    ) -> (&'static str, String, String) {
        let (earlier, view) = (conflict.earlier, &self.threads[thread].view);
        if let Some(side) = earlier.side(&self.sides) {
            return self.missing_wait(side, conflict.kind.writes());
        }
        let other = self.agent_name(earlier.agent(&self.sides));
        let unordered =
            format!("and nothing orders that against {other}, which {} it", verb(conflict.kind));
        let knows = |way| earlier.is_over(&self.sides, way, |stamp, way| view.knows(stamp, way));
        let fence = if shared { "fence.proxy.async.shared::cta" } else { "fence.proxy.async" };
        let is_atomic = |kind| matches!(kind, Kind::AtomicRead | Kind::AtomicWrite);
        let (code, help) = match later.side(&self.sides) {
            Some(_) if knows(Channel::Visible) => {
                let end = format!("with no proxy fence after {other} wrote it");
                let help = format!(
                    "the async proxy does not see ordinary writes by itself: put `{fence}` after \
                     the writes, before the barrier that hands them over"
                );
                return ("missing-proxy-fence", end, help);
            }
            Some(_) if conflict.kind.writes() => (
                "race",
                format!(
                    "after the writes, run `{fence}` and then a barrier with the issuing thread"
                ),
            ),
            Some(Side { barrier: Some(barrier), .. }) => (
                "overwritten-while-read",
                format!(
                    "a reader of the old bytes must arrive on a barrier that the issuing thread \
                     waits on before it refills; a reader of the new ones must wait on `{}`",
                    self.mbarriers[*barrier].name
                ),
            ),
            Some(_) => (
                "overwritten-while-read",
                "put a barrier between the reads and the copy that overwrites them".into(),
            ),
            None if is_atomic(kind) && is_atomic(conflict.kind) => {
                ("race", "the scope of one atomic leaves out the other's thread: widen it".into())
            }
            None if knows(Channel::Executed) => (
                "race",
                "a shuffle, a vote or a relaxed arrival orders no memory: use `bar.warp.sync`, a \
                 block barrier, or release and acquire"
                    .into(),
            ),
            None => (
                "race",
                "put a barrier between the two, or order them with a release and an acquire whose \
                 scope holds both threads"
                    .into(),
            ),
        };
        (code, unordered, help)
    }

    #[cold]
    pub fn report_race(
        &mut self,
        thread: ThreadId,
        location: Location,
        later: (Record, Kind),
        conflict: Conflict,
    ) {
        let lines = [conflict.earlier, later.0].map(|one| self.program.sites[one.pc as usize].line);
        // One missing wait is one race, however many lines then touch what the operation does.
        let operation =
            [conflict.earlier, later.0].iter().position(|one| one.side(&self.sides).is_some());
        let pair =
            operation.map_or((lines[0].min(lines[1]), lines[0].max(lines[1])), |at| (lines[at], 0));
        if self.races.len() >= RACES || self.races.contains(&pair) {
            return;
        }

        self.races.push(pair);
        let what = self.location_name(Location { offset: conflict.offset, ..location });
        let who = |record: Record| {
            let name = self.agent_name(record.agent(&self.sides));
            let side = record.side(&self.sides);
            side.map_or(name.clone(), |side| format!("the {} of {name}", side.operation.name()))
        };
        let shared = self.regions[location.region].block.is_some();
        let (code, end, help) = self.cause(thread, later, &conflict, shared);
        let comma = if end.starts_with("and ") { "," } else { "" };
        let message = format!("{} {} {what}{comma} {end}", who(later.0), verb(later.1));
        let mut finding = Finding::error(code, message).help(help);
        for ((record, kind), number) in
            [(conflict.earlier, conflict.kind), later].into_iter().zip(1..)
        {
            let label = format!("({number}) {} {} it", who(record), verb(kind));
            finding.places.push(self.recorded_place(record, label));
        }
        (finding.line, finding.column) = (Some(lines[1]), Some(finding.places[1].column));
        self.outcome.get_or_insert(Outcome::Race);
        self.findings.push(finding);
    }
}
