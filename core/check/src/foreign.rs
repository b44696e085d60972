//! Recognises what people paste that is neither textual IR nor PTX.

use crate::finding::Finding;
use llvm_ir_parser::Span;
use ptx_explorer_ptx::reads_as_ptx;
use ptx_explorer_source::Code;

const CUDA_WORDS: [&str; 6] =
    ["__global__", "__device__", "__shared__", "threadIdx.", "#include", "asm volatile"];

/// Bare, or in the wrapper that some platforms use.
pub fn is_bitcode(bytes: &[u8]) -> bool {
    bytes.starts_with(b"BC\xC0\xDE") || bytes.starts_with(b"\xDE\xC0\x17\x0B")
}

/// A whole source is compiled, and never comes here.
fn cuda(source: &str) -> Option<Finding> {
    let help = "Put it in a `__global__` function, with the `#include`s that it needs, and it is \
                compiled.";
    let finding = Finding::error(Code::NotIr, "this is a piece of CUDA C++, not LLVM IR")
        .help(help.to_owned());
    CUDA_WORDS.iter().any(|word| source.contains(word)).then_some(finding)
}

pub fn is_foreign(source: &str) -> bool {
    reads_as_ptx(source) || !has_ir(source) && CUDA_WORDS.iter().any(|word| source.contains(word))
}

fn has_ir(source: &str) -> bool {
    let starts = ["define ", "declare ", "target triple", "call ", "tail call ", "%"];
    let mut lines = source.lines().map(|line| line.trim_start_matches([' ', '\t', '+', '>']));
    lines.any(|line| starts.iter().any(|start| line.starts_with(start)))
}

pub fn recognise(source: &str) -> Option<Finding> {
    let finding = match source {
        _ if source.starts_with("BC\u{fffd}") => {
            Finding::error(Code::NotIr, "this is LLVM bitcode")
                .help("Open it as a file, and the real LLVM makes text of it.".to_owned())
        }
        _ if has_ir(source) => return None,
        _ => cuda(source)?,
    };
    let first = source.trim_start().lines().next()?;
    Some(finding.at(Span::of(source, first)))
}
