//! The threads with their colours, a warp to a row.

use super::{
    board::{Board, Frame, Heading, stepped},
    focus::{Focus, Lit},
    svg::{self, Rect, Ring},
};

const WARP: usize = 32;
const CELL: [usize; 2] = [28, 22];

pub struct Key {
    pub threads: usize,
    pub title: &'static str,
}

impl Key {
    fn size(&self) -> [usize; 2] {
        [WARP * CELL[0], self.threads.div_ceil(WARP) * CELL[1]]
    }
}

fn cell(thread: usize) -> Rect {
    let [width, height] = CELL;
    Rect {
        x: thread % WARP * width,
        y: thread / WARP * height,
        width: width - 1,
        height: height - 1,
    }
}

impl Board for Key {
    fn heading(&self) -> Heading {
        let about = if self.threads > WARP { "a warp to a row" } else { "of the warp" };
        Heading { title: self.title.into(), about: about.into(), ..Heading::default() }
    }

    fn frame(&self) -> Frame {
        let draw = |thread| {
            let [x, y] = cell(thread).middle();
            svg::filled(&[cell(thread)], Some(thread))
                + &svg::text([x, y + 4], "font-weight=\"700\"", &format!("T{thread}"))
        };
        Frame { size: self.size(), body: (0..self.threads).map(draw).collect(), ..Frame::default() }
    }

    fn lights(&self, lit: &Lit) -> String {
        if lit.threads.is_empty() {
            return String::new();
        }
        let cells: Vec<_> = lit.threads.iter().map(|&thread| cell(thread)).collect();
        let ring = if matches!(lit.focus, Focus::Thread(_)) { Ring::Focus } else { Ring::Member };
        svg::veil(self.size(), &cells) + &svg::ringed(&cells, ring)
    }

    fn under(&self, [x, y]: [usize; 2]) -> Option<Focus> {
        let is_inside = Rect::of_size(self.size()).contains([x, y]);
        is_inside.then(|| Focus::Thread(y / CELL[1] * WARP + x / CELL[0]))
    }

    fn bounds(&self, focus: Focus) -> Option<Rect> {
        match focus {
            Focus::Thread(thread) if thread < self.threads => Some(cell(thread)),
            _ => None,
        }
    }

    fn moved(&self, from: Option<Focus>, [right, down]: [isize; 2]) -> Focus {
        let Some(Focus::Thread(thread)) = from else { return Focus::Thread(0) };
        let warp = stepped(thread / WARP, down, self.threads / WARP);
        Focus::Thread(warp * WARP + stepped(thread % WARP, right, WARP))
    }
}
