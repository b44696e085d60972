//! Recognises what people paste that is not textual IR.

use crate::{finding::Finding, setup::Setup};
use llvm_ir_parser::Span;
use ptx_explorer_catalog::names::demangled;
use ptx_explorer_ptx::{Module, statements};
use ptx_explorer_source::Code;
use ptx_explorer_written::is_explained;

const CUDA_WORDS: [&str; 6] =
    ["__global__", "__device__", "__shared__", "threadIdx.", "#include", "asm volatile"];

/// Bare, or in the wrapper that some platforms use.
pub fn is_bitcode(bytes: &[u8]) -> bool {
    bytes.starts_with(b"BC\xC0\xDE") || bytes.starts_with(b"\xDE\xC0\x17\x0B")
}

fn ptx(source: &str) -> Option<Finding> {
    let module = Module::parse(source);
    if module.header.version.is_some() || !module.functions.is_empty() {
        let version =
            module.header.version.map(|version| format!(" {version}")).unwrap_or_default();
        let target = module.header.target.map(|sm| format!(" for {sm}")).unwrap_or_default();
        let first = module.functions.iter().take(3);
        let names: Vec<_> = first.map(|one| format!("`{}`", demangled(one.name))).collect();
        let with =
            if names.is_empty() { String::new() } else { format!(", with {}", names.join(", ")) };
        let message = format!("this is PTX{version}{target}{with}, not LLVM IR");
        let help = "PTX is what LLVM puts out. Give the IR that it was made from. To run the PTX, \
                    use the Lab or `ptx-explorer run`."
            .to_owned();
        return Some(Finding::error(Code::NotIr, message).help(help));
    }
    let lines = statements(source);
    let opcode = lines.iter().find_map(|line| line.instruction())?.name;
    let is_known = opcode.modifiers().next().is_some() && is_explained(opcode.text);
    let help = format!(
        "Search for `{opcode}` in Explore, or with `ptx-explorer list`, to find its intrinsic. \
         `asm.custom` wraps any PTX line in inline asm."
    );
    let message = format!("this is PTX, not LLVM IR: it starts with the instruction `{opcode}`");
    is_known.then(|| Finding::error(Code::NotIr, message).help(help))
}

fn cuda(source: &str, setup: &Setup<'_, '_>) -> Option<Finding> {
    let version = setup.target.written.map_or(80, |version| version.0);
    let help = format!(
        "Make IR of it with `clang++ -x cuda --cuda-device-only --cuda-gpu-arch={} \
         --cuda-feature=+ptx{version} -O2 -S -emit-llvm kernel.cu -o kernel.ll`. Without a CUDA \
         toolkit, add `-nocudainc -nocudalib`.",
        setup.target.sm
    );
    let finding = Finding::error(Code::NotIr, "this is CUDA C++, not LLVM IR").help(help);
    CUDA_WORDS.iter().any(|word| source.contains(word)).then_some(finding)
}

pub fn is_foreign(source: &str) -> bool {
    !has_ir(source)
        && (CUDA_WORDS.iter().any(|word| source.contains(word)) || ptx(source).is_some())
}

fn has_ir(source: &str) -> bool {
    let starts = ["define ", "declare ", "target triple", "call ", "tail call ", "%"];
    let mut lines = source.lines().map(|line| line.trim_start_matches([' ', '\t', '+', '>']));
    lines.any(|line| starts.iter().any(|start| line.starts_with(start)))
}

pub fn recognise(source: &str, setup: &Setup<'_, '_>) -> Option<Finding> {
    let finding = match source {
        _ if source.starts_with("BC\u{fffd}") => {
            Finding::error(Code::NotIr, "this is LLVM bitcode")
                .help("Open it as a file, and the real LLVM makes text of it.".to_owned())
        }
        _ if has_ir(source) => return None,
        _ => cuda(source, setup).or_else(|| ptx(source))?,
    };
    let first = source.trim_start().lines().next()?;
    Some(finding.at(Span::of(source, first)))
}
