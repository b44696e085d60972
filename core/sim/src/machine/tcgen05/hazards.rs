//! Puts into words a race in which `tcgen05` takes part.

use super::super::{Machine, race_report::Cause};
use crate::{
    program::{Op, Together, tcgen05::ByWarp},
    race::{Kind, Lack, Operation, Record, Unordered},
    span::Location,
};
use ptx_explorer_source::Code;

impl Machine<'_> {
    fn operation_of(&self, record: Record) -> Option<Operation> {
        record.async_access(&self.async_accesses).map(|access| access.operation)
    }

    fn frees_columns(&self, record: Record) -> bool {
        let Op::Collective(it) = &self.program.ops[self.pc_of(record)] else { return false };
        matches!(it.action, Together::TensorMemory(ByWarp::Free(_)))
    }

    /// How a thread comes to know that an operation is over.
    fn wait_for(&self, record: Record) -> String {
        let Some(access) = record.async_access(&self.async_accesses) else { return String::new() };
        let name = access.operation.name();
        match (access.operation, access.barrier) {
            (Operation::Tcgen05Load, _) => "let the loading warp run `tcgen05.wait::ld`".into(),
            (Operation::Tcgen05Store, _) => "let the storing warp run `tcgen05.wait::st`".into(),
            (_, Some(barrier)) => format!(
                "wait for a `tcgen05.commit` after the {name}, such as the one that arrives on {}",
                self.mbarriers[barrier].title
            ),
            (_, None) => format!(
                "let the issuing thread run `tcgen05.commit` after the {name}, and wait on its \
                 mbarrier"
            ),
        }
    }

    /// For an `mma`, a `cp` or a `shift` that is not known to be over.
    fn unfinished(&self, conflict: &Unordered, later: Record) -> Cause {
        let Unordered { earlier, kind, lack } = *conflict;
        let (other, wait) = (self.author(earlier), self.wait_for(earlier));
        let [first, second] = [earlier, later].map(|it| it.agent(&self.async_accesses));
        if first != second && self.operation_of(later).is_some_and(Operation::is_in_pipe) {
            let end = format!("and nothing orders that after {other}");
            let fences = "put `tcgen05.fence::before_thread_sync` before the barrier between the \
                          two threads and `tcgen05.fence::after_thread_sync` after it";
            return match lack {
                Lack::Completion => {
                    (Code::MissingTcgen05Fence, end, format!("{fences}, or {wait}"))
                }
                _ => (
                    Code::Race,
                    end,
                    format!("one thread issues for all, so elect one. If both are meant, {wait}"),
                ),
            };
        }
        let mut help =
            format!("first {wait}. If there is such a wait, check its parity and its count");
        if lack == Lack::Order && !kind.writes() {
            help += ". If it is meant to read the new values, put a barrier between their writing \
                     and its issue";
        }
        match kind.writes() {
            true => {
                (Code::Tcgen05ResultEarly, format!("before {other} is known to be complete"), help)
            }
            false => {
                (Code::Tcgen05StillReading, format!("while {other} may still be reading it"), help)
            }
        }
    }

    /// `None` for a race that is like any other.
    pub(in crate::machine) fn tcgen05_cause(
        &self,
        location: Location,
        (later, kind): (Record, Kind),
        conflict: &Unordered,
    ) -> Option<Cause> {
        let Unordered { earlier, lack, .. } = *conflict;
        let operation = self.operation_of(earlier).filter(|it| it.is_tcgen05())?;
        let (other, wait) = (self.author(earlier), self.wait_for(earlier));
        if self.frees_columns(later) {
            let help =
                format!("first {wait}, and let a barrier stand between that and `tcgen05.dealloc`");
            return Some((Code::ColumnsFreed, format!("while {other} may still use it"), help));
        }
        if operation.is_in_pipe() {
            return Some(self.unfinished(conflict, later));
        }
        if lack == Lack::Completion {
            let end = format!("while {other} may still be in flight");
            let help = format!("a barrier does not wait for it: {wait} before it arrives");
            return Some((Code::MissingTcgen05Wait, end, help));
        }
        let is_product =
            self.operation_of(later).is_some_and(Operation::is_in_pipe) && kind.writes();
        let is_result = is_product && !conflict.kind.writes();
        let block = self.regions[location.region].tensor_memory_of()?;
        let for_result = self.wait_for(later);
        if is_result && self.blocks[block].tensor_memory.early_readers.contains(&earlier.point) {
            let end = format!("after {other} has already read it");
            return Some((Code::Tcgen05ResultEarly, end, format!("before the load, {for_result}")));
        }
        let handover = format!("{wait}, and then arrive on a barrier that the other waits on");
        let verb = if conflict.kind.writes() { "writes" } else { "reads" };
        let end = format!("and nothing orders that against {other}, which {verb} it");
        Some(match is_result {
            true => (
                Code::OverwrittenWhileRead,
                end,
                format!(
                    "if the load is for the old values, {handover}. For the new ones, {for_result}"
                ),
            ),
            false if is_product => (
                Code::Race,
                end,
                format!(
                    "if the store is to come first, {handover}. Otherwise, before it, {for_result}"
                ),
            ),
            false => (Code::Race, end, handover),
        })
    }

    /// What a report says that an access does.
    pub(in crate::machine) fn freeing_verb(&self, record: Record) -> Option<&'static str> {
        self.frees_columns(record).then_some("frees")
    }
}
