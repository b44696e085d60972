//! A user's own LLVMs. Each has a folder under `own/` in the home, with where it is and with the
//! stage files of its registry.

mod locate;
mod record;

pub use locate::locate;
pub use record::{Installation, Own};
