//! The views that are loaded when they are opened. Each is a function of the page.
//!
//! Internal to PTX Explorer. Holds no rule about LLVM or PTX: what a view shows comes from
//! `ptx-explorer-present`, and the user's work is kept by `ptx-explorer-work`.

mod asm;
mod compiler;
mod connect;
mod desk;
mod editor;
mod fit;
mod lab;
mod libdevice;
mod picture;
mod runs;
mod share;
mod versions;
mod workbench;

pub use asm::{effect_tags, inline_asm};
pub use connect::connect;
pub use lab::lab;
pub use picture::picture;
pub use runs::run_call;
pub use share::share;
pub use versions::{Report, history, missing, versions};
pub use workbench::workbench;
