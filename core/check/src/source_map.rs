//! The source of a module in either language.

use ptx_explorer_ptx::reads_as_ptx;
use ptx_explorer_source::SourceMap;

/// Of IR or of PTX, told by its content.
pub fn source_map(text: &str) -> SourceMap {
    match reads_as_ptx(text) {
        true => ptx_explorer_ptx::source_map(text),
        false if text.contains("!dbg") => llvm_ir_parser::parse(text).0.source_map(),
        false => SourceMap::default(),
    }
}
