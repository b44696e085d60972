//! The shell commands that do what a request does.

use crate::{
    debug, for_assembler,
    request::{Options, USUAL_LEVEL},
};
use ptx_explorer_catalog::{call::TRIPLE, target::Target};

pub struct Commands<'a> {
    pub target: Target,
    /// Of the LLVM.
    pub major: u32,
    pub short_ptr: bool,
    pub options: Options,
    /// The module as LLVM is given it.
    pub input: &'a str,
    /// Whether that is not the module as it was written.
    pub is_prepared: bool,
}

/// The commands that make SASS of `module.ptx`, or of what `rewriting` prints of it. `arguments`
/// are those that ptxas was given.
pub fn sass_of_ptx(rewriting: Option<&str>, arguments: &str) -> String {
    let ptxas = match rewriting {
        Some(command) => {
            format!("{command} > given.ptx\nptxas {}", arguments.replace("module.ptx", "given.ptx"))
        }
        None => format!("ptxas {arguments}"),
    };
    format!("{ptxas}\nnvdisasm --print-code module.cubin")
}

impl Options {
    /// As flags of `lower`.
    pub fn flags(self) -> String {
        let Self { opt_level, optimise, fma, ftz, fast_math, strip_debug, libdevice } = self;
        let level = format!(" --opt-level {opt_level}");
        let flags = [
            (opt_level != USUAL_LEVEL, level.as_str()),
            (optimise, " --optimise"),
            (fma == Some(true), " --fma on"),
            (fma == Some(false), " --fma off"),
            (ftz, " --ftz"),
            (fast_math, " --fast-math"),
            (strip_debug, " --strip-debug"),
            (libdevice, " --libdevice"),
        ];
        flags.into_iter().filter_map(|(is_on, flag)| is_on.then_some(flag)).collect()
    }
}

impl Commands<'_> {
    fn target_flags(&self) -> String {
        let mut lines = self.input.lines();
        let own =
            lines.find_map(|line| line.trim().strip_prefix("target triple")?.split('"').nth(1));
        let is_plain = |triple: &&str| {
            triple.starts_with("nvptx")
                && triple.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-')
        };
        let version = self.target.ptx.version().map(|version| format!(" -mattr=+ptx{}", version.0));
        let short = if self.short_ptr { " --nvptx-short-ptr" } else { "" };
        let (triple, sm) = (own.filter(is_plain).unwrap_or(TRIPLE), self.target.sm);
        format!("-mtriple={triple} -mcpu={sm}{}{short}", version.unwrap_or_default())
    }

    /// Each reads its standard input, and writes its standard output.
    pub(super) fn opt(&self) -> String {
        format!("opt {} -passes='default<O{}>' -S", self.target_flags(), self.options.opt_level)
    }

    pub(super) fn llc(&self) -> String {
        let fma = match self.options.fma {
            Some(true) => " --nvptx-fma-level=2",
            Some(false) => " --nvptx-fma-level=0",
            None => "",
        };
        format!("llc {} -O{}{fma}", self.target_flags(), self.options.opt_level)
    }

    /// What makes the input, and then the start of a pipeline that reads it.
    fn reading(&self, tool: &str) -> String {
        match self.is_prepared {
            true => format!(
                "ptx-explorer lower module.ll --llvm {}{} --emit input | {tool}",
                self.target.llvm,
                self.options.flags()
            ),
            false => format!("{tool} < module.ll"),
        }
    }

    pub fn ir(&self) -> String {
        self.reading(&self.opt())
    }

    pub fn ptx(&self) -> String {
        if self.options.optimise {
            format!("{} | {}", self.ir(), self.llc())
        } else {
            self.reading(&self.llc())
        }
    }

    /// What stands in a pipeline between `llc`, which made `ptx`, and ptxas.
    pub(super) fn before_ptxas(&self, ptx: &str) -> String {
        if for_assembler(ptx, self.input) == ptx {
            String::new()
        } else {
            format!(" | {}", debug::FILTER)
        }
    }

    /// `arguments` are those that ptxas was given for `ptx`.
    pub fn sass(&self, ptx: &str, arguments: &str) -> String {
        let pipeline = self.ptx() + &self.before_ptxas(ptx);
        format!("{pipeline} > module.ptx\n{}", sass_of_ptx(None, arguments))
    }
}
