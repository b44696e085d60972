//! PTX text as a tree, what each instruction does with its operands, and the names of targets.
//!
//! Internal to PTX Explorer. Does no I/O, and reads any text in linear time without failing: LLVM
//! sometimes prints PTX that is not valid, and that has to be shown too. What it does not know, it
//! keeps as text. Every `&str` in the tree is a slice of the source, so `Span::of` locates it.

pub mod asm;
mod constant;
mod declaration;
mod expression;
mod instruction;
pub mod literal;
mod module;
mod name;
mod opcode;
mod operand;
mod owned;
mod semantics;
mod signature;
mod source_map;
mod statement;
mod storage;
mod target;
mod token;
mod types;

pub use constant::Constant;
pub use declaration::{Declaration, Directive, Variable};
pub use expression::Expression;
pub use instruction::{Guard, Instruction};
pub use module::{
    Function, Header, Module, header_edits, is_ptx, is_ptx_module, reads_as_ptx, retargeted,
};
pub use name::InstructionName;
pub use opcode::Opcode;
pub use operand::Operand;
pub use owned::OwnedStatement;
pub use semantics::{Effect, Role, TIMERS, register_varies};
pub use signature::Signature;
pub use source_map::source_map;
pub use statement::{Statement, StatementKind, statements};
pub use storage::{Initial, Storage, StorageError};
pub use target::{PtxVersion, Sm, SmKind, TargetError};
pub use token::{Token, TokenKind, code_tokens, tokens};
pub use types::{Element, ScalarType, StateSpace, TypeKind, vector_length};
