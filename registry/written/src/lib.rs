//! What is written, rather than measured, about the NVVM intrinsics: families, descriptions, operand
//! names, explanations and search aids. Internal to PTX Explorer.
//!
//! The texts are model-written and live in `data/`, whose format `docs/maintainers/written.md`
//! describes. Every function takes an intrinsic's name without `llvm.nvvm.`, accepts any string,
//! and does no I/O.

/// Parses one of the files that `build.rs` wrote from the same types.
macro_rules! embedded {
    ($topic:literal) => {
        serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/", $topic, ".json")))
            .expect("the build script wrote this JSON")
    };
}

mod asm;
mod catalog;
mod drivers;
mod format;
mod fragments;
mod guidance;
mod opcodes;
mod operands;
mod search;
mod terms;

pub use asm::asm_entries;
pub use catalog::{describe, families, family, is_family, isa_link, parts};
pub use drivers::first_release;
pub use format::schema::{Family, Lack, Overlay, Related};
pub use guidance::{landed, matches, overlays, related, renamed};
pub use opcodes::{
    describe_instruction, describe_operands, explain_opcode, instruction_families,
    instruction_family, is_explained, is_instruction_family,
};
pub use operands::{OperandDoc, Shape, operands};
pub use search::{Alias, aliases, synonyms};
pub use terms::{explain_attribute, explain_special_register, is_special_register};
