//! Where in a run the debugger is, and the moves from there.

use super::origins::{Origins, Text};
use ptx_explorer_protocol::link::{Field, Link};
use ptx_explorer_sim::debug::{Event, EventKind, Focus, Footstep, Snapshot, Trace};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Start,
    EventBack,
    StepBack,
    Step,
    Event,
    End,
}

/// How far a step moves the thread that is followed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grain {
    /// Of the author's source.
    Line,
    Instruction,
}

impl Grain {
    pub const ALL: [Self; 2] = [Self::Line, Self::Instruction];

    /// Also its word in a link.
    pub fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Instruction => "instruction",
        }
    }

    /// `None` if the link leaves it open.
    pub fn of(link: &Link) -> Option<Self> {
        Self::ALL.into_iter().find(|one| link.fields.get(Field::StepBy) == Some(one.name()))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub focus: Focus,
    /// `None` is the end.
    pub step: Option<u64>,
}

/// The lines of the module that stand out at a step.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Lit {
    /// Of the thread that is followed, and of the calls that it is in.
    pub own: Vec<u32>,
    /// The same, innermost first, where an instruction that has no source gives way to one that has.
    pub in_source: Vec<u32>,
    /// Of what others do at that step.
    pub others: Vec<u32>,
}

impl Lit {
    pub fn own_in(&self, text: &Text) -> &[u32] {
        if *text == Text::Module { &self.own } else { &self.in_source }
    }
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

    /// A step ends where one of `trail` does.
    #[must_use]
    pub fn after(self, way: Move, trace: &Trace, trail: &[Footstep]) -> Self {
        let now = self.step_in(trace);
        let (mut ends, mut events) =
            (trail.iter().map(|one| one.0), trace.events.iter().map(|one| one.step));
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

    /// An instruction of the line of source that the thread is on, and whether it has run all of
    /// that line. `None` before the first, and past the end of the trail.
    fn stay(self, trace: &Trace, origins: &Origins) -> Option<(u32, bool)> {
        let now = self.step_in(trace);
        let done = &trace.trail[..trace.trail.partition_point(|one| one.0 <= now)];
        if trace.truncated && done.len() == trace.trail.len() {
            return None;
        }
        let ended = done.last()?.0;
        let at = origins.trail.partition_point(|stay| stay.0 < ended);
        let &Footstep(end, line) = origins.trail.get(at)?;
        (at > 0 || done.iter().any(|one| one.1 == line)).then_some((line, end == ended))
    }

    fn progress(self, trace: &Trace, line: u32, origins: &Origins, grain: Grain) -> String {
        let (instruction, spot) = (origins.instruction_name(line), origins.spot(line));
        match self.stay(trace, origins).filter(|_| grain == Grain::Line) {
            Some((line, true)) => format!("has run {}", origins.name(&origins.spot(line))),
            Some((line, false)) => format!("is in {}", origins.name(&origins.spot(line))),
            None if spot.frames.is_empty() => format!("has run {instruction}"),
            None => format!("has run {instruction}, from {}", origins.name(&spot)),
        }
    }

    /// What happens at this step.
    pub fn caption(
        self,
        trace: &Trace,
        snapshot: &Snapshot,
        origins: &Origins,
        grain: Grain,
    ) -> String {
        let events: Vec<_> =
            self.events(trace).map(|event| describe(event, trace.blocks > 1)).collect();
        match (self.focus.thread, snapshot.line) {
            _ if self.step.is_none() => "the end".into(),
            _ if !events.is_empty() => events.join("; "),
            (thread, Some(line)) => {
                format!("thread {thread} {}", self.progress(trace, line, origins, grain))
            }
            (thread, None) => format!("thread {thread} has not started"),
        }
    }

    pub fn lit(self, trace: &Trace, snapshot: &Snapshot, origins: &Origins) -> Lit {
        let line = snapshot.line.filter(|_| self.step.is_some());
        let own = line.map(|line| [&[line], &snapshot.calls[..]].concat()).unwrap_or_default();
        let is_own = trace.trail.iter().any(|one| one.0 == self.step_in(trace));
        let others = self.events(trace).filter(|event| !is_own && event.kind != EventKind::Phase);
        let others = others.map(|event| event.line).filter(|line| !own.contains(line)).collect();
        let in_source = line.map(|line| {
            let has_frame = origins.is_authors(line);
            let stay = self.stay(trace, origins).filter(|_| !has_frame).map(|(line, _)| line);
            [stay.unwrap_or(line)].into_iter().chain(snapshot.calls.iter().rev().copied()).collect()
        });
        Lit { own, in_source: in_source.unwrap_or_default(), others }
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
            position = position.after(way, &trace, &trace.trail);
            (
                position.step,
                position.caption(&trace, &trace.last, &Origins::default(), Grain::Instruction),
            )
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
            position.at(30, &trace).lit(&trace, &trace.last, &Origins::default()),
            Lit { others: vec![5], ..Lit::default() }
        );

        let (mut link, there) =
            (Link::default(), Position { focus: Focus { block: 2, thread: 0 }, step: Some(0) });
        there.write(&mut link);
        assert_eq!(Position::of(&link), there);
    }
}
