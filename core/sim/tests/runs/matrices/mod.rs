//! `mma`, `wgmma`, `ldmatrix`, `stmatrix` and `movmatrix`, each as the one instruction of a kernel.
//!
//! Operands are placed by the figures that the page draws, and results are held against plain
//! products. The layout crate's own tests hold the figures against CuTe's layouts.

mod kernel;
mod mma;
mod operands;
mod rows;
mod wgmma;

pub use operands::encode;
