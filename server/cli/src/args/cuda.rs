//! The flags for a file of CUDA C++.

use ptx_explorer_catalog::target::PtxChoice;
use ptx_explorer_jobs::compile::Floats;
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_ptx::Sm;
use std::path::PathBuf;

#[derive(clap::Args, Clone, Default, PartialEq)]
pub struct CudaArgs {
    /// For CUDA C++: a folder of headers. Only these and the file's own folder can be read
    #[arg(short = 'I', long = "include-path", value_name = "DIR")]
    pub includes: Vec<PathBuf>,
    /// For CUDA C++: a macro
    #[arg(short = 'D', long = "define-macro", value_name = "NAME[=VALUE]")]
    pub defines: Vec<String>,
}

/// All that the flags say of how a file becomes a module.
#[derive(Clone, Default)]
pub struct Reading {
    /// It reads bitcode.
    pub llvm: Option<ReleaseId>,
    pub sm: Option<Sm>,
    pub ptx: Option<PtxChoice>,
    pub floats: Floats,
    pub cuda: CudaArgs,
}

impl Reading {
    /// This, with what `later` says in place of what it says. A macro that is defined again is
    /// defined only so.
    pub fn under(&self, later: Self) -> Self {
        let name = |text: &str| text.split(['=', '(']).next().map(str::to_owned);
        let is_kept = |old: &&String| later.cuda.defines.iter().all(|new| name(new) != name(old));
        let defines = self.cuda.defines.iter().filter(is_kept).chain(&later.cuda.defines);
        let includes = later.cuda.includes.iter().chain(&self.cuda.includes);
        Self {
            llvm: later.llvm.or(self.llvm),
            sm: later.sm.or(self.sm),
            ptx: later.ptx.or(self.ptx),
            floats: Floats {
                fast_math: later.floats.fast_math || self.floats.fast_math,
                ftz: later.floats.ftz || self.floats.ftz,
                fma: later.floats.fma.or(self.floats.fma),
            },
            cuda: CudaArgs {
                includes: includes.cloned().collect(),
                defines: defines.cloned().collect(),
            },
        }
    }
}
