//! What passes between the page, its worker, the server and other people: links, the bodies of
//! routes, the data files beside the page, and reports.
//!
//! Internal to PTX Explorer. Does no I/O.

pub mod api;
pub mod compile;
pub mod gpu;
pub mod limits;
pub mod link;
pub mod reports;
pub mod site;
pub mod text;
