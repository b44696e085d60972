//! The flags that several commands have.

pub mod address;
mod cuda;
mod format;
mod global;
mod levels;
mod page;
mod pick;
mod server;
mod target;

pub use cuda::{CudaArgs, Reading};
pub use format::Format;
pub use global::Global;
pub use levels::LevelArgs;
pub use page::PageArgs;
pub use pick::{PickArgs, assignment};
pub use server::{KernelTime, LinksArgs};
pub use target::{CheckArgs, LoweringArgs, TargetArgs};
