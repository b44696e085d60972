//! One drawing of a picture: a matrix, the row of lanes, or a shuffle's arrows.

use super::{
    focus::{Focus, Lit},
    svg::Rect,
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    /// As wide as a warp, so it has a row to itself.
    #[default]
    Warp,
    Matrix,
    /// One of the matrices of `ldmatrix` or `stmatrix`, which are all alike.
    Addressed,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Heading {
    pub kind: Kind,
    pub title: String,
    /// Such as its size.
    pub about: String,
    /// Their names in the PTX, with `…` in the place of most of a long list.
    pub registers: Vec<String>,
    /// What pointing at the title lights.
    pub whole: Option<Focus>,
}

/// What never changes while a board is looked at. Each text is SVG with an origin of its own, so
/// that the axes can stay in sight while the body scrolls.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Frame {
    /// Of the body.
    pub size: [usize; 2],
    /// The width of `left`, and the height of `top`.
    pub margin: [usize; 2],
    pub corner: String,
    pub left: String,
    pub top: String,
    pub body: String,
}

/// Points and rectangles are in its body.
pub trait Board: Send + Sync {
    fn heading(&self) -> Heading;

    fn frame(&self) -> Frame;

    /// Those of the cells that start in `tile`. There can be too many to show them all at once.
    fn labels(&self, _tile: Rect) -> String {
        String::new()
    }

    /// What is drawn over it.
    fn lights(&self, lit: &Lit) -> String;

    fn under(&self, point: [usize; 2]) -> Option<Focus>;

    /// Where it has what [`Self::under`] gives.
    fn bounds(&self, focus: Focus) -> Option<Rect>;

    /// So many steps to the right and down, as far as it goes. From a focus that it does not have,
    /// it leads to its first.
    fn moved(&self, from: Option<Focus>, by: [isize; 2]) -> Focus;
}

/// One of `count` positions.
pub(super) fn stepped(from: usize, by: isize, count: usize) -> usize {
    from.saturating_add_signed(by).min(count.saturating_sub(1))
}
