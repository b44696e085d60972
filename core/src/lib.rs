//! Answers about intrinsics, replayed from the registry: the same for the page, the routes and
//! the command line.
//!
//! Internal to PTX Explorer. Does no I/O, and takes loaded releases as arguments.

pub mod answer;
pub mod api;
pub mod browse;
pub mod call;
pub mod extract;
pub mod highlight;
pub mod link;
pub mod names;
pub mod search;
pub mod site;
pub mod target;
