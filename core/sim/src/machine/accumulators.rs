//! Sees a use of a result before the warp has waited for it: a mistake after `wgmma`, and as good
//! as the wait after `tcgen05.ld`.
//!
//! While one is in flight, its registers are marked. An operation that only hands a value on takes
//! the mark along, and any other that reads one uses it. A mark does not pass through the stack.

use super::{Group, Machine, ThreadId};
use crate::{
    address::window,
    lanes,
    program::{Action, Op, Pc, Reg, Together},
    race::Operation,
};
use ptx_explorer_source::{Code, Severity};

impl Machine<'_> {
    pub(super) fn mark_accumulators(&mut self, group: Group, registers: &[Reg], number: usize) {
        let warp = &mut self.warps[group.warp];
        warp.accumulating.resize(warp.registers.len(), None);
        for register in registers {
            warp.accumulating[group.base + register] = Some(number as u32);
        }
    }

    /// Whether an operation that is no move needs the values that it reads.
    fn uses_values(&self, group: Group, op: &Op) -> bool {
        match op {
            _ if !self.warps[group.warp].unawaited.loads.is_empty() => true,
            Op::Collective(it) => !matches!(it.action, Together::Wgmma(_)),
            Op::Effect(it) => !matches!(it.action, Action::Call | Action::Return),
            Op::Transfer(it) => {
                let pointer = self.row(group, it.pointer)[lanes::first(group.lanes)];
                it.space.accessed(pointer) >> 32 != window::LOCAL
            }
            _ => true,
        }
    }

    /// Moves the marks for the operations that the lanes are sure to run next: no more than `most`,
    /// and none from `others` on. Gives their count, and the operation that the last uses early.
    pub(super) fn follow_accumulators(
        &mut self,
        group: Group,
        pc: Pc,
        most: u64,
        others: Option<Pc>,
    ) -> (u64, Option<u32>) {
        let warp = &mut self.warps[group.warp];
        let oldest = warp.oldest_writer().map(|number| number as u32);
        let mut marks = std::mem::take(&mut warp.accumulating);
        marks.resize(warp.registers.len(), None);
        let (own, mut count, mut early) = (&mut marks[group.base..], 0, None);
        for op in &self.program.ops[pc..] {
            // A pointer must have been computed before it is looked at.
            if count > 0 && !op.is_pure() {
                break;
            }
            let mut latest = None;
            op.reads(|register| latest = latest.max(own[register]));
            let moves = matches!(op, Op::Move { .. } | Op::Pack { .. } | Op::Select { .. });
            early = latest.filter(|_| !moves && latest >= oldest && self.uses_values(group, op));
            op.writes(|register| own[register] = latest.filter(|_| moves));
            count += 1;
            if early.is_some() || !op.is_pure() || count == most || others == Some(pc + count as Pc)
            {
                break;
            }
        }
        self.warps[group.warp].accumulating = marks;
        (count, early)
    }

    pub(super) fn use_early(&mut self, group: Group, number: usize) {
        match self.async_accesses[number].operation {
            Operation::Wgmma => self.report_early_use(group.first()),
            load => self.complete_movements(group.warp, load, number),
        }
    }

    #[cold]
    fn report_early_use(&mut self, id: ThreadId) {
        self.remark(id, Severity::Error, Code::WgmmaResultEarly, |machine| {
            let who = machine.thread_name(id);
            let message =
                format!("{who} uses an accumulator while a wgmma may still be writing it");
            (message, "first run `wgmma.commit_group` and a `wgmma.wait_group` that covers it")
        });
    }
}
