//! Hands each [`Action`] to the part of the machine that does it.

use super::{
    Group, Machine, ThreadId,
    mbarrier::{Arrival, Awaited},
};
use crate::{
    bits::mask,
    lanes::{self, WARP},
    order::Order,
    program::{Action, Copy, Effect, Fence, Library, MbarrierAction},
    stop::{Result, Stop},
};
use ptx_explorer_source::{Code, Severity};
use smallvec::SmallVec;

/// The values of one thread's inputs or outputs.
type Values = SmallVec<[u64; 12]>;

/// The longest that `nanosleep` sleeps.
const LONGEST_SLEEP: u64 = 1_000_000;

impl Machine<'_> {
    pub(super) fn perform(&mut self, group: Group, effect: &Effect) -> Result {
        let Effect { action, inputs, outputs } = effect;
        match *action {
            Action::Read(special) => {
                let values = self.read_special(group, special)?;
                self.set_row(group, outputs[0], &values);
            }
            Action::Note { code, ref message, help } => {
                self.remark(group.first(), Severity::Note, code, |_| (message.clone(), help));
            }
            Action::Call => self.call(group, effect)?,
            Action::Return => self.leave(group, inputs)?,
            Action::Exit => self.exit(group)?,
            Action::Fence(Fence::AsyncProxy(space)) => self.proxy_fence(group, space),
            Action::Copy(Copy::Small { size }) => self.copy_small(group, inputs, size)?,
            Action::Commit(queue) => self.commit(group, queue),
            Action::WaitForGroups { queue, reads_only } => {
                let left = *self.row(group, inputs[0]);
                for (lanes, left) in lanes::alike(left, group.lanes, mask(32)) {
                    self.wait_for_groups(group.only(lanes), queue, left, reads_only)?;
                }
            }
            Action::Atomic(atomic) => {
                self.check_atomics(group, atomic, effect)?;
                self.act_in_each_lane(group, effect)?;
            }
            _ => self.act_in_each_lane(group, effect)?,
        }
        Ok(())
    }

    /// That takes a step for each.
    fn act_in_each_lane(&mut self, group: Group, effect: &Effect) -> Result {
        let (mut inputs, mut outputs) = (Values::new(), Values::from_elem(0, effect.outputs.len()));
        for id in group.threads() {
            inputs.clear();
            inputs.extend(effect.inputs.iter().map(|&at| self.row(group, at)[id % WARP]));
            self.running = id;
            match effect.action {
                Action::Atomic(atomic) => self.act_atomically(id, atomic, &inputs, &mut outputs)?,
                ref action => outputs.fill(self.act(id, action, &inputs)?),
            }
            for (&register, &value) in effect.outputs.iter().zip(&outputs) {
                self.warps[group.warp].registers[group.base + register][id % WARP] = value;
            }
        }
        self.steps += group.further_lanes();
        Ok(())
    }

    /// Gives the output of an action that has one.
    fn act(&mut self, id: ThreadId, action: &Action, inputs: &[u64]) -> Result<u64> {
        match *action {
            Action::Stack(change) => return self.change_stack(id, change, inputs),
            Action::Library(ref function) => return self.call_library(id, function, inputs),
            Action::MapToRank(space) => return self.map_to_rank(id, space, inputs[0], inputs[1]),
            Action::RankOf(space) => return self.rank_of(space, inputs[0]),
            Action::Mbarrier(action, order) => return self.use_mbarrier(id, action, order, inputs),
            Action::Sleep => {
                let time = (inputs[0] & mask(32)).min(LONGEST_SLEEP);
                self.timer.slept = self.timer.slept.saturating_add(time);
                self.give_way();
            }
            Action::MoveBytes { sets, alignments } => {
                self.move_bytes(id, [inputs[0], inputs[1], inputs[2]], sets, alignments)?;
            }
            Action::Clear => self.clear(id, inputs[0], inputs[1])?,
            Action::Fence(Fence::Memory(order)) => self.fence(id, order),
            Action::Fence(Fence::Restricted(order, space)) => {
                self.restricted_fence(id, order, space)
            }
            Action::Fence(Fence::Initialisations(scope)) => self.fence_initialisations(id, scope),
            Action::Fence(Fence::ReleaseMaps(scope)) => self.release_maps(id, scope)?,
            Action::Fence(Fence::AcquireMap(scope)) => self.acquire_map(id, inputs[0], scope)?,
            Action::ArriveAtCluster { releases, is_aligned } => {
                self.arrive_at_cluster(id, releases, is_aligned)?;
            }
            Action::WaitForCluster => self.wait_for_cluster(id),
            Action::Copy(copy) => self.start_copy(id, copy, inputs)?,
            Action::ReplaceInMap { field, entry } => {
                self.replace_in_map(id, inputs[0], (field, entry), inputs[1])?;
            }
            Action::Tcgen05(action) => self.use_tensor_core(id, action, inputs)?,
            Action::CancelCluster { multicasts } => {
                self.cancel_cluster(id, inputs[0], inputs[1], multicasts)?;
            }
            _ => unreachable!("all lanes do that at once"),
        }
        Ok(0)
    }

    fn call_library(&mut self, id: ThreadId, function: &Library, inputs: &[u64]) -> Result<u64> {
        match function {
            Library::Print => self.printf(id, inputs[0], inputs[1]),
            Library::FailAssertion => {
                let text = self.read_string(id, inputs[0])?;
                Err(Stop::fault(Code::Assertion, format!("an assertion fails: {text}")))
            }
            Library::Allocate => self.malloc(inputs[0]),
            Library::Free => self.free(id, inputs[0]).map(|()| 0),
            Library::Reflect(answers) => {
                let asked = self.read_string(id, inputs[0])?;
                Ok(answers.iter().find(|(name, _)| *name == asked).map_or(0, |(_, value)| *value))
            }
        }
    }

    fn use_mbarrier(
        &mut self,
        id: ThreadId,
        action: MbarrierAction,
        order: Order,
        inputs: &[u64],
    ) -> Result<u64> {
        let (address, operand) = (inputs[0], inputs.get(1).copied().unwrap_or(0));
        let number = operand & mask(32);
        match action {
            // The barrier's bytes are opaque, so its first can keep the layout.
            MbarrierAction::Init { layout } => {
                self.init_mbarrier(id, address, number)?;
                self.bytes_mut(id, self.locate_bytes(id, address, 1)?, 1)[0] = layout;
            }
            MbarrierAction::HasLayout(layout) => {
                self.mbarrier(id, address)?;
                return Ok(
                    (self.bytes(id, self.locate_bytes(id, address, 1)?, 1) == [layout]).into()
                );
            }
            MbarrierAction::Invalidate => self.invalidate_mbarrier(id, address)?,
            MbarrierAction::Transact { expects } => {
                self.transact(id, address, number, expects, order)?;
            }
            MbarrierAction::ArriveAfterCopies { increments } => {
                self.arrive_after_copies(id, address, increments)?;
            }
            MbarrierAction::Arrive { expects, drops, must_not_complete } => {
                let (count, expected_bytes) =
                    if expects { (1, Some(number)) } else { (number, None) };
                let arrival = Arrival { count, expected_bytes, drops, must_not_complete, order };
                return self.arrive(id, address, arrival);
            }
            MbarrierAction::Test { by_parity } => {
                let awaited = if by_parity { Awaited::Parity } else { Awaited::State };
                return self.test_phase(id, address, awaited(operand), order).map(u64::from);
            }
        }
        Ok(0)
    }
}
