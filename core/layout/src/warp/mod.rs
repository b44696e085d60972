//! The fragments of `mma`, `wmma`, `wgmma`, `ldmatrix`, `stmatrix` and `movmatrix`.

mod factors;
mod figure;
mod product;
mod rows;
mod types;
pub mod wmma;

pub use factors::Selected;
pub(crate) use figure::figure;
pub use product::{Family, Product, Scaling, Shape};
pub use rows::{Direction, ROW_BYTES, Rows};
pub use types::{Input, Scale, Sparsity, Sum};
