//! Where in a run the debugger is, and the moves from there.

use ptx_explorer_protocol::link::{Field, Link};
use ptx_explorer_sim::debug::{Event, EventKind, Focus, Snapshot, Trace};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Start,
    EventBack,
    StepBack,
    Step,
    Event,
    End,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub focus: Focus,
    /// `None` is the end.
    pub step: Option<u64>,
}

/// The lines of the source that stand out at a step.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Lit {
    /// Of the thread that is followed, and of the calls that it is in.
    pub own: Vec<u32>,
    /// Of what others do at that step.
    pub others: Vec<u32>,
}

pub fn total(trace: &Trace) -> u64 {
    trace.result.steps.unwrap_or(0)
}

/// With who does it.
pub fn describe(event: &Event, has_blocks: bool) -> String {
    let Event { kind, block, warp, lanes, text, .. } = event;
    let of_block = if has_blocks { format!(" of block {block}") } else { String::new() };
    match kind {
        EventKind::Phase | EventKind::TensorCore if has_blocks => {
            format!("in block {block}, {text}")
        }
        EventKind::Land | EventKind::Phase | EventKind::TensorCore => text.clone(),
        _ if lanes.is_power_of_two() => {
            format!("thread {}{of_block} {text}", 32 * warp + lanes.ilog2())
        }
        _ => format!("warp {warp}{of_block} {text}"),
    }
}

impl Position {
    pub fn of(link: &Link) -> Self {
        let (block, thread) = (link.fields.parsed(Field::Block), link.fields.parsed(Field::Thread));
        let focus = Focus { block: block.unwrap_or(0), thread: thread.unwrap_or(0) };
        Self { focus, step: link.fields.parsed(Field::Step) }
    }

    pub fn write(self, link: &mut Link) {
        let unless_zero = |number: u64| (number > 0).then(|| number.to_string());
        link.fields.set(Field::Block, unless_zero(self.focus.block));
        link.fields.set(Field::Thread, unless_zero(self.focus.thread.into()));
        link.fields.set(Field::Step, self.step.map(|step| step.to_string()));
    }

    pub fn step_in(self, trace: &Trace) -> u64 {
        self.step.unwrap_or(u64::MAX).min(total(trace))
    }

    #[must_use]
    pub fn at(self, step: u64, trace: &Trace) -> Self {
        Self { step: (step < total(trace)).then_some(step), ..self }
    }

    #[must_use]
    pub fn after(self, way: Move, trace: &Trace) -> Self {
        let now = self.step_in(trace);
        let (mut ends, mut events) =
            (trace.trail.iter().map(|one| one.0), trace.events.iter().map(|one| one.step));
        let step = match way {
            Move::Start => 0,
            Move::EventBack => events.rfind(|&step| step < now).unwrap_or(0),
            Move::StepBack => ends.rfind(|&step| step < now).unwrap_or(0),
            Move::Step => ends.find(|&step| step > now).unwrap_or(u64::MAX),
            Move::Event => events.find(|&step| step > now).unwrap_or(u64::MAX),
            Move::End => u64::MAX,
        };
        self.at(step, trace)
    }

    fn events(self, trace: &Trace) -> impl Iterator<Item = &Event> {
        trace
            .events
            .iter()
            .filter(move |event| self.step.is_some() && event.step == self.step_in(trace))
    }

    /// What happens at this step.
    pub fn caption(self, trace: &Trace, snapshot: &Snapshot) -> String {
        let events: Vec<_> =
            self.events(trace).map(|event| describe(event, trace.blocks > 1)).collect();
        match (self.focus.thread, snapshot.line) {
            _ if self.step.is_none() => "the end".into(),
            _ if !events.is_empty() => events.join("; "),
            (thread, Some(line)) => format!("thread {thread} has run line {line}"),
            (thread, None) => format!("thread {thread} has not started"),
        }
    }

    pub fn lit(self, trace: &Trace, snapshot: &Snapshot) -> Lit {
        let line = snapshot.line.filter(|_| self.step.is_some());
        let own = line.map(|line| [&[line], &snapshot.calls[..]].concat()).unwrap_or_default();
        let is_own = trace.trail.iter().any(|one| one.0 == self.step_in(trace));
        let others = self.events(trace).filter(|event| !is_own && event.kind != EventKind::Phase);
        let others = others.map(|event| event.line).filter(|line| !own.contains(line)).collect();
        Lit { own, others }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::debugger::example::trace;

    #[test]
    fn moves_stop_at_instructions_and_events_and_say_what_happens() {
        let (trace, mut position) = (trace(), Position::of(&Link::default()));
        let moves = [
            Move::EventBack,
            Move::StepBack,
            Move::StepBack,
            Move::Start,
            Move::Step,
            Move::Event,
            Move::Step,
        ];
        let visited = moves.map(|way| {
            position = position.after(way, &trace);
            (position.step, position.caption(&trace, &trace.last))
        });
        assert_eq!(
            visited.each_ref().map(|one| one.0),
            [Some(30), Some(10), Some(5), Some(0), Some(5), Some(10), None]
        );
        assert_eq!(
            [0, 1, 3, 6].map(|at| &*visited[at].1),
            ["warp 1 waits", "thread 2 arrives", "thread 0 has not started", "the end"]
        );
        assert_eq!(
            position.at(30, &trace).lit(&trace, &trace.last),
            Lit { own: vec![], others: vec![5] }
        );

        let (mut link, there) =
            (Link::default(), Position { focus: Focus { block: 2, thread: 0 }, step: Some(0) });
        there.write(&mut link);
        assert_eq!(Position::of(&link), there);
    }
}
