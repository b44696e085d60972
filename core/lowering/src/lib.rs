//! What goes round a real lowering: its options, the module as LLVM is given it, the links between
//! lines, comparisons and lit tests. The server runs the tools.

mod align;
mod commands;
mod compare;
mod debug;
mod directives;
mod lines;
mod lit;
mod prepare;
mod sass;

pub use commands::Commands;
pub use compare::{Comparison, DiffLine, Mark, compare};
pub use debug::{for_assembler, is_debug_build};
pub use lines::{ir_origins, ptx_origins, with_line_numbers};
pub use lit::lit_test;
pub use prepare::{with_float_options, without_debug_info};
pub use sass::Listing;

use ptx_explorer_catalog::target::PtxChoice;
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_ptx::{PtxVersion, Sm};
use ptx_explorer_source::Diagnostic;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub const USUAL_LEVEL: u8 = 2;
pub const HIGHEST_LEVEL: u8 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// 0 to 3, for `llc` and `opt`.
    pub opt_level: u8,
    /// Run `opt` before `llc`.
    pub optimise: bool,
    /// Whether a multiplication and an addition become one `fma`: always, never, or as their flags say.
    pub fma: Option<bool>,
    /// Flush subnormal `float`s to zero.
    pub ftz: bool,
    /// Put `fast` on every floating-point operation.
    pub fast_math: bool,
    pub strip_debug: bool,
    /// Link the functions of libdevice that the module calls.
    pub libdevice: bool,
}

impl Default for Options {
    fn default() -> Self {
        let (optimise, ftz, fast_math, strip_debug, libdevice) = Default::default();
        Self { opt_level: USUAL_LEVEL, optimise, fma: None, ftz, fast_math, strip_debug, libdevice }
    }
}

/// `POST /api/inspect`. A fragment is completed first.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct InspectRequest {
    pub module: LowerRequest,
    /// Give the optimised IR too.
    pub ir: bool,
    /// Give the PTX to ptxas, for its verdict and the resources.
    pub ptxas: bool,
    /// Disassemble what ptxas makes. Implies `ptxas`.
    pub sass: bool,
    /// Fill in each pane's `origins`.
    pub links: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Inspection {
    pub llvm: ReleaseId,
    /// The exact version that lowered.
    pub version: String,
    pub sm: Sm,
    pub ptx_version: Option<PtxVersion>,
    /// The module as LLVM was given it, where that is not as it was sent.
    pub input: Option<String>,
    pub ir: Option<Pane>,
    /// `None` where LLVM refused.
    pub ptx: Option<Pane>,
    pub sass: Option<Pane>,
    /// Whether ptxas took the PTX. `None` if it was not asked, or is too old to judge.
    pub assembles: Option<bool>,
    /// The encoding of each SASS instruction, in hexadecimal.
    pub encodings: Vec<String>,
    pub resources: Vec<Resources>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Pane {
    pub text: String,
    /// Shell commands that make `text` of `module.ll`.
    pub command: String,
    /// For each line, the line that it comes from, counted from 1: in the PTX for SASS, and else
    /// in the module.
    pub origins: Vec<Option<u32>>,
}

/// What ptxas reports of one function. Sizes are in bytes.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Resources {
    /// Demangled.
    pub function: String,
    pub registers: Option<u64>,
    pub shared: u64,
    pub stack: u64,
    pub spill_stores: u64,
    pub spill_loads: u64,
}

/// `POST /api/disassemble`
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BitcodeRequest {
    /// In hexadecimal.
    #[serde(with = "hex")]
    #[schemars(with = "String")]
    pub bitcode: Vec<u8>,
    pub llvm: Option<ReleaseId>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Disassembled {
    pub ir: String,
}

impl Resources {
    /// Reads what `ptxas -v` prints.
    pub fn all_in(log: &str) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for line in log.lines() {
            if let Some((_, name)) = line.split_once("Function properties for ") {
                all.push(Self {
                    function: ptx_explorer_catalog::names::demangled(name.trim()),
                    ..Self::default()
                });
            }
            let Some(last) = all.last_mut() else { continue };
            let before = |words: &str| {
                line.split_once(words)?.0.split_whitespace().next_back()?.parse::<u64>().ok()
            };
            last.registers =
                before(" registers").filter(|_| line.contains("Used ")).or(last.registers);
            let sizes = [
                (&mut last.shared, " bytes smem"),
                (&mut last.stack, " bytes stack frame"),
                (&mut last.spill_stores, " bytes spill stores"),
                (&mut last.spill_loads, " bytes spill loads"),
            ];
            sizes.into_iter().for_each(|(size, words)| *size = before(words).unwrap_or(*size));
        }
        all
    }
}

/// `POST /api/lower`. An absent part of the target takes the default of every command.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LowerRequest {
    pub ir: String,
    pub llvm: Option<ReleaseId>,
    pub sm: Option<Sm>,
    pub ptx: Option<PtxChoice>,
    #[serde(default)]
    pub short_ptr: bool,
    /// As if the module were built through LLVM's API, where intrinsics and annotations are not
    /// auto-upgraded.
    #[serde(default)]
    pub in_memory: bool,
    #[serde(default)]
    pub options: Options,
}
