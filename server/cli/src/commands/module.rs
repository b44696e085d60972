//! Reads the module that a command is given, and the flags that say how to lower it.

use super::{
    Global,
    check::Judged,
    input::{self, OddBytes},
};
use ptx_explorer_check::{Hint, Settings, is_bitcode};
use ptx_explorer_install::{Store, Tool, install_with_bar};
use ptx_explorer_jobs::{
    Lowerer,
    failure::{Failure, Result},
    limits::{COMMAND_TIME, IR_FILE_BYTES},
    releases,
};
use ptx_explorer_lowering::{HIGHEST_LEVEL, LowerRequest, Options, USUAL_LEVEL};
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_source::{BYTE_ORDER_MARK, Diagnostic, Lines, excerpt};
use std::path::Path;

#[derive(clap::Args)]
pub struct LoweringArgs {
    #[command(flatten)]
    pub judged: Judged,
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
    /// `base`, with what these flags say in place of what it says.
    pub fn over(&self, base: &LowerRequest) -> LowerRequest {
        let (old, Settings { llvm, sm, ptx, short_ptr, in_memory }) =
            (base.options, self.judged.settings());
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

/// Gets each tool when it is first needed.
pub struct Reader {
    store: Store,
    pub lowerer: Lowerer,
}

impl Reader {
    pub fn new(global: Global) -> Result<Self> {
        let store = global.store()?;
        Ok(Self { lowerer: Lowerer::new(store.clone(), COMMAND_TIME), store })
    }

    pub fn install_llvm(&self, llvm: Option<ReleaseId>) -> Result<()> {
        let entry = releases::entry(llvm)?;
        if let Some(llvm) = entry.id.shipped().filter(|_| entry.lowering(&self.store).is_none()) {
            install_with_bar(&self.store, Tool::Llvm(llvm))?;
        }
        Ok(())
    }

    pub fn install(&self, request: &LowerRequest, needs_ptxas: bool) -> Result<()> {
        releases::entry(request.llvm)?.lowering_target(request.sm, request.ptx)?;
        self.install_llvm(request.llvm)?;
        if needs_ptxas || request.options.libdevice {
            install_with_bar(&self.store, Tool::Ptxas)?;
        }
        Ok(())
    }

    /// Bitcode is read by LLVM `llvm`.
    pub fn read(&self, path: &Path, llvm: Option<ReleaseId>) -> Result<String> {
        self.read_with(path, llvm, OddBytes::Escape)
    }

    /// Text keeps its byte-order mark, so that a fix leaves it.
    pub fn read_with(&self, path: &Path, llvm: Option<ReleaseId>, odd: OddBytes) -> Result<String> {
        let bytes = input::read_bytes(path, IR_FILE_BYTES)?;
        if is_bitcode(&bytes) {
            self.install_llvm(llvm)?;
            let in_file = |failure: Failure| {
                Failure::new(failure.kind, format!("{}: {}", path.display(), failure.message))
            };
            return self.lowerer.disassemble(llvm, bytes).map_err(in_file);
        }
        let mark = if bytes.starts_with(BYTE_ORDER_MARK.as_bytes()) { BYTE_ORDER_MARK } else { "" };
        Ok(format!("{mark}{}", input::text(path, &bytes, odd)?))
    }
}

/// What the real tools said.
pub fn for_people(diagnostic: &Diagnostic, path: &Path, ir: &str) -> String {
    let mut text = diagnostic.heading();
    if let Some(line) = diagnostic.line {
        let source = Lines::new(ir).text(line);
        let start = (source.len() - source.trim_start().len()) as u32 + 1;
        let columns = diagnostic.column.map_or((start, u32::MAX), |column| (column, column));
        text += &excerpt(&path.display().to_string(), source, line, columns, "");
    }
    text + &diagnostic.help_line()
}
