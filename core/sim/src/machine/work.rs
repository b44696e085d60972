//! Follows the tensor core's operations for the debugger, from their issue to their end.

use super::{Group, Machine, ThreadId, watch::Accessor};
use crate::{
    lanes::WARP,
    limits::WORK,
    race::Kind,
    span::Span,
    stop::Result,
    timeline::{EventKind, Work},
};

impl Machine<'_> {
    /// `what` names the operation with this number, as in "a wgmma".
    pub(super) fn start_work(
        &mut self,
        group: Group,
        number: usize,
        what: impl FnOnce() -> String,
    ) {
        let Some(recorder) = &self.recorder else { return };
        if recorder.working.len() < WORK {
            let event = self.event_of(group, EventKind::TensorCore, what());
            let work = Work { number, thread: group.first(), event, spans: Vec::new() };
            self.recorder.iter_mut().for_each(|recorder| recorder.working.push(work.clone()));
        }
    }

    /// As [`Self::watch`], for an access that may be of the last work that was started.
    pub(super) fn watch_work(
        &mut self,
        id: ThreadId,
        spans: &[Span],
        kind: Kind,
        by: &Accessor,
    ) -> Result {
        let last = self.recorder.as_mut().and_then(|recorder| recorder.working.last_mut());
        let is_own = |work: &&mut Work| by.async_access.is_some_and(|it| it & !1 == work.number);
        last.filter(is_own).into_iter().for_each(|work| work.spans.extend(spans));
        self.watch(id / WARP, spans, kind, by)
    }

    pub(super) fn end_work(&mut self, is_over: impl Fn(&Work) -> bool) {
        let Some(recorder) = &mut self.recorder else { return };
        for work in Vec::from_iter(recorder.working.extract_if(.., |work| is_over(work))) {
            if recorder.keeps_events {
                recorder.add(work.ended(self.steps));
            }
        }
    }
}
