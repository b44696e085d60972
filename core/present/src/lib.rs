//! What the page's views show and ask, as data. A view only turns these into elements.
//!
//! Internal to PTX Explorer. Does no I/O, and knows no browser.

pub mod debugger;
pub mod descriptor;
pub mod designer;
pub mod forms;
pub mod lanes;
pub mod markup;
pub mod messages;
pub mod picture;
pub mod server;
pub mod sheet;
pub mod workbench;

pub use ptx_explorer_catalog::document::Tone;
pub use ptx_explorer_sim::{counted, grouped};
