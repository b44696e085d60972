//! Answers about intrinsics and PTX instructions, replayed from the registry: the same for the
//! page, the routes and the command line.
//!
//! Internal to PTX Explorer. Does no I/O, and takes loaded releases as arguments.

pub mod answer;
pub mod asm;
pub mod browse;
pub mod call;
pub mod document;
pub mod extract;
pub mod highlight;
pub mod instruction;
pub mod limits;
pub mod name_index;
pub mod names;
pub mod operands;
pub mod overlays;
pub mod search;
pub mod target;
pub mod versions;
