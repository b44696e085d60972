//! The fragments of `mma`, `wgmma`, `ldmatrix`, `stmatrix` and `movmatrix`.

use crate::Figure;

pub(crate) fn figure(_name: &str) -> Option<Figure> {
    None
}
