//! Draws a [`Picture`]. Every text in it is a number or a word of ours, so none needs escaping.

use super::{
    operand::Element,
    picture::{Half, LEFT, LINE_BYTES, Picture, ROW, Rectangle, TOP},
};
use ptx_explorer_layout::descriptor::CHUNK_BYTES;

/// Of the chunks along the major axis. Dark text can be read on each, in any theme.
const COLOURS: [[&str; 2]; 8] = [
    ["#9ecbf5", "#c4dff9"],
    ["#f5d27a", "#f9e5b1"],
    ["#a5dcb0", "#c9ead0"],
    ["#d9b8f0", "#e8d5f6"],
    ["#8fdcdc", "#bfebeb"],
    ["#f7bf99", "#fad9c2"],
    ["#d0dc86", "#e3eab7"],
    ["#c3c3d6", "#dbdbe7"],
];
const INK: &str = "#1c2124";
const WRONG: &str = "#d1242f";
const EMPTY: &str = r##"fill="#808080" fill-opacity="0.14""##;
/// In a saved picture.
const TITLE_HEIGHT: f64 = 24.0;

fn rectangle([x, y, width, height]: Rectangle, paint: &str) -> String {
    let (x, y, width, height) = (x + 0.5, y + 0.5, width - 1.0, height - 1.0);
    format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {paint}/>"#)
}

fn text([x, y]: [f64; 2], anchor: &str, fill: &str, words: &str) -> String {
    format!(r#"<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{fill}">{words}</text>"#)
}

fn beside(row: usize, words: &str) -> String {
    text([LEFT - 4.0, TOP + (row as f64 + 0.75) * ROW], "end", "currentColor", words)
}

fn over(x: f64, words: &str) -> String {
    text([x + 1.0, TOP - 4.0], "start", "currentColor", words)
}

fn document([width, height]: [f64; 2], body: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" font-family="monospace" font-size="9">{body}</svg>"#
    )
}

impl Picture {
    /// One that is read from the wrong bytes is framed in red, and has a corner cut off.
    fn chunk(&self, chunk: Element, place: Rectangle, label: &str) -> String {
        let [along, across] = self.operand.along_and_across(chunk);
        let hue = (along / self.operand.element.in_chunk()) as usize % COLOURS.len();
        let fill = COLOURS[hue][across as usize / 8 % 2];
        let [x, y, width, height] = place;
        let mut drawn = rectangle(place, &format!(r#"fill="{fill}""#));
        if self.tile.is_some_and(|tile| tile.is_misread(&self.descriptor, chunk)) {
            drawn += &rectangle(place, &format!(r#"class="misread" fill="none" stroke="{WRONG}""#));
            let side = width.min(6.0);
            drawn += &format!(r#"<path d="M{x} {y}h{side}l-{side} {side}z" fill="{WRONG}"/>"#);
        }
        if width >= 2.0 * CHUNK_BYTES as f64 {
            drawn += &text([x + width / 2.0, y + height / 2.0 + 3.0], "middle", INK, label);
        }
        drawn
    }

    fn matrix(&self) -> String {
        let (operand, mut drawn) = (self.operand, String::new());
        for chunk in operand.chunks() {
            let place = self.in_matrix(chunk, operand.element.in_chunk());
            drawn += &self.chunk(chunk, place, &self.read_from(chunk).to_string());
        }
        let ([length, rows], [across, down]) = (operand.extent(), operand.axes());
        let pace = length.div_ceil(4).next_multiple_of(operand.element.in_chunk());
        for along in (0..length).step_by(pace as usize) {
            let [x, ..] = self.in_matrix(operand.element_at([along, 0]), 1);
            drawn += &over(x, &format!("{across} {along}"));
        }
        drawn
            .extend((0..rows as usize).step_by(4).map(|row| beside(row, &format!("{down} {row}"))));
        drawn
    }

    fn memory(&self) -> String {
        let mut drawn = String::new();
        for (row, &line) in self.lines.iter().enumerate() {
            let Some(place @ [x, y, width, _]) = self.in_memory(line, LINE_BYTES) else { continue };
            drawn += &(rectangle(place, EMPTY) + &beside(row, &line.to_string()));
            if row == 0 {
                drawn.extend(
                    (0..8)
                        .map(|at| over(x + f64::from(at) * width / 8.0, &format!("+{}", 16 * at))),
                );
            } else if self.lines[row - 1] + LINE_BYTES != line {
                drawn += &format!(r#"<path d="M4 {y}H{}" stroke="currentColor"/>"#, x + width);
            }
        }
        let whole = |address| self.in_memory(address / CHUNK_BYTES * CHUNK_BYTES, CHUNK_BYTES);
        let outline = r#"fill="none" stroke="currentColor" stroke-dasharray="2 2""#;
        let misread = self
            .operand
            .chunks()
            .filter_map(|it| self.put_at(it).filter(|&at| at != self.read_from(it)));
        drawn.extend(misread.filter_map(whole).map(|place| rectangle(place, outline)));
        for chunk in self.operand.chunks() {
            let label = format!("{},{}", chunk.strip, chunk.k);
            drawn
                .extend(whole(self.read_from(chunk)).map(|place| self.chunk(chunk, place, &label)));
        }
        drawn
    }

    pub fn svg(&self, half: Half) -> String {
        document(self.size(half), &if half == Half::Matrix { self.matrix() } else { self.memory() })
    }

    /// Both halves side by side, on white, under a title.
    pub fn saved(&self, title: &str) -> String {
        let [[left, left_height], [right, right_height]] =
            [Half::Matrix, Half::Memory].map(|it| self.size(it));
        let size = [left + right + 8.0, TITLE_HEIGHT + left_height.max(right_height) + 6.0];
        let shifted = |x: f64, body: String| {
            format!(r#"<g transform="translate({x} {TITLE_HEIGHT})">{body}</g>"#)
        };
        let body = [
            format!(
                r#"<title>{title}</title><rect width="100%" height="100%" fill="white"/><g color="{INK}">"#
            ),
            text([8.0, 16.0], "start", INK, title),
            shifted(0.0, self.matrix()),
            shifted(left, self.memory()),
            "</g>".into(),
        ];
        document(size, &body.concat()) + "\n"
    }
}
