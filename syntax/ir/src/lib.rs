//! Textual LLVM IR, with no LLVM and no knowledge of any target.
//!
//! [`parse`] reads a module of LLVM 15 to 23 into a [`tree`], which keeps every spelling and its
//! place, and prints as IR that LLVM reads as the same module.
//!
//! ```
//! let source = "define i32 @twice(i32 %x) {\n  %sum = add i32 %x, %y\n  ret i32 %sum\n}";
//! let (module, syntax_errors) = llvm_ir_parser::parse(source);
//! assert!(syntax_errors.is_empty());
//!
//! let twice = module.function("twice").unwrap();
//! let sum = twice.instructions().next().unwrap();
//! assert_eq!((sum.op, sum.opcode), (llvm_ir_parser::Opcode::Add, "add"));
//!
//! let faults = module.verify();
//! assert_eq!(&source[faults[0].span.range()], "%y");
//! ```
//!
//! [`Operand::constant`](tree::Operand::constant) says what a constant stands for, and a [`Layout`]
//! gives the sizes of types and [folds](Layout::fold) expressions.
//!
//! A [`Module`] is built from variables, declarations and functions of [`Statement`]s, and prints as IR that
//! LLVM 15 (with opaque pointers) to 23 reads.
//!
//! ```
//! use llvm_ir_parser::{Declaration, Function, Module, Type};
//!
//! let mut abs = Declaration::new("llvm.fabs.f32", Type::Float);
//! abs.add_parameter(Type::Float, []);
//!
//! let mut function = Function::new("magnitude", Type::Float);
//! let x = function.add_parameter(Type::Float, "x");
//! let result = function.call(&abs, vec![x], "result");
//! function.ret(result);
//!
//! let mut module = Module::new();
//! module.declare(abs);
//! module.define(function);
//! assert!(module.to_string().contains("%result = call float @llvm.fabs.f32(float %x)"));
//! ```

#![deny(missing_docs)]

mod atomic;
mod builder;
mod constant;
mod error;
mod evaluate;
mod keyword;
mod layout;
mod lexer;
mod limits;
mod literal;
mod opcode;
mod printer;
mod read;
mod source_map;
mod spelling;
mod statement;
pub mod tree;
mod types;
mod value;
mod verify;

pub use atomic::{Atomic, AtomicOperation, AtomicOrdering};
pub use builder::{Declaration, Function, Module, Variable};
pub use constant::Constant;
pub use error::{ErrorKind, ParseError};
pub use evaluate::{low_bits, sign_extend};
pub use layout::{Layout, Stride};
pub use lexer::{Token, TokenKind, tokens};
pub use literal::unescape;
pub use opcode::{IntPredicate, Opcode};
pub use ptx_explorer_source::Span;
pub use read::parse;
pub use statement::Statement;
pub use types::Type;
pub use value::{Typed, Value};
