//! What a lowering answers.

use ptx_explorer_catalog::names::demangled;
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_ptx::{PtxVersion, Sm};
use ptx_explorer_source::Diagnostic;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Inspection {
    pub llvm: ReleaseId,
    /// The exact version that lowered: of LLVM, or for a module that is PTX, of ptxas.
    pub version: String,
    /// The module was PTX already, so LLVM had no part.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_ptx: bool,
    /// The page sets it for CUDA C++: the compiler's name and version.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub compiler: Option<String>,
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

impl Inspection {
    /// Such as `LLVM 22.1.0`.
    pub fn tool(&self) -> String {
        let name = if self.is_ptx { "ptxas" } else { "LLVM" };
        self.compiler.clone().unwrap_or_else(|| format!("{name} {}", self.version))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Pane {
    pub text: String,
    /// Shell commands that make `text` of `module.ll` or `module.ptx`.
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

impl Resources {
    /// Reads what `ptxas -v` prints.
    pub fn all_in(log: &str) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for line in log.lines() {
            if let Some((_, name)) = line.split_once("Function properties for ") {
                all.push(Self { function: demangled(name.trim()), ..Self::default() });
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

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Disassembled {
    pub ir: String,
}
