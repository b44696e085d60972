//! Where the cells of one matrix lie on its board. The cells of one register are one box.

use super::{
    matrix::Matrix,
    svg::{CHARACTER_WIDTH, Rect},
};
use ptx_explorer_layout::Place;
use std::{ops::Range, sync::Arc};

/// Two lines of text.
const LABELLED_HEIGHT: usize = 25;
/// A register with more elements than this has one label for them all.
const MOST_LABELLED_PARTS: usize = 4;
/// The length of such a register's box.
const CROWDED_REGISTER: usize = 64;
/// What a matrix is fitted into for an overview, and one that is not in registers always.
const OVERVIEW: [usize; 2] = [896, 416];
const THUMBNAIL: [usize; 2] = [384, 128];
/// The column of lanes that give the rows' addresses, with the gap after it.
pub const ADDRESS_WIDTH: usize = 26;
const GUTTER: usize = ADDRESS_WIDTH + 14;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Scale {
    #[default]
    Labelled,
    /// A large matrix is shrunk until it fits, and loses its labels.
    Overview,
}

pub struct Grid {
    pub matrix: Arc<Matrix>,
    /// Which of the stacked matrices it shows.
    pub index: usize,
    /// The step, in rows and columns, from an element to the next of its register.
    along: [usize; 2],
    pub cell: [usize; 2],
    pub is_labelled: bool,
}

fn is_same_register(a: Option<Place>, b: Option<Place>) -> bool {
    a.zip(b).is_some_and(|(a, b)| (a.thread, a.register) == (b.thread, b.register))
}

impl Grid {
    pub fn new(matrix: Arc<Matrix>, index: usize, scale: Scale) -> Self {
        let along =
            if is_same_register(matrix.at(0, 0), matrix.at(1, 0)) { [1, 0] } else { [0, 1] };
        let mut grid = Self { matrix, index, along, cell: [0; 2], is_labelled: true };
        grid.cell = grid.labelled_cell();
        let [rows, columns] = grid.matrix.shape();
        let fitted = |[width, height]: [usize; 2]| [width / columns, height / rows];
        if !grid.matrix.is_held() {
            let [width, height] = fitted(THUMBNAIL);
            (grid.cell, grid.is_labelled) = ([width.clamp(2, 6), height.clamp(1, 6)], false);
        } else if scale == Scale::Overview && grid.is_large() {
            (grid.cell, grid.is_labelled) = (fitted(OVERVIEW).map(|side| side.clamp(1, 12)), false);
        }
        grid
    }

    pub fn is_crowded(&self) -> bool {
        self.matrix.parts() > MOST_LABELLED_PARTS && self.run(self.rows().start, 0) > 1
    }

    fn labelled_cell(&self) -> [usize; 2] {
        let Some(&last) = self.matrix.places().last() else { return [1, 1] };
        let [thread, register] = self.label(last, if self.is_crowded() { 2 } else { 1 });
        // The second line is a little smaller.
        let width = (thread.len() * CHARACTER_WIDTH + 5).max(register.chars().count() * 11 / 2 + 3);
        let thin = (CROWDED_REGISTER / self.matrix.parts()).max(3);
        match (self.is_crowded(), self.along) {
            (false, _) => [width.max(23), LABELLED_HEIGHT],
            (true, [0, _]) => [thin, LABELLED_HEIGHT],
            (true, _) => [width + CHARACTER_WIDTH, thin.min(5)],
        }
    }

    /// The two lines in the box of so many elements, from this one on.
    pub fn label(&self, place: Place, elements: usize) -> [String; 2] {
        let (register, part) = (self.matrix.label(place.register.into()), self.matrix.part(place));
        let held = match elements {
            _ if self.matrix.parts() == 1 => register,
            1 => format!("{register}.{part}"),
            _ => format!("{register}.{part}–{}", part + elements - 1),
        };
        [format!("T{}", place.thread), held]
    }

    pub fn is_large(&self) -> bool {
        self.size().into_iter().zip(OVERVIEW).any(|(own, most)| own > most)
    }

    pub fn rows(&self) -> Range<usize> {
        let [rows, _] = self.matrix.shape();
        self.index * rows..(self.index + 1) * rows
    }

    pub fn address_lane(&self, row: usize) -> Option<usize> {
        self.matrix.operand.addressed_by.get(row).map(|&lane| lane.into())
    }

    pub fn gutter(&self) -> usize {
        if self.address_lane(0).is_some() { GUTTER } else { 0 }
    }

    pub fn size(&self) -> [usize; 2] {
        let [rows, columns] = self.matrix.shape();
        [self.gutter() + columns * self.cell[0], rows * self.cell[1]]
    }

    /// Of so many rows and columns from a cell on, without the gap that follows a box.
    pub fn rect(&self, [row, column]: [usize; 2], [rows, columns]: [usize; 2]) -> Rect {
        let [width, height] = self.cell;
        let inset = |length: usize| if length > 4 { length - 1 } else { length };
        Rect {
            x: self.gutter() + column * width,
            y: (row - self.rows().start) * height,
            width: inset(columns * width),
            height: inset(rows * height),
        }
    }

    /// Those whose corners lie in `tile`, and that a register holds.
    pub fn cells_in(&self, tile: Rect) -> impl Iterator<Item = ([usize; 2], Place)> {
        let ([width, height], first) = (self.cell, self.rows().start);
        let [top, bottom] = [tile.y, tile.y + tile.height].map(|y| first + y.div_ceil(height));
        let [left, right] =
            [tile.x, tile.x + tile.width].map(|x| x.saturating_sub(self.gutter()).div_ceil(width));
        (top..bottom.min(self.rows().end)).flat_map(move |row| {
            (left..right)
                .filter_map(move |column| Some(([row, column], self.matrix.at(row, column)?)))
        })
    }

    pub fn address_rect(&self, row: usize) -> Rect {
        Rect { x: 0, width: ADDRESS_WIDTH - 1, ..self.rect([row, 0], [1, 1]) }
    }

    /// How many elements the box has that starts at a cell. 0 if none starts there.
    pub fn run(&self, row: usize, column: usize) -> usize {
        let ([down, right], own) = (self.along, self.matrix.at(row, column));
        let is_own = |row: usize, column| {
            self.rows().contains(&row) && is_same_register(own, self.matrix.at(row, column))
        };
        let before = row.checked_sub(down).zip(column.checked_sub(right));
        if before.is_some_and(|(row, column)| is_own(row, column)) {
            return 0;
        }
        (0..).take_while(|step| is_own(row + step * down, column + step * right)).count()
    }

    pub fn run_rect(&self, at: [usize; 2], elements: usize) -> Rect {
        self.rect(at, self.along.map(|step| if step == 0 { 1 } else { elements }))
    }

    /// Those of the registers that are `wanted`, each with its first element.
    pub fn boxes(&self, wanted: impl Fn(Place) -> bool) -> Vec<(Place, Rect)> {
        let draw = |&place: &Place| {
            let at = [place.row, place.column].map(usize::from);
            let is_shown = self.rows().contains(&at[0]) && wanted(place);
            let elements = if is_shown { self.run(at[0], at[1]) } else { 0 };
            (elements > 0).then(|| (place, self.run_rect(at, elements)))
        };
        self.matrix.places().iter().filter_map(draw).collect()
    }

    pub fn rects(&self, wanted: impl Fn(Place) -> bool) -> Vec<Rect> {
        self.boxes(wanted).into_iter().map(|(_, rect)| rect).collect()
    }

    pub fn addresses(&self, wanted: impl Fn(usize) -> bool) -> Vec<Rect> {
        let rows = self.rows().filter(|&row| self.address_lane(row).is_some_and(&wanted));
        rows.map(|row| self.address_rect(row)).collect()
    }
}
