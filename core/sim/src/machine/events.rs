//! Tells the recorder, if there is one, what the machine does.

use super::{Group, Machine, ThreadId, copies::Flight};
use crate::{
    lanes::{Lanes, WARP},
    limits::TRAIL,
    program::Pc,
    race::Operation,
    timeline::{Event, EventKind, Footstep},
};

impl Machine<'_> {
    pub(super) fn event_of(&self, group: Group, kind: EventKind, text: String) -> Event {
        let id = group.first();
        Event {
            kind,
            start: self.steps,
            step: self.steps,
            block: self.block_of(id).number,
            warp: self.threads[id].index / WARP as u32,
            lanes: group.lanes,
            line: self.program.sites[self.strand(id).outermost()].line,
            text,
        }
    }

    fn add_event(&mut self, event: impl FnOnce(&Self) -> Event) {
        if self.recorder.as_ref().is_some_and(|recorder| recorder.keeps_events) {
            let event = event(self);
            self.recorder.iter_mut().for_each(|recorder| recorder.add(event.clone()));
        }
    }

    pub(super) fn event(
        &mut self,
        id: ThreadId,
        kind: EventKind,
        text: impl FnOnce(&Self) -> String,
    ) {
        self.add_event(|machine| machine.event_of(machine.alone(id), kind, text(machine)));
    }

    pub(super) fn warp_event(
        &mut self,
        group: Group,
        kind: EventKind,
        text: impl FnOnce(&Self) -> String,
    ) {
        self.add_event(|machine| machine.event_of(group, kind, text(machine)));
    }

    /// Only the first failure of a poll loop is an event.
    pub(super) fn wait_event(&mut self, id: ThreadId, barrier: usize) {
        let (agent, phase) = (self.agent(id), self.mbarriers[barrier].phase);
        let Some(recorder) = self.recorder.as_mut().filter(|it| it.keeps_events) else { return };
        if recorder.waits.insert(agent, (barrier, phase)) != Some((barrier, phase)) {
            self.event(id, EventKind::Wait, |machine| {
                format!("waits on {} for phase {phase}", machine.barrier_name(id, barrier))
            });
        }
    }

    pub(super) fn phase_event(&mut self, barrier: usize) {
        self.add_event(|machine| {
            let (barrier, step) = (&machine.mbarriers[barrier], machine.steps);
            let text = format!("phase {} of {} completes", barrier.phase - 1, barrier.title);
            let (kind, line) =
                (EventKind::Phase, machine.program.sites[machine.pc_of(barrier.init)].line);
            Event {
                kind,
                start: step,
                step,
                block: barrier.block_number,
                warp: 0,
                lanes: 1,
                line,
                text,
            }
        });
    }

    pub(super) fn landing_event(&mut self, flight: &Flight) {
        let only_arrives =
            matches!(flight.copy.operation, Operation::Copy | Operation::Tcgen05Commit);
        if flight.copy.pieces.to.is_empty() && only_arrives {
            return;
        }
        self.add_event(|machine| Event {
            start: flight.record.step.into(),
            line: machine.program.sites[machine.pc_of(flight.record)].line,
            ..machine.event_of(
                flight.group,
                EventKind::Land,
                format!("{} lands", machine.copy_name(&flight.copy)),
            )
        });
    }

    /// Whether the thread in focus is among these lanes.
    pub(super) fn follows(&self, warp: usize, lanes: Lanes) -> bool {
        self.recorder.as_ref().is_some_and(|recorder| {
            let (focus, first) = (recorder.focus, warp * WARP);
            let lane = focus.thread.wrapping_sub(self.threads[first].index);
            focus.block == self.block_of(first).number && lanes.unbounded_shr(lane) & 1 == 1
        })
    }

    /// Before each step of the thread in focus.
    pub(super) fn leave_trail(&mut self, pc: Pc) {
        let step = self.steps + 1;
        let (line, Some(recorder)) = (self.program.sites[pc].line, &mut self.recorder) else {
            return;
        };
        let goes_on = std::mem::replace(&mut recorder.last_pc, pc) < pc;
        let is_full = recorder.trail.len() >= TRAIL;
        match recorder.trail.last_mut() {
            Some(Footstep(end, last)) if *last == line && goes_on => *end = step,
            _ if is_full => recorder.truncated = true,
            _ => recorder.trail.push(Footstep(step, line)),
        }
        recorder.visited.insert(line);
        recorder.last_line = Some(line);
    }
}
