//! Finds threads that exchange values through `volatile` with nothing between the steps.
//!
//! To the memory model a volatile access is a relaxed atomic, and no race. But such code counts on
//! lanes moving in lock step, which they have not done since Volta. A flag that is polled does not.

use super::{Machine, ThreadId};
use crate::{
    race::{Channel, Record},
    span::Location,
    stop::Result,
};
use ptx_explorer_launch::RunDiagnostic;
use ptx_explorer_source::Code;

/// The last volatile accesses of one block's threads to one place, polls left out.
#[derive(Clone, Copy, Default)]
pub struct Exchange {
    write: Option<Record>,
    /// By two different threads, the later first.
    reads: [Option<Record>; 2],
}

impl Exchange {
    pub(super) const BYTES: usize = 2 * size_of::<(Location, Self)>();
}

impl Machine<'_> {
    /// What came before a poll is taken to be what the thread was waiting for.
    pub fn note_poll(&mut self, id: ThreadId) {
        self.threads[id].last_poll = self.steps;
    }

    pub fn watch_volatile(&mut self, id: ThreadId, location: Location, writes: bool) -> Result {
        if location.is_local() {
            return Ok(());
        }
        let (record, view, thread) = (self.record(id), self.view(id), &self.threads[id]);
        let exchanges = &mut self.blocks[thread.block].exchanges;
        let known_places = exchanges.len();
        let exchange = exchanges.entry(location).or_default();
        let is_unordered = |earlier: &Record| {
            u64::from(earlier.step) > thread.last_poll
                && !earlier.is_over(&[], |stamp| view.knows(stamp, Channel::Executed))
        };
        let earlier = if writes { exchange.reads } else { [exchange.write, None] };
        let unordered = earlier.into_iter().flatten().find(is_unordered);
        match exchange.reads[0] {
            _ if writes => exchange.write = Some(record),
            Some(last) if last.agent(&[]) == view.agent() => exchange.reads[0] = Some(record),
            last => exchange.reads = [Some(record), last],
        }
        let new_places = exchanges.len() - known_places;
        if let Some(earlier) = unordered {
            self.warn_of_exchange(location, [earlier, record], writes);
        }
        self.allocate(new_places * Exchange::BYTES)
    }

    #[cold]
    fn warn_of_exchange(&mut self, location: Location, records: [Record; 2], writes: bool) {
        if self.findings.iter().any(|finding| finding.code == Code::VolatileExchange) {
            return;
        }
        let [first, second] = records.map(|record| self.author(record));
        let verbs = if writes { ["reads", "writes"] } else { ["writes", "reads"] };
        let message = format!(
            "{first} {} {} and {second} {} it, through `volatile` with nothing between them, so \
             the result depends on the schedule",
            verbs[0],
            self.location_name(location),
            verbs[1],
        );
        let finding = RunDiagnostic::warning(Code::VolatileExchange, message).help(
            "lanes do not move in lock step: put `bar.warp.sync` or a block barrier between each \
             write and the reads on either side of it, or use a shuffle",
        );
        let labels = [format!("{first} {} it", verbs[0]), format!("{second} {} it", verbs[1])];
        self.report_unordered(finding, records, labels);
    }
}
