//! Keeps line information from changing the machine code.
//!
//! LLVM writes `.target sm_90, debug` even for a module with nothing but line tables, and ptxas
//! then optimises nothing. Front ends such as Triton take the word out, and so do we.

use llvm_ir_parser::{
    parse,
    tree::{Metadata, Node},
};
use std::borrow::Cow;

const OPTION: &str = ", debug";

/// Does to its input what [`for_assembler`] does.
pub(super) const FILTER: &str = "sed '/^[.]target/s/, debug//'";

fn is_for_debugger(unit: &Node<'_>) -> bool {
    let has = |field, word| matches!(unit.field(field), Some(Metadata::Literal(it)) if *it == word);
    has("emissionKind", "FullDebug") && !has("isOptimized", "true")
}

/// Whether the module was built as `clang -O0 -g` builds one, and so asks for debug code.
pub fn is_debug_build(ir: &str) -> bool {
    ir.contains("FullDebug") && parse(ir).0.metadata.iter().any(|one| is_for_debugger(&one.node))
}

/// What ptxas or the driver is given of the PTX that LLVM made of `ir`. No line moves.
pub fn for_assembler<'p>(ptx: &'p str, ir: &str) -> Cow<'p, str> {
    match ptx.lines().find(|line| line.starts_with(".target")) {
        Some(line) if line.contains(OPTION) && !is_debug_build(ir) => {
            ptx.replacen(line, &line.replace(OPTION, ""), 1).into()
        }
        _ => ptx.into(),
    }
}
