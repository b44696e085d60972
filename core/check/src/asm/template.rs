//! The text of inline asm, as PTX.

use llvm_ir_parser::unescape;
use ptx_explorer_ptx::{
    asm::{Reference, expand, operand_register},
    statements,
};
use ptx_explorer_source::utf8;

/// The text as LLVM would print it, with a register for each operand.
pub fn as_ptx(template: &str) -> String {
    let spell = |reference, _: &str| match reference {
        Reference::Operand(number) => Some(operand_register(number)),
        _ => Some("$".into()),
    };
    expand(&utf8::escaped(&unescape(template)), spell).unwrap_or_default()
}

/// Each instruction's opcode with its modifiers.
pub fn instruction_names(template: &str) -> Vec<String> {
    let ptx = as_ptx(template);
    statements(&ptx).iter().filter_map(|line| Some(line.instruction()?.name.text.into())).collect()
}
