//! Textual LLVM IR, with no LLVM and no knowledge of any target.
//!
//! [`Type`] and [`Value`] are read from text and printed back. A [`Module`] is built from
//! declarations and straight-line functions, and prints as IR that LLVM 15 (with opaque pointers)
//! to 23 reads.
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

mod builder;
mod error;
mod limits;
mod name;
mod printer;
mod types;
mod value;

pub use builder::{Declaration, Function, Module};
pub use error::ParseError;
pub use types::Type;
pub use value::Value;
