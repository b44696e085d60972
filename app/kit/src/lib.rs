//! The page's state, and the components that every view is made of.
//!
//! Internal to PTX Explorer. Holds no rule about LLVM or PTX.
//!
//! A part that changes often is one [`widgets::live`] closure that returns plain views, with no other
//! such closure inside it. Leptos then patches its elements in place, which is fast and keeps the focus.

pub mod asking;
pub mod dom;
pub mod files;
pub mod loading;
pub mod state;
pub mod widgets;
