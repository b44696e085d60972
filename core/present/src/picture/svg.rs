//! Pieces of SVG text.
//!
//! Each has its looks as attributes, so that a saved file needs no style sheet. Ink is the current
//! colour and fills are translucent, so that the page's dark theme needs no other drawing.

/// The attributes of the element that holds a board's drawings.
pub const FONT: &str = "font-family=\"ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace\" \
                        font-size=\"10\" text-anchor=\"middle\" fill=\"currentColor\"";
/// Of a character of that font, at most.
pub(super) const CHARACTER_WIDTH: usize = 6;
/// For numbers and titles along the edges.
pub(super) const FAINT: &str = "fill-opacity=\".72\"";

/// Four lanes in a row share a hue, as they share a row of most fragments.
const HUES: [&str; 8] =
    ["#f0564e", "#e88612", "#b8a500", "#35ad4a", "#0cb0b4", "#3593f5", "#9670f5", "#e257bb"];
const STRENGTHS: [&str; 4] = [".18", ".32", ".46", ".6"];

/// In the units of a board, which are pixels at the usual text size.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Rect {
    pub fn of_size([width, height]: [usize; 2]) -> Self {
        Self { x: 0, y: 0, width, height }
    }

    pub(super) fn middle(self) -> [usize; 2] {
        [self.x + self.width / 2, self.y + self.height / 2]
    }

    pub(super) fn contains(self, [x, y]: [usize; 2]) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }

    /// As the data of a path.
    pub(super) fn outline(self) -> String {
        let Self { x, y, width, height } = self;
        format!("M{x} {y}h{width}v{height}h-{width}z")
    }
}

fn outlines(rects: &[Rect]) -> String {
    rects.iter().map(|rect| rect.outline()).collect()
}

pub(super) fn escaped(text: &str) -> String {
    let text: String = text.chars().filter(|c| !c.is_control()).collect();
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

pub(super) fn text([x, y]: [usize; 2], attributes: &str, words: &str) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" {attributes}>{}</text>", escaped(words))
}

pub(super) fn path(data: &str, attributes: &str) -> String {
    if data.is_empty() { String::new() } else { format!("<path d=\"{data}\" {attributes}/>") }
}

pub(super) fn hue(thread: usize) -> &'static str {
    HUES[thread % 32 / 4]
}

/// In the colour of a thread's lane, or in grey for no thread.
pub(super) fn filled(rects: &[Rect], thread: Option<usize>) -> String {
    let (colour, strength) = thread.map_or(("#888", ".22"), |one| (hue(one), STRENGTHS[one % 4]));
    path(&outlines(rects), &format!("fill=\"{colour}\" fill-opacity=\"{strength}\""))
}

/// Fades all of a board but its `holes`, which must not overlap.
pub(super) fn veil(size: [usize; 2], holes: &[Rect]) -> String {
    let data = Rect::of_size(size).outline() + &outlines(holes);
    path(&data, "class=\"veil\" fill=\"#fff\" fill-opacity=\".62\" fill-rule=\"evenodd\"")
}

#[derive(Clone, Copy)]
pub(super) enum Ring {
    /// What is pointed at.
    Focus,
    /// What belongs to that.
    Member,
    /// A row or a column that goes with it.
    Band,
}

pub(super) fn ringed(rects: &[Rect], ring: Ring) -> String {
    let attributes = match ring {
        Ring::Focus => "class=\"focus\" stroke=\"currentColor\" stroke-width=\"2.5\"",
        Ring::Member => "class=\"member\" stroke=\"currentColor\"",
        Ring::Band => "class=\"band\" stroke=\"#0b6e5f\" stroke-width=\"2\"",
    };
    path(&outlines(rects), &format!("{attributes} fill=\"none\""))
}
