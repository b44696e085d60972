//! The Workbench.

pub mod cuda;
pub mod matrix;
pub mod panes;
pub mod problems;
pub mod settings;
pub mod targets;
