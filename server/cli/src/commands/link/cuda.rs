//! `link make --module` for CUDA C++. The link has the source, and the PTX for a reader with no compiler.

use crate::{args::LoweringArgs, output::tool_diagnostic, tools::Tools};
use ptx_explorer_jobs::failure::{Failure, Result};
use ptx_explorer_lowering::LowerRequest;
use ptx_explorer_protocol::{
    compile::CompileRequest,
    link::{Compilation, Link},
};
use ptx_explorer_ptx::Sm;
use std::path::Path;

pub fn request(lowering: &LoweringArgs, source: String) -> Result<LowerRequest> {
    let request = lowering.over(&LowerRequest { ir: source, ..LowerRequest::default() });
    if request.has_llvm_options()
        || request.ptx.is_some()
        || lowering.reading().cuda != Default::default()
    {
        return Err(Failure::usage(
            "a link carries one file of CUDA C++ and its --sm, and no other flag: put headers and \
             macros into the file, or link the PTX that `lower` prints",
        ));
    }
    Ok(request)
}

/// Compiles the link's module as the page would have a server do it. Tells whether it compiles.
pub fn record(tools: &Tools, link: &mut Link, sm: Sm, path: &Path) -> Result<bool> {
    let request = CompileRequest { source: link.module().ir, sm: Some(sm), defines: Vec::new() };
    let answer = tools.compile_alone(&request)?;
    for diagnostic in &answer.diagnostics {
        eprint!("{}", tool_diagnostic(diagnostic, path, &request.source));
    }
    let compiles = answer.ptx.is_some();
    link.record_compilation(&Compilation::of_answer(request.source, sm, answer));
    Ok(compiles)
}
