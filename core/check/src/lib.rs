//! Says what is wrong with a module on one target, and how to put it right, from the registry alone.
//!
//! An error is something that LLVM or ptxas was measured to refuse. Where the registry has no
//! answer, the checker says so.

mod asm;
mod asm_answer;
mod callees;
mod calls;
mod cluster;
mod commands;
mod context;
mod debug_info;
mod diagnostic;
mod edit;
mod examine;
mod finding;
mod flow;
mod foreign;
mod fragment;
mod hints;
mod judged;
mod kernels;
mod levels;
mod limits;
mod matrix;
mod memory;
mod operations;
mod plain;
mod ptx;
mod reach;
mod releases;
pub mod render;
mod repeats;
mod report;
mod safe_fix;
mod settings;
mod setup;
mod source_map;
mod stack;
mod support;
mod symbols;
mod syntax;
mod target;
mod variables;
mod verify;
mod words;

pub use asm::instruction_names;
pub use asm_answer::AsmAnswer;
pub use commands::{Fixed, check, check_ptx, fix, fix_ptx};
pub use diagnostic::{Detail, Diagnostic, Repeat};
pub use foreign::is_bitcode;
pub use fragment::Completed;
pub use levels::{Levels, code_named};
pub use matrix::{Matrix, MatrixCell, MatrixOutcome, matrix, matrix_with};
pub use ptx::{Driver, Reason, SmRow, TargetMatrix, target_matrix};
pub use releases::Releases;
pub use repeats::more_times;
pub use report::{Fix, Lowest, Report};
pub use safe_fix::SafeFix;
pub use settings::{Hint, Settings};
pub use source_map::source_map;
pub use syntax::{flush_probe, flushes as asks_to_flush};
