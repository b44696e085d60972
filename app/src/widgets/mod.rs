//! Small pieces that views are made of.

mod chip;
mod code;
mod copy;
mod live;
mod prose;
mod provenance;
mod tooltip;

pub use chip::{Chip, chip};
pub use code::code;
pub use copy::{CopyButton, Copying};
pub use live::{Live, live};
pub use prose::prose;
pub use provenance::{Provenance, tag};
pub use tooltip::Tooltip;
