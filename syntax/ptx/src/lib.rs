//! PTX text to statements and back, and the names of targets.
//!
//! Internal to PTX Explorer. Does no I/O, and reads any text without failing: LLVM sometimes
//! prints PTX that is not valid, and that has to be shown too.

mod entry;
mod module;
mod statement;
mod target;
mod token;

pub use entry::{Entry, Parameter};
pub use module::{Function, Module};
pub use statement::{Instruction, Operand, Statement, statements};
pub use target::{PtxVersion, Sm, SmKind, TargetError};
pub use token::{Token, TokenKind, tokens};
