//! Answers about intrinsics, replayed from the registry: the same for the page, the routes and
//! the command line.
//!
//! Internal to PTX Explorer. Does no I/O, and takes loaded releases as arguments.

pub mod answer;
pub mod api;
pub mod asm;
pub mod browse;
pub mod call;
pub mod check;
pub mod document;
pub mod extract;
pub mod gpu;
pub mod highlight;
pub mod launch;
pub mod limits;
pub mod link;
pub mod lowering;
pub mod names;
pub mod operands;
pub mod search;
pub mod site;
pub mod target;
pub mod tensor_map;
pub mod utf8;
pub mod versions;
