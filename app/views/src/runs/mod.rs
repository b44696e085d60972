//! Runs and their results, for Explore, the Workbench and the Lab alike.

mod call;
mod gpu;
mod report;
mod sheet;

pub use call::run_call;
pub use gpu::{GpuJob, gpu_panel};
pub use report::{buffer_sheets, report};
pub use sheet::{canvas_context, sheet};
