//! The flags that choose a target, and say how a module is checked and lowered for it.

use super::cuda::{CudaArgs, Reading};
use ptx_explorer_catalog::target::{PtxChoice, Target};
use ptx_explorer_check::{Hint, Settings};
use ptx_explorer_jobs::{
    compile::Floats,
    failure::{Failure, Result},
    releases,
};
use ptx_explorer_lowering::{HIGHEST_LEVEL, LowerRequest, Options, USUAL_LEVEL};
use ptx_explorer_measured::{Release, ReleaseId};
use ptx_explorer_ptx::Sm;

#[derive(clap::Args)]
pub struct TargetArgs {
    /// The LLVM release, such as 22, or the name of your own [default: the newest shipped]
    #[arg(long, value_name = "N")]
    pub llvm: Option<ReleaseId>,
    /// Such as sm_90a or 90a [default: sm_90a, or the release's newest]
    #[arg(long)]
    pub sm: Option<Sm>,
    /// Such as 8.6 or 86; `default` leaves it to LLVM [default: the newest that ptxas knows too]
    #[arg(long)]
    pub ptx: Option<PtxChoice>,
}

impl TargetArgs {
    pub fn resolve(&self) -> Result<(&'static Release, Target)> {
        let release = releases::release(self.llvm)?;
        Ok((release, Target::resolve(release, self.sm, self.ptx)?))
    }

    pub fn reading(&self, cuda: &CudaArgs) -> Reading {
        let Self { llvm, sm, ptx } = *self;
        Reading { llvm, sm, ptx, floats: Floats::default(), cuda: cuda.clone() }
    }

    /// For a module that may be PTX, which has a target of its own.
    pub fn of_module(&self, text: &str) -> Result<(&'static Release, Target)> {
        let release = releases::release(self.llvm)?;
        Ok((release, Target::of_module(release, text, self.sm, self.ptx)?))
    }
}

/// What a module is judged for.
#[derive(clap::Args)]
pub struct CheckArgs {
    #[command(flatten)]
    target: TargetArgs,
    /// 32-bit pointers into shared, constant and local memory
    #[arg(long)]
    short_ptr: bool,
    /// As if intrinsics and annotations were made through LLVM's API, with no auto-upgrade
    #[arg(long)]
    in_memory: bool,
    #[command(flatten)]
    cuda: CudaArgs,
}

impl CheckArgs {
    pub fn reading(&self) -> Reading {
        self.target.reading(&self.cuda)
    }

    pub fn settings(&self) -> Settings {
        let Self { ref target, short_ptr, in_memory, .. } = *self;
        Settings { llvm: target.llvm, sm: target.sm, ptx: target.ptx, short_ptr, in_memory }
    }
}

#[derive(clap::Args)]
pub struct LoweringArgs {
    #[command(flatten)]
    check: CheckArgs,
    /// For `llc` and `opt` [default: 2]
    #[arg(long, short = 'O', value_name = "LEVEL", value_parser = clap::value_parser!(u8).range(..=i64::from(HIGHEST_LEVEL)))]
    opt_level: Option<u8>,
    /// Run `opt` before `llc`
    #[arg(long, alias = "optimize")]
    optimise: bool,
    /// Fuse a multiplication and an addition always, or never [default: as their flags say]
    #[arg(long, value_name = "on|off", value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    fma: Option<bool>,
    /// Flush subnormal floats to zero
    #[arg(long)]
    ftz: bool,
    /// Put `fast` on every floating-point operation
    #[arg(long)]
    fast_math: bool,
    /// Drop the module's debug information
    #[arg(long)]
    strip_debug: bool,
    /// Link the functions of libdevice that the module calls
    #[arg(long)]
    libdevice: bool,
}

impl LoweringArgs {
    pub fn llvm(&self) -> Option<ReleaseId> {
        self.check.target.llvm
    }

    pub fn reading(&self) -> Reading {
        let Self { fast_math, ftz, fma, .. } = *self;
        Reading { floats: Floats { fast_math, ftz, fma }, ..self.check.reading() }
    }

    /// For the PTX that CUDA C++ was compiled to, with the flags that the compiler has taken left
    /// out. The others are refused.
    pub fn request_of_compiled(&self, ptx: String) -> Result<LowerRequest> {
        let mut request = self.over(&LowerRequest { ir: ptx, ..LowerRequest::default() });
        request.sm = None;
        request.options = Options {
            fast_math: false,
            ftz: false,
            fma: None,
            libdevice: false,
            ..request.options
        };
        if request.has_llvm_options() {
            return Err(Failure::usage(
                "CUDA C++ takes --sm, --ptx, --fast-math, --ftz, --fma, -I and -D, and none of LLVM's other options",
            ));
        }
        Ok(request)
    }

    /// `base`, with what these flags say in place of what it says.
    pub fn over(&self, base: &LowerRequest) -> LowerRequest {
        let Settings { llvm, sm, ptx, short_ptr, in_memory } = self.check.settings();
        let old = base.options;
        LowerRequest {
            ir: base.ir.clone(),
            llvm: llvm.or(base.llvm),
            sm: sm.or(base.sm),
            ptx: ptx.or(base.ptx),
            short_ptr: short_ptr || base.short_ptr,
            in_memory: in_memory || base.in_memory,
            options: Options {
                opt_level: self.opt_level.unwrap_or(old.opt_level),
                optimise: self.optimise || old.optimise,
                fma: self.fma.or(old.fma),
                ftz: self.ftz || old.ftz,
                fast_math: self.fast_math || old.fast_math,
                strip_debug: self.strip_debug || old.strip_debug,
                libdevice: self.libdevice || old.libdevice,
            },
        }
    }

    /// A RUN line gives the target where no sm is named.
    pub fn request(&self, ir: String) -> LowerRequest {
        let request = self.over(&LowerRequest {
            ir,
            options: Options { opt_level: USUAL_LEVEL, ..Options::default() },
            ..LowerRequest::default()
        });
        let LowerRequest { sm, ptx, short_ptr, .. } = request;
        let given = Settings { sm, ptx, short_ptr, ..Settings::default() };
        let Settings { sm, ptx, short_ptr, .. } =
            Hint::of_run_line(&request.ir).map_or(given, |hint| hint.under(given));
        LowerRequest { sm, ptx, short_ptr, ..request }
    }
}
