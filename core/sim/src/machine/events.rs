//! Tells the recorder, if there is one, what the machine does.

use super::{Flight, Lanes, Machine, ThreadId};
use crate::{
    limits::TRAIL,
    race::Operation,
    timeline::{Event, EventKind, Focus, Footstep},
};

impl Machine<'_> {
    fn keeps_events(&self) -> bool {
        self.recorder.as_ref().is_some_and(|recorder| recorder.keeps_events)
    }

    fn event_of(&self, id: ThreadId, kind: EventKind, text: String) -> Event {
        let thread = &self.threads[id];
        let pc = thread.callers.first().map_or(thread.at(), |caller| caller.pc - 1);
        Event {
            kind,
            start: self.steps,
            step: self.steps,
            block: self.block_of(id).number,
            warp: thread.index / 32,
            lanes: 1 << thread.lane(),
            line: self.program.sites[pc].line,
            text,
        }
    }

    fn add_event(&mut self, event: impl FnOnce(&Self) -> Event) {
        if self.keeps_events() {
            let event = event(self);
            self.recorder.iter_mut().for_each(|recorder| recorder.add(event.clone()));
        }
    }

    pub fn event(&mut self, id: ThreadId, kind: EventKind, text: impl FnOnce(&Self) -> String) {
        self.add_event(|machine| machine.event_of(id, kind, text(machine)));
    }

    pub fn warp_event(&mut self, lanes: &Lanes<'_>, kind: EventKind, text: impl Fn() -> String) {
        if self.keeps_events() {
            lanes.threads().for_each(|thread| self.event(thread, kind, |_| text()));
        }
    }

    /// Only the first failure of a poll loop is an event.
    pub fn wait_event(&mut self, id: ThreadId, barrier: usize) {
        let (agent, phase) = (self.threads[id].view.agent, self.mbarriers[barrier].phase);
        let Some(recorder) = self.recorder.as_mut().filter(|it| it.keeps_events) else { return };
        if recorder.waits.insert(agent, (barrier, phase)) != Some((barrier, phase)) {
            self.event(id, EventKind::Wait, |machine| {
                format!("waits on {} for phase {phase}", machine.barrier_name(id, barrier))
            });
        }
    }

    pub fn phase_event(&mut self, barrier: usize) {
        self.add_event(|machine| {
            let (barrier, step) = (&machine.mbarriers[barrier], machine.steps);
            let text = format!("phase {} of `{}` completes", barrier.phase - 1, barrier.name);
            let (kind, line) =
                (EventKind::Phase, machine.program.sites[barrier.init.pc as usize].line);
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

    pub fn landing_event(&mut self, flight: &Flight) {
        if flight.copy.pieces.is_empty() && flight.copy.operation == Operation::Copy {
            return;
        }
        self.add_event(|machine| Event {
            start: flight.record.step.into(),
            line: machine.program.sites[flight.record.pc as usize].line,
            ..machine.event_of(
                flight.thread,
                EventKind::Land,
                format!("{} lands", machine.copy_name(&flight.copy)),
            )
        });
    }

    pub fn is_followed(&self, id: ThreadId) -> bool {
        self.recorder.as_ref().is_some_and(|recorder| {
            recorder.focus
                == Focus { block: self.block_of(id).number, thread: self.threads[id].index }
        })
    }

    /// Before each step of the thread in focus.
    pub fn leave_trail(&mut self, id: ThreadId) {
        let (pc, step) = (self.threads[id].pc, self.steps + 1);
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
