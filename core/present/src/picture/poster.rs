//! A picture as one SVG file: its boards in rows on white, under its name and over its notes.

use super::{
    board::{Board, Kind},
    focus::Lit,
    svg::{self, FAINT, FONT, Rect},
};
use std::sync::Arc;

const PADDING: usize = 16;
const GAP: usize = 18;
/// A board that is wider has a row of its own.
const USUAL_WIDTH: usize = 1160;
const LINE: usize = 16;
/// Of a character of the headings and notes, and of the title.
const CHARACTER_WIDTH: f64 = 7.3;
const TITLE_CHARACTER_WIDTH: f64 = 9.1;
const START: &str = "text-anchor=\"start\"";

fn length(text: &str, character: f64) -> usize {
    (text.chars().count() as f64 * character).ceil() as usize
}

fn moved([x, y]: [usize; 2], content: &str) -> String {
    format!("<g transform=\"translate({x} {y})\">{content}</g>\n")
}

/// With its heading, and the size of both.
fn drawn(board: &dyn Board, lit: Option<&Lit>) -> (String, [usize; 2]) {
    let (heading, frame) = (board.heading(), board.frame());
    let (about, registers) = (heading.about.replace('`', ""), heading.registers.join(" "));
    let title_width = length(&heading.title, CHARACTER_WIDTH) + 8;
    let below = if registers.is_empty() { LINE + 2 } else { 2 * LINE };
    let [left, top] = [frame.margin[0], below + frame.margin[1]];
    let lights = lit.map(|lit| board.lights(lit)).unwrap_or_default();
    let pieces = [
        svg::text(
            [0, 11],
            &format!("{START} font-size=\"12\" font-weight=\"700\""),
            &heading.title,
        ),
        svg::text([title_width, 11], &format!("{START} {FAINT}"), &about),
        svg::text([0, 26], &format!("{START} fill=\"#1f55b8\""), &registers),
        moved([0, below], &frame.corner),
        moved([left, below], &frame.top),
        moved([0, top], &frame.left),
        moved([left, top], &(frame.body + &board.labels(Rect::of_size(frame.size)) + &lights)),
    ];
    let small = |text: &str| length(text, svg::CHARACTER_WIDTH as f64);
    let width = (left + frame.size[0]).max(title_width + small(&about)).max(small(&registers));
    (pieces.concat(), [width, top + frame.size[1]])
}

fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.replace('`', "").split_whitespace() {
        match lines.last_mut() {
            Some(line) if length(&format!("{line} {word}"), CHARACTER_WIDTH) <= width => {
                *line += &format!(" {word}");
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

pub fn poster(
    title: &str,
    boards: &[Arc<dyn Board>],
    lit: Option<&Lit>,
    notes: &[String],
) -> String {
    let bold = format!("{START} font-size=\"15\" font-weight=\"700\"");
    let mut content = svg::text([0, 13], &bold, title) + "\n";
    let mut width = length(title, TITLE_CHARACTER_WIDTH);
    let (mut x, mut y, mut bottom) = (0, 28, 28);
    for board in boards {
        let (drawing, size) = drawn(&**board, lit);
        if x > 0 && x + size[0] > USUAL_WIDTH {
            (x, y) = (0, bottom + GAP);
        }
        content += &moved([x, y], &drawing);
        (width, bottom) = (width.max(x + size[0]), bottom.max(y + size[1]));
        x = if board.heading().kind == Kind::Warp { USUAL_WIDTH } else { x + size[0] + GAP };
    }
    bottom += 6;
    for line in notes.iter().flat_map(|note| wrapped(note, width.min(USUAL_WIDTH))) {
        bottom += LINE;
        content += &svg::text([0, bottom], &format!("{START} font-size=\"12\""), &line);
    }
    let [width, height] = [width, bottom].map(|length| length + 2 * PADDING);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" color=\"#1c2124\" {FONT}>\n<title>{}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}</svg>\n",
        svg::escaped(title),
        moved([PADDING; 2], &content),
    )
    // Not every program that takes slides knows the keyword.
    .replace("\"currentColor\"", "\"#1c2124\"")
}
