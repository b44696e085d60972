//! Small pieces that views are made of.

mod chip;
mod code;
mod copy;
mod guest;
mod live;
mod prose;
mod provenance;
mod report;
mod select;
mod tooltip;

pub use chip::{Chip, chip};
pub use code::code;
pub use copy::CopyButton;
pub use guest::guest;
pub use live::{Live, live};
pub use prose::prose;
pub use provenance::{Provenance, tag};
pub use report::Report;
pub use select::{options, range_picker, release_options};
pub use tooltip::Tooltip;
