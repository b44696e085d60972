//! One module for each command, with its flags and what it prints for people.

pub mod asm;
pub mod check;
pub mod compare;
pub mod completions;
pub mod export;
mod instruction;
pub mod launch;
pub mod link;
pub mod list;
pub mod lower;
pub mod matrix;
mod real;
pub mod replay;
pub mod run;
pub mod serve;
pub mod show;
pub mod survey;
mod targets;
pub mod tensor_map;
pub mod toolchain;
pub mod versions;
