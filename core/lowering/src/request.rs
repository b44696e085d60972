//! What is asked of a lowering.

use ptx_explorer_catalog::target::PtxChoice;
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_ptx::{Sm, is_ptx_module, reads_as_ptx};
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

/// `POST /api/lower`. An absent part of the target takes the default of every command.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LowerRequest {
    /// LLVM IR, or PTX. The header of PTX gives what is absent of its target.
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

impl LowerRequest {
    /// Whether it asks for anything that only LLVM can do.
    pub fn has_llvm_options(&self) -> bool {
        self.short_ptr || self.in_memory || self.options != Options::default()
    }

    /// As the page means it. There, PTX keeps the target of its header and has no options.
    #[must_use]
    pub fn on_own_target(self) -> Self {
        if !reads_as_ptx(&self.ir) {
            return self;
        }
        let is_fragment = !is_ptx_module(&self.ir);
        let (sm, ptx) = if is_fragment { (self.sm, self.ptx) } else { (None, None) };
        Self { ir: self.ir, llvm: self.llvm, sm, ptx, ..Self::default() }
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
