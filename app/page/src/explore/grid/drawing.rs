//! Draws the support grid as one SVG path for each kind of cell, so that a change of all its cells
//! is a change of five attributes.

use leptos::prelude::*;
use ptx_explorer_catalog::answer::{Grid, GridCell, Ptxas};
use std::fmt::Write;

/// A row and a column, counted from the newest sm and the newest PTX version.
pub type Spot = (usize, usize);

const CELL_WIDTH: usize = 22;
const CELL_HEIGHT: usize = 14;
/// Room for the labels.
const LEFT: usize = 58;
const TOP: usize = 18;

pub struct Kind {
    cell: GridCell,
    class: &'static str,
    pub meaning: &'static str,
    /// From one cell's top left corner to the next one's.
    mark: &'static str,
}

/// The kinds of cell that a grid has.
pub type Legend = &'static [Kind];

const ACCEPTED: Kind = Kind {
    cell: GridCell::Lowers(Ptxas::Accepts),
    class: "accepted",
    meaning: "lowers, and ptxas accepts it",
    mark: "m2 2h18v10h-18zm20-2",
};

const UNSUPPORTED: Kind = Kind {
    cell: GridCell::Unsupported,
    class: "unsupported",
    meaning: "does not lower",
    mark: "m9 7h4m9-7",
};

pub const OF_INSTRUCTION: Legend = &[
    Kind { meaning: "ptxas accepts it", ..ACCEPTED },
    Kind { meaning: "ptxas rejects it", ..UNSUPPORTED },
];

pub const OF_INTRINSIC: Legend = &[
    ACCEPTED,
    Kind {
        cell: GridCell::Lowers(Ptxas::Unknown),
        class: "unjudged",
        meaning: "lowers; ptxas's verdict is unknown",
        mark: "m2.5 2.5h17v9h-17zm19.5-2.5",
    },
    Kind {
        cell: GridCell::Lowers(Ptxas::Rejects),
        class: "rejected",
        meaning: "lowers, but ptxas rejects it",
        mark: "m7 3l8 8m0-8l-8 8m15-11",
    },
    UNSUPPORTED,
    Kind {
        cell: GridCell::Unknown,
        class: "unsurveyed",
        meaning: "not surveyed",
        mark: "m11 3l4 4l-4 4l-4-4zm11-3",
    },
];

pub fn meaning(kinds: Legend, cell: GridCell) -> &'static str {
    let kind = kinds.iter().find(|kind| kind.cell == cell);
    kind.map_or("this PTX version is too old for the sm", |kind| kind.meaning)
}

pub fn size(grid: &Grid) -> (usize, usize) {
    (LEFT + grid.versions.len() * CELL_WIDTH + 2, TOP + grid.rows.len() * CELL_HEIGHT + 2)
}

fn corner((row, column): Spot) -> (usize, usize) {
    (LEFT + column * CELL_WIDTH, TOP + row * CELL_HEIGHT)
}

/// The spot at a point in the drawing's own units, which may be past its last row or column.
pub fn spot_at(x: usize, y: usize) -> Option<Spot> {
    Some((y.checked_sub(TOP)? / CELL_HEIGHT, x.checked_sub(LEFT)? / CELL_WIDTH))
}

fn path(class: &'static str, outline: String) -> AnyView {
    view! { <path class=class d=outline /> }.into_any()
}

pub fn marks(kinds: Legend, grid: &Grid) -> Vec<AnyView> {
    let marks_of = |kind: &Kind| {
        let mut outline = String::new();
        for (row, cells) in grid.rows.iter().map(|row| &row.cells).enumerate() {
            let mut column = 0;
            for run in cells.chunk_by(|a, b| a == b) {
                if run[0] == kind.cell {
                    let (x, y) = corner((row, column));
                    write!(outline, "M{x} {y}{}", kind.mark.repeat(run.len())).ok();
                }
                column += run.len();
            }
        }
        path(kind.class, outline)
    };
    kinds.iter().map(marks_of).collect()
}

pub fn frame(class: &'static str, spot: Option<Spot>) -> AnyView {
    let outline = |(x, y)| format!("M{x} {y}h{CELL_WIDTH}v{CELL_HEIGHT}h-{CELL_WIDTH}z");
    path(class, spot.map(corner).map(outline).unwrap_or_default())
}

/// Bands along a spot's row and column, which lead the eye to its labels.
pub fn bands(spot: Option<Spot>) -> AnyView {
    let outline =
        |(x, y): (usize, usize)| format!("M0 {y}H{x}v{CELL_HEIGHT}H0zM{x} 0h{CELL_WIDTH}V{y}H{x}z");
    path("bands", spot.map(corner).map(outline).unwrap_or_default())
}

pub fn labels(grid: &Grid) -> impl IntoView + use<> {
    let sms = grid
        .rows
        .iter()
        .enumerate()
        .map(|(at, row)| ("sm", 4, corner((at, 0)).1 + CELL_HEIGHT - 3, row.sm.to_string()));
    let versions =
        grid.versions.iter().enumerate().map(|(at, ptx)| {
            ("version", corner((0, at)).0 + CELL_WIDTH / 2, TOP - 5, ptx.to_string())
        });
    let label = |(class, x, y, text): (&'static str, usize, usize, String)| {
        view! { <text class=class x=x y=y>{text}</text> }
    };
    sms.chain(versions).map(label).collect_view()
}

pub fn legend(kinds: Legend) -> impl IntoView {
    let entry = |kind: &Kind| {
        view! {
            <li>
                <svg width=CELL_WIDTH height=CELL_HEIGHT aria-hidden="true">
                    {path(kind.class, format!("M0 0{}", kind.mark))}
                </svg>
                {kind.meaning}
            </li>
        }
    };
    view! {
        <ul class="legend">
            {kinds.iter().map(entry).collect_view()}
            <li>{format!("blank: {}", meaning(kinds, GridCell::NoSuchTarget))}</li>
        </ul>
    }
}
