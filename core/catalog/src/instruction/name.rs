//! An instruction as the name of an entry: `ptx.` and then its opcode with any modifiers.

use ptx_explorer_measured::Template;

pub const PREFIX: &str = "ptx.";

pub fn is_instruction(name: &str) -> bool {
    name.starts_with(PREFIX)
}

pub fn as_entry(opcode: &str) -> String {
    [PREFIX, opcode].concat()
}

/// The instructions that a call becomes, each once.
pub fn opcodes_of(template: &Template) -> Vec<String> {
    let mut all: Vec<String> = Vec::new();
    for opcode in template.opcodes() {
        if all.iter().all(|other| other != opcode) {
            all.push(opcode.into());
        }
    }
    all
}
