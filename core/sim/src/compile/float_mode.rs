//! What a function's attributes say of its floating-point arithmetic.

use crate::Job;
use llvm_ir_parser::tree::{Function, Module};

/// What a function's attributes ask of its arithmetic.
#[derive(Clone, Copy)]
pub struct FloatMode {
    pub flushes: bool,
    pub is_unsafe: bool,
}

impl FloatMode {
    pub fn of<'a>(job: &Job<'_>, module: &Module<'a>, function: &Function<'a>) -> Self {
        let is_unsafe = module
            .expand(&function.attributes)
            .any(|word| word.name == "\"unsafe-fp-math\"" && word.argument == Some("true"));
        Self { flushes: job.backend().flushes(module, function), is_unsafe }
    }

    /// As the constructs name it.
    pub fn denormals(self) -> &'static str {
        if self.flushes { "flush" } else { "ieee" }
    }
}
