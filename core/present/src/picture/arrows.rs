//! A shuffle as a board: the lanes before it, an arrow for each value, and the lanes after it.

use super::{
    board::{Board, Frame, Heading, stepped},
    exchange::{Exchange, LANES, Outcome, is_in_range},
    focus::{Focus, Lit},
    svg::{self, FAINT, Rect, Ring},
};
use std::sync::Arc;

const STEP: usize = 27;
const BOX_HEIGHT: usize = 24;
/// The top of each row of boxes. The lanes' numbers are over the first and under the second.
const BEFORE: usize = 16;
const AFTER: usize = 140;
const SIZE: [usize; 2] = [LANES * STEP, AFTER + BOX_HEIGHT + 16];
const MARGIN: usize = 44;

pub struct Arrows(pub Arc<Exchange>);

fn cell(y: usize, lane: usize) -> Rect {
    Rect { x: lane * STEP + 1, y, width: STEP - 2, height: BOX_HEIGHT }
}

/// A box with the value that `thread` had, or with `otherwise`.
fn value(rect: Rect, thread: Option<usize>, otherwise: &str) -> String {
    let ([x, y], label) = (rect.middle(), thread.map(|thread| format!("T{thread}")));
    svg::filled(&[rect], thread)
        + &svg::text([x, y + 4], "font-weight=\"700\"", label.as_deref().unwrap_or(otherwise))
}

impl Arrows {
    /// The one that ends in `lane`. `None` draws it in the colour of its source.
    fn arrow(&self, lane: usize, ink: Option<&str>) -> String {
        let (source, dashes) = match self.0.outcome(lane) {
            Outcome::Reads(source) => (source, "none"),
            Outcome::Undefined(source) => (source, "1 3"),
            Outcome::Keeps => (lane, "4 3"),
            Outcome::Absent => return String::new(),
        };
        let (from, to) = (cell(BEFORE, source).middle()[0], cell(AFTER, lane).middle()[0]);
        let (top, tip) = (BEFORE + BOX_HEIGHT, AFTER - 1);
        let (neck, bend) = (tip - 7, (top + tip) / 2 - 4);
        let (colour, width) = ink.map_or((svg::hue(source), "1.4"), |ink| (ink, "2"));
        let line =
            format!("stroke=\"{colour}\" stroke-width=\"{width}\" stroke-dasharray=\"{dashes}\"");
        svg::path(
            &format!("M{from} {top}C{from} {bend} {to} {bend} {to} {neck}"),
            &format!("class=\"arrow\" fill=\"none\" {line}"),
        ) + &svg::path(&format!("M{to} {tip}l-4 -8h8z"), &format!("fill=\"{colour}\""))
    }

    /// The lanes that are lit before the shuffle, and those after it.
    fn lit_lanes(&self, focus: Focus) -> [Vec<usize>; 2] {
        let all = || (0..LANES).collect();
        match focus {
            Focus::Thread(lane) => {
                let (mut before, mut after) = (vec![lane], vec![lane]);
                if let Outcome::Reads(source) | Outcome::Undefined(source) = self.0.outcome(lane) {
                    before.extend(Some(source).filter(|&source| source != lane));
                }
                let readers = self.0.lanes(|outcome| outcome == Outcome::Reads(lane));
                after.extend(readers.into_iter().filter(|&reader| reader != lane));
                [before, after]
            }
            Focus::Operand('a') => [all(), Vec::new()],
            Focus::Operand('p') => [Vec::new(), self.0.lanes(is_in_range)],
            _ => [Vec::new(), all()],
        }
    }
}

impl Board for Arrows {
    fn heading(&self) -> Heading {
        let mut registers = vec![self.0.value.clone(), "→".into()];
        registers.extend(self.0.result.iter().cloned());
        Heading { title: "Lanes".into(), registers, ..Heading::default() }
    }

    fn frame(&self) -> Frame {
        let (mut body, numbers) = (String::new(), [BEFORE - 5, AFTER + BOX_HEIGHT + 12]);
        for lane in 0..LANES {
            let (got, otherwise) = match self.0.outcome(lane) {
                Outcome::Reads(source) => (Some(source), ""),
                Outcome::Keeps => (Some(lane), ""),
                Outcome::Undefined(_) => (None, "?"),
                Outcome::Absent => (None, ""),
            };
            body += &value(cell(BEFORE, lane), self.0.is_member(lane).then_some(lane), "");
            body += &self.arrow(lane, None);
            body += &value(cell(AFTER, lane), got, otherwise);
            for y in numbers {
                body += &svg::text([cell(y, lane).middle()[0], y], FAINT, &lane.to_string());
            }
            if self.0.starts_segment(lane) {
                let line = format!("M{} 0v{}", lane * STEP, SIZE[1]);
                body += &svg::path(&line, "stroke=\"currentColor\" stroke-opacity=\".5\"");
            }
        }
        let rows = [numbers[0], BEFORE + 16, AFTER + 16, numbers[1]];
        let end = format!("{FAINT} text-anchor=\"end\"");
        let titles = rows.into_iter().zip(["lane", "before", "after", "lane"]);
        let left = titles.map(|(y, title)| svg::text([MARGIN - 5, y], &end, title)).collect();
        Frame { size: SIZE, margin: [MARGIN, 0], left, body, ..Frame::default() }
    }

    fn lights(&self, lit: &Lit) -> String {
        let [before, after] = self.lit_lanes(lit.focus);
        let row = |y, lanes: &[usize]| lanes.iter().map(|&lane| cell(y, lane)).collect::<Vec<_>>();
        let cells = [row(BEFORE, &before), row(AFTER, &after)].concat();
        let numbers = [0, AFTER + BOX_HEIGHT].map(|y| Rect { x: 0, y, width: SIZE[0], height: 16 });
        let mut lights = svg::veil(SIZE, &[&cells[..], &numbers].concat());
        lights += &svg::ringed(&cells, Ring::Member);
        if let Focus::Thread(lane) = lit.focus {
            for &reader in after.iter().rev() {
                lights += &self.arrow(reader, (reader == lane).then_some("currentColor"));
            }
            lights += &svg::ringed(&[cell(BEFORE, lane), cell(AFTER, lane)], Ring::Focus);
        }
        lights
    }

    fn under(&self, point: [usize; 2]) -> Option<Focus> {
        Rect::of_size(SIZE).contains(point).then_some(Focus::Thread(point[0] / STEP))
    }

    fn bounds(&self, focus: Focus) -> Option<Rect> {
        let Focus::Thread(lane) = focus else { return None };
        Some(cell(AFTER, lane))
    }

    fn moved(&self, from: Option<Focus>, [right, _]: [isize; 2]) -> Focus {
        let Some(Focus::Thread(lane)) = from else { return Focus::Thread(0) };
        Focus::Thread(stepped(lane, right, LANES))
    }
}
