//! Measures the grammar of PTX from ptxas. `docs/maintainers/grammar.md` gives the method.
//!
//! Internal to PTX Explorer.

mod anywhere;
mod directives;
mod error;
mod folder;
mod forms;
mod prober;
mod registers;
mod sass;
mod stages;
mod targets;

pub use error::Error;
pub use stages::{Difference, Progress, Survey};
