//! A run's events in lanes: one for each warp, one for each block's tensor core, one for the copy
//! engine and one for the barriers' phases. Events are spaced evenly, in their order, since steps
//! would crowd them together.
//!
//! Places across are in per cent, and places down are in pixels.

use super::{
    origins::Origins,
    position::{describe, total},
};
use ptx_explorer_launch::Place;
use ptx_explorer_sim::debug::{Event, EventKind, Trace};
use ptx_explorer_source::Severity;

pub const LANE_PX: usize = 22;
/// Of a longer run, those near the step are drawn.
const DRAWN_EVENTS: usize = 1200;
const DRAWN_WARPS: usize = 16;
/// Copies or matrix operations that overlap are drawn under each other.
const ENGINE_ROWS: usize = 3;
const LEGEND: [(&str, &str); 7] = [
    ("arrive", "arrival"),
    ("wait", "waiting"),
    ("pass", "wait over"),
    ("barrier", "barrier"),
    ("fence", "fence, group"),
    ("issue", "copy"),
    ("matrix", "matrix operation"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Lane {
    /// Of a block.
    Warp(u64, u32),
    TensorCore(u64),
    Engine,
    Phases,
}

#[derive(Debug, PartialEq)]
pub struct Mark {
    pub class: &'static str,
    pub x: f64,
    /// Where a span ends. A tick has no width.
    pub until: Option<f64>,
    pub y: usize,
    pub height: usize,
    pub step: u64,
    pub text: String,
}

/// A place of a finding.
pub struct Ring {
    pub x: f64,
    pub y: usize,
    pub place: Place,
    /// The ring before it, of the same finding.
    pub joined_to: Option<(f64, usize)>,
}

#[derive(Default)]
pub struct Timeline {
    pub lanes: Vec<String>,
    /// Spans first, so that ticks lie on them.
    pub marks: Vec<Mark>,
    pub rings: Vec<Ring>,
    /// Classes with their meanings.
    pub legend: Vec<(&'static str, &'static str)>,
    /// What is not drawn.
    pub caveat: String,
    /// Those that have a place, in order.
    pub steps: Vec<u64>,
}

fn lane(event: &Event) -> Lane {
    match event.kind {
        EventKind::Land => Lane::Engine,
        EventKind::Phase => Lane::Phases,
        EventKind::TensorCore => Lane::TensorCore(event.block),
        _ => Lane::Warp(event.block, event.warp),
    }
}

fn class(kind: EventKind) -> &'static str {
    match kind {
        EventKind::Arrive | EventKind::Phase => "arrive",
        EventKind::Wait => "wait",
        EventKind::Pass => "pass",
        EventKind::Barrier => "barrier",
        EventKind::Fence | EventKind::Group => "fence",
        EventKind::Issue | EventKind::Land => "issue",
        EventKind::Matrix | EventKind::TensorCore => "matrix",
        EventKind::Init | EventKind::Exit => "other",
    }
}

fn findings(trace: &Trace) -> impl Iterator<Item = &[Place]> {
    let errors = trace.result.diagnostics.iter().filter(|one| one.severity == Severity::Error);
    errors.map(|one| &one.detail.places[..])
}

/// The block that is followed and those at fault come first.
fn drawn_blocks(trace: &Trace, followed: u64) -> Vec<u64> {
    let most = (DRAWN_WARPS / trace.threads.div_ceil(32).max(1) as usize).max(2);
    let at_fault = findings(trace).flatten().map(|place| place.block);
    let mut blocks = Vec::new();
    for block in
        [followed].into_iter().chain(at_fault).chain(trace.events.iter().map(|one| one.block))
    {
        if let (Err(at), true) =
            (blocks.binary_search(&block), block < trace.blocks && blocks.len() < most)
        {
            blocks.insert(at, block);
        }
    }
    blocks
}

/// Which part of a long run has this step.
pub fn part(trace: &Trace, followed: u64, step: u64) -> usize {
    let blocks = drawn_blocks(trace, followed);
    let past =
        trace.events.iter().filter(|event| event.step <= step && blocks.contains(&event.block));
    past.count().saturating_sub(1) / DRAWN_EVENTS
}

impl Timeline {
    pub fn new(trace: &Trace, origins: &Origins, followed: u64, part: usize) -> Self {
        let blocks = drawn_blocks(trace, followed);
        let all: Vec<_> =
            trace.events.iter().filter(|event| blocks.contains(&event.block)).collect();
        let later = all.get(part * DRAWN_EVENTS..).unwrap_or_default();
        let events = &later[..later.len().min(DRAWN_EVENTS)];
        let from = events.first().filter(|_| part > 0).map_or(0, |event| event.start);
        let to = later.get(DRAWN_EVENTS).map_or(total(trace), |event| event.step);
        let is_drawn =
            |place: &&Place| blocks.contains(&place.block) && (from..=to).contains(&place.step);

        let if_used = |wanted| all.iter().any(|event| lane(event) == wanted).then_some(wanted);
        let of_block = |&block| {
            let warps =
                (0..trace.threads.div_ceil(32) as u32).map(move |warp| Lane::Warp(block, warp));
            warps.chain(if_used(Lane::TensorCore(block)))
        };
        let mut lanes: Vec<_> = blocks.iter().flat_map(of_block).chain([Lane::Engine]).collect();
        lanes.extend(if_used(Lane::Phases));
        let y =
            |lane| lanes.iter().position(|&one| one == lane).unwrap_or(0) * LANE_PX + LANE_PX / 2;
        let name = |lane: &Lane| match lane {
            Lane::Warp(block, warp) if trace.blocks > 1 => format!("block {block}, warp {warp}"),
            Lane::Warp(_, warp) => format!("warp {warp}"),
            Lane::TensorCore(block) if trace.blocks > 1 => format!("block {block}, tensor core"),
            Lane::TensorCore(_) => "tensor core".into(),
            Lane::Engine => "copy engine".into(),
            Lane::Phases => "mbarriers".into(),
        };

        let places = findings(trace).flatten().filter(is_drawn).map(|place| place.step);
        let mut steps: Vec<_> =
            events.iter().map(|event| event.step).chain(places).chain([from, to]).collect();
        steps.sort_unstable();
        steps.dedup();
        let mut timeline =
            Self { lanes: lanes.iter().map(name).collect(), steps, ..Self::default() };
        timeline.add_marks(trace, origins, later, &y);
        for places in findings(trace) {
            let mut places: Vec<_> = places.iter().filter(is_drawn).collect();
            // A call and what it calls are one step.
            places.dedup_by_key(|place| place.step);
            let mut joined_to = None;
            for place in places {
                let (x, y) =
                    (timeline.x(place.step), y(Lane::Warp(place.block, place.thread / 32)));
                timeline.rings.push(Ring {
                    x,
                    y,
                    place: place.clone(),
                    joined_to: joined_to.replace((x, y)),
                });
            }
        }

        let is_used =
            |&(wanted, _): &(&str, &str)| events.iter().any(|event| class(event.kind) == wanted);
        timeline.legend = LEGEND.into_iter().filter(is_used).collect();
        timeline
            .legend
            .extend(findings(trace).next().map(|_| ("stuck", trace.result.outcome.name())));
        let some_blocks = ((blocks.len() as u64) < trace.blocks)
            .then(|| format!("{} of {} blocks", blocks.len(), trace.blocks));
        let some_events = (events.len() < all.len()).then(|| "events near this step".to_owned());
        timeline.caveat = some_blocks.into_iter().chain(some_events).collect::<Vec<_>>().join(", ");
        timeline
    }

    /// `events` go on past those that are drawn, to the end of the run.
    fn add_marks(
        &mut self,
        trace: &Trace,
        origins: &Origins,
        events: &[&Event],
        y: &dyn Fn(Lane) -> usize,
    ) {
        // For each lane, the step from which each of its rows is free.
        let (mut ticks, mut rows) = (Vec::new(), vec![[0; ENGINE_ROWS]; self.lanes.len()]);
        for (at, event) in events.iter().enumerate().take(DRAWN_EVENTS) {
            let (x, y) = (self.x(event.step), y(lane(event)));
            let heading = origins.heading(&origins.spot(event.line));
            let text = format!("{heading}: {}", describe(event, trace.blocks > 1));
            let mark = |y, height, until| Mark {
                class: class(event.kind),
                x,
                until,
                y,
                height,
                step: event.step,
                text: text.clone(),
            };
            if matches!(event.kind, EventKind::Land | EventKind::TensorCore) {
                let free = &mut rows[y / LANE_PX];
                let row = (0..ENGINE_ROWS).min_by_key(|&row| free[row]).unwrap_or(0);
                free[row] = event.step;
                self.marks
                    .push(Mark { x: self.x(event.start), ..mark(y - 8 + 6 * row, 5, Some(x)) });
                continue;
            }
            ticks.push(mark(y - 7, 14, None));
            if !matches!(event.kind, EventKind::Wait | EventKind::Barrier) {
                continue;
            }
            match events[at + 1..]
                .iter()
                .find(|next| lane(next) == lane(event) && next.lanes & event.lanes != 0)
            {
                None if trace.result.hangs() && !trace.truncated => {
                    let text = format!("{text}, for ever");
                    self.marks.push(Mark { class: "stuck", text, ..mark(y - 4, 8, Some(100.0)) });
                }
                Some(next) if event.kind == EventKind::Wait => {
                    self.marks.push(mark(y - 2, 4, Some(self.x(next.step))))
                }
                _ => {}
            }
        }
        self.marks.append(&mut ticks);
    }

    /// A step that has no place lies between its neighbours.
    pub fn x(&self, step: u64) -> f64 {
        let after = self.steps.partition_point(|&known| known < step);
        let rank =
            match (after.checked_sub(1).map(|before| self.steps[before]), self.steps.get(after)) {
                (Some(low), Some(&high)) => {
                    after as f64 - (high - step) as f64 / (high - low) as f64
                }
                (Some(_), None) => after as f64 - 1.0,
                (None, _) => 0.0,
            };
        100.0 * (rank + 1.0) / (self.steps.len() + 2) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::debugger::example::trace;

    #[test]
    fn a_wait_that_never_ends_runs_to_the_edge() {
        let timeline = Timeline::new(&trace(), &Origins::default(), 0, 0);
        assert_eq!(timeline.lanes, ["warp 0", "warp 1", "copy engine"]);
        assert_eq!(
            [0, 10, 20, 30, 90, 99].map(|step| (timeline.x(step) * 0.12).round()),
            [2., 4., 5., 6., 8., 8.]
        );
        let marks: Vec<_> =
            timeline.marks.iter().map(|mark| (mark.class, mark.until, &*mark.text)).collect();
        assert_eq!(marks[0], ("stuck", Some(100.0), "Line 5: warp 1 waits, for ever"));
        assert_eq!((marks.len(), timeline.rings[0].y), (3, 33));
    }

    #[test]
    fn a_tensor_core_has_a_lane_under_its_block_with_a_span_for_each_operation() {
        let mut trace = trace();
        let (kind, text) = (EventKind::TensorCore, "it ends".to_owned());
        let operation = Event { kind, text, start: 10, ..trace.events[0].clone() };
        trace.events.extend([40, 50].map(|step| Event { step, ..operation.clone() }));
        let timeline = Timeline::new(&trace, &Origins::default(), 0, 0);
        assert_eq!(timeline.lanes, ["warp 0", "warp 1", "tensor core", "copy engine"]);
        let spans = timeline.marks.iter().filter(|mark| mark.class == "matrix");
        let spans: Vec<_> = spans.map(|mark| (mark.x, mark.until, mark.y, &*mark.text)).collect();
        let span = |end, y| (timeline.x(10), Some(timeline.x(end)), y, "Line 4: it ends");
        assert_eq!(spans, [span(40, 47), span(50, 53)]);
    }

    #[test]
    fn a_long_run_is_drawn_in_parts_and_only_its_last_wait_is_stuck() {
        let mut trace = trace();
        let wait = trace.events[1].clone();
        trace.events = (0..2000).map(|step| Event { step, ..wait.clone() }).collect();
        assert_eq!([1199, 1200].map(|step| part(&trace, 0, step)), [0, 1]);
        let stuck = |part| {
            Timeline::new(&trace, &Origins::default(), 0, part)
                .marks
                .iter()
                .filter(|mark| mark.class == "stuck")
                .count()
        };
        assert_eq!([stuck(0), stuck(1)], [0, 1]);
    }
}
