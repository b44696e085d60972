//! A matrix as a board: its cells coloured by lane, their labels, its axes, and what is lit.

use super::{
    board::{Board, Frame, Heading, Kind, stepped},
    focus::{Focus, Lit},
    grid::{ADDRESS_WIDTH, Grid},
    svg::{self, CHARACTER_WIDTH, FAINT, Rect, Ring},
    words::capitalised,
};
use ptx_explorer_layout::Place;

/// A heading abridges a longer list.
const LISTED_REGISTERS: usize = 4;

impl Grid {
    fn body(&self) -> String {
        if !self.matrix.is_held() {
            return svg::filled(&[Rect::of_size(self.size())], None);
        }
        let mut by_lane = vec![Vec::new(); 32];
        for (place, rect) in self.boxes(|_| true) {
            by_lane[usize::from(place.thread) % 32].push(rect);
        }
        let mut addresses = String::new();
        for (row, lane) in self.rows().map_while(|row| Some((row, self.address_lane(row)?))) {
            let [x, y] = self.address_rect(row).middle();
            by_lane[lane % 32].push(self.address_rect(row));
            addresses += &svg::text([x, y + 4], "font-weight=\"700\"", &format!("T{lane}"));
            addresses += &svg::text([(ADDRESS_WIDTH + self.gutter()) / 2, y + 4], FAINT, "→");
        }
        let fills = by_lane.iter().enumerate().map(|(lane, rects)| svg::filled(rects, Some(lane)));
        fills.collect::<String>() + &addresses
    }

    /// The positions along an axis that have their number beside them, with their middles.
    fn ticks(count: usize, step: usize, room: usize) -> impl Iterator<Item = (usize, usize)> {
        let every = room.div_ceil(step).next_power_of_two();
        (0..count).step_by(every).map(move |at| (at, at * step + step / 2))
    }

    /// With nothing in its body.
    fn axes(&self) -> Frame {
        let ([rows, columns], [width, height]) = (self.matrix.shape(), self.cell);
        let [down, across] = &self.matrix.operand.axes;
        let digits = |count: usize| (count - 1).to_string().len() * CHARACTER_WIDTH;
        let margin = [digits(rows).max((down.len() + 1) * CHARACTER_WIDTH) + 5, 27];
        let [start, end] = ["start", "end"].map(|side| format!("{FAINT} text-anchor=\"{side}\""));

        let corner = svg::text([margin[0] - 4, 23], &end, &format!("{down}↓"));
        let number = |(row, y): (usize, usize)| {
            svg::text([margin[0] - 4, (y + 3).max(8)], &end, &row.to_string())
        };
        let left = Self::ticks(rows, height, 16).map(number).collect();
        let mut top = svg::text([self.gutter() + 2, 10], &start, &format!("{across} →"));
        for (column, x) in Self::ticks(columns, width, digits(columns) + 7) {
            top += &svg::text([self.gutter() + x.max(3), 23], FAINT, &column.to_string());
        }
        if self.gutter() > 0 {
            top += &svg::text([ADDRESS_WIDTH / 2, 23], FAINT, "addr");
        }
        Frame { size: self.size(), margin, corner, left, top, body: String::new() }
    }

    /// The rows and the columns that go with a cell of another operand, or with an address.
    fn bands(&self, lit: &Lit) -> Vec<Rect> {
        let ([rows, columns], first) = (self.matrix.shape(), self.rows().start);
        let own = (self.matrix.letter, self.index);
        let bands = lit.bands.iter().filter(|band| (band.operand, band.matrix) == own);
        bands
            .map(|band| {
                let at = [first + band.row.unwrap_or(0), band.column.unwrap_or(0)];
                self.rect(at, [band.row.map_or(rows, |_| 1), band.column.map_or(columns, |_| 1)])
            })
            .collect()
    }

    /// What belongs to the focus.
    fn members(&self, lit: &Lit) -> Vec<Rect> {
        let of_thread = |place: Place| lit.threads.contains(&place.thread.into());
        let letter = self.matrix.letter;
        match lit.focus {
            Focus::Thread(thread) => {
                [self.rects(of_thread), self.addresses(|lane| lane == thread)].concat()
            }
            Focus::Cell { operand, .. } if operand == letter => self.rects(of_thread),
            Focus::Register { operand, register } if operand == letter => {
                self.rects(|place| usize::from(place.register) == register)
            }
            Focus::Operand(operand) if operand == letter => {
                vec![self.rect([self.rows().start, 0], self.matrix.shape())]
            }
            Focus::Addresses => self.addresses(|_| true),
            _ => Vec::new(),
        }
    }
}

impl Board for Grid {
    fn heading(&self) -> Heading {
        let (matrix, [rows, columns]) = (&self.matrix, self.matrix.shape());
        let title = capitalised(&matrix.noun(Some(self.index)));
        let about = match matrix.is_held() {
            true => format!("{rows} × {columns}, {}-bit", matrix.operand.fragment.bits),
            false => format!("{rows} × {columns}, in shared memory"),
        };
        let mut used: Vec<_> = matrix
            .places()
            .iter()
            .filter(|place| self.rows().contains(&place.row.into()))
            .map(|place| place.register)
            .collect();
        used.dedup();
        let mut registers = Vec::new();
        for names in &matrix.names {
            let own: Vec<_> = used.iter().filter_map(|&at| names.get(usize::from(at))).collect();
            match own[..] {
                [] => registers.extend(names.iter().cloned()),
                [first, .., last] if own.len() * matrix.names.len() > LISTED_REGISTERS => {
                    registers.extend([first.clone(), "…".into(), last.clone()]);
                }
                _ => registers.extend(own.into_iter().cloned()),
            }
        }
        let kind = if self.gutter() > 0 { Kind::Addressed } else { Kind::Matrix };
        Heading { kind, title, about, registers, whole: Some(Focus::Operand(matrix.letter)) }
    }

    fn frame(&self) -> Frame {
        Frame { body: self.body(), ..self.axes() }
    }

    fn labels(&self, tile: Rect) -> String {
        let (mut labels, is_crowded) = (String::new(), self.is_crowded());
        for (at, place) in self.cells_in(tile).filter(|_| self.is_labelled) {
            let elements = if is_crowded { self.run(at[0], at[1]) } else { 1 };
            if elements > 0 {
                let [x, y] = self.run_rect(at, elements).middle();
                let [thread, held] = self.label(place, elements);
                labels += &svg::text([x, y - 1], "font-weight=\"700\"", &thread);
                labels += &svg::text([x, y + 9], "font-size=\"9\"", &held);
            }
        }
        labels
    }

    fn lights(&self, lit: &Lit) -> String {
        let (members, bands) = (self.members(lit), self.bands(lit));
        let focus = Vec::from_iter(self.bounds(lit.focus));
        let holes = [&members[..], &bands[..], if members.is_empty() { &focus } else { &[] }];
        [
            svg::veil(self.size(), &holes.concat()),
            svg::ringed(&members, Ring::Member),
            svg::ringed(&bands, Ring::Band),
            svg::ringed(&focus, Ring::Focus),
        ]
        .concat()
    }

    fn under(&self, [x, y]: [usize; 2]) -> Option<Focus> {
        let row = self.rows().start + y / self.cell[1];
        Rect::of_size(self.size()).contains([x, y]).then(|| match x.checked_sub(self.gutter()) {
            Some(x) => Focus::Cell { operand: self.matrix.letter, row, column: x / self.cell[0] },
            None => Focus::Address(row),
        })
    }

    fn bounds(&self, focus: Focus) -> Option<Rect> {
        match focus {
            Focus::Cell { operand, row, column }
                if operand == self.matrix.letter && self.rows().contains(&row) =>
            {
                Some(self.rect([row, column], [1, 1]))
            }
            Focus::Address(row) if self.gutter() > 0 && self.rows().contains(&row) => {
                Some(self.address_rect(row))
            }
            _ => None,
        }
    }

    fn moved(&self, from: Option<Focus>, [right, down]: [isize; 2]) -> Focus {
        let (operand, rows) = (self.matrix.letter, self.rows());
        // The addresses are a column before the first.
        let extra = usize::from(self.gutter() > 0);
        let (row, column) = match from.filter(|&from| self.bounds(from).is_some()) {
            Some(Focus::Cell { row, column, .. }) => (row, column + extra),
            Some(Focus::Address(row)) => (row, 0),
            _ => return Focus::Cell { operand, row: rows.start, column: 0 },
        };
        let row = rows.start + stepped(row - rows.start, down, rows.len());
        match stepped(column, right, self.matrix.columns() + extra).checked_sub(extra) {
            Some(column) => Focus::Cell { operand, row, column },
            None => Focus::Address(row),
        }
    }
}
