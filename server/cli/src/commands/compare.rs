//! `compare`

use crate::{
    args::{Global, LoweringArgs, Reading},
    input::{OddBytes, read_bytes},
    limits::IR_FILE_BYTES,
    module::Module,
    output::Outcome,
    tools::Tools,
};
use clap::Parser;
use ptx_explorer_jobs::failure::{Failure, Result};
use ptx_explorer_lowering::{InspectRequest, Inspection, LowerRequest, compare};
use ptx_explorer_ptx::reads_as_ptx;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(
    after_help = "Exits with 0 if the two are the same, and with 1 if they differ or one does not lower.\n\n\
                        Examples:\n  ptx-explorer compare kernel.ll --llvm 21 -- --llvm 22\n  \
                        ptx-explorer compare kernel.ll -- --fast-math\n  ptx-explorer compare old.ll new.ll --by sass\n  \
                        ptx-explorer compare kernel.ptx -- --sm 100\n  ptx-explorer compare kernel.cu -- -D TILE=64"
)]
pub struct Compare {
    /// LLVM IR, PTX, or CUDA C++; `-` is standard input
    file: PathBuf,
    /// The second side's module [default: the same]
    other: Option<PathBuf>,
    #[command(flatten)]
    lowering: LoweringArgs,
    /// What decides the exit status [default: ptx, or sass if both sides are PTX]
    #[arg(long, value_enum)]
    by: Option<By>,
    /// Leave out ptxas and nvdisasm
    #[arg(long, conflicts_with = "by")]
    no_sass: bool,
    /// The flags in which the second side differs
    #[arg(last = true, value_name = "FLAGS")]
    second: Vec<String>,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
enum By {
    /// The PTX, whatever the numbers of its registers and labels
    Ptx,
    /// The encodings of the SASS instructions
    Sass,
}

#[derive(Parser)]
#[command(name = "--", no_binary_name = true)]
struct SecondArgs {
    #[command(flatten)]
    lowering: LoweringArgs,
}

/// One of the two lowerings.
struct Side<'a> {
    path: &'a Path,
    file: Module,
    module: LowerRequest,
    inspection: Inspection,
}

impl Side<'_> {
    fn description(&self) -> String {
        let Inspection { sm, ptx_version, .. } = &self.inspection;
        let ptx = ptx_version.map(|version| format!(", PTX {version}")).unwrap_or_default();
        let short_ptr = if self.module.short_ptr { " --short-ptr" } else { "" };
        let flags =
            self.file.cuda.as_ref().map_or(self.module.options.flags(), |cuda| cuda.flags.clone());
        let path = self.path.display();
        format!("{path}: {}, {sm}{ptx}{short_ptr}{flags}", self.inspection.tool())
    }

    fn json(&self) -> Value {
        let Inspection { resources, diagnostics, .. } = &self.inspection;
        json!({"description": self.description(), "resources": resources, "diagnostics": diagnostics})
    }
}

impl Compare {
    fn sides(&self, tools: &Tools, second: &LoweringArgs) -> Result<[(Module, LowerRequest); 2]> {
        let read = |path: &Path, bytes, reading: &Reading| {
            tools.module_of(path, bytes, reading, OddBytes::Escape)?.compiled(path)
        };
        let (bytes, reading) = (read_bytes(&self.file, IR_FILE_BYTES)?, self.lowering.reading());
        let old_file = read(&self.file, bytes.clone(), &reading)?;
        let reading = reading.under(second.reading());
        let new_file = match (&self.other, &old_file.cuda) {
            (Some(path), _) => tools.module(path, &reading)?,
            (None, Some(_)) => read(&self.file, bytes, &reading)?,
            (None, None) => Module { text: old_file.text.clone(), cuda: None },
        };
        let flagged = self.lowering.request(old_file.text.clone());
        let ir = new_file.text.clone();
        let new = match new_file.cuda {
            Some(_) => second.request_of_compiled(ir)?,
            // PTX takes over the first side's target, and none of LLVM's options.
            None if self.other.is_some() && reads_as_ptx(&ir) => {
                let LowerRequest { llvm, sm, ptx, .. } = flagged;
                second.over(&LowerRequest { ir, llvm, sm, ptx, ..Default::default() })
            }
            None => second.over(&LowerRequest { ir, ..flagged.clone() }),
        };
        let old = match old_file.cuda {
            Some(_) => self.lowering.request_of_compiled(flagged.ir)?,
            None => flagged,
        };
        Ok([(old_file, old), (new_file, new)])
    }

    pub fn run(self, global: Global) -> Result<Outcome> {
        let second = SecondArgs::try_parse_from(&self.second)
            .map_err(|error| Failure::usage(format!("after `--`: {error}")))?;
        if self.other.is_none() && self.second.is_empty() {
            return Err(Failure::usage(
                "name a second file, or the second side's flags after `--`",
            ));
        }
        let tools = Tools::new(global)?;
        let [(old_file, old), (new_file, new)] = self.sides(&tools, &second.lowering)?;
        let inspect = |path, file, module: LowerRequest| -> Result<Side<'_>> {
            let sass = !self.no_sass;
            tools.install(&module, sass)?;
            let request = InspectRequest { module, sass, ..InspectRequest::default() };
            let inspection = tools.lowerer.inspect(&request)?;
            Ok(Side { path, file, inspection, module: request.module })
        };
        let old = inspect(&self.file, old_file, old)?;
        let new = inspect(self.other.as_ref().unwrap_or(&self.file), new_file, new)?;
        let comparison = compare(&old.inspection, &new.inspection);
        let is_ptx = old.inspection.is_ptx && new.inspection.is_ptx;
        let by = self.by.unwrap_or(if is_ptx && !self.no_sass { By::Sass } else { By::Ptx });
        let mut report = json!(comparison);
        report["sides"] = json!([old.json(), new.json()]);
        global.print(&report, || {
            let (old, new) = (old.description(), new.description());
            let sass =
                if is_ptx && by == By::Sass { comparison.sass_diff() } else { String::new() };
            format!("--- {old}\n+++ {new}\n{}{sass}{}\n", comparison.diff(), comparison.summary())
        })?;
        if !global.json {
            for Side { path, file, inspection, .. } in [old, new] {
                eprint!("{}", file.said_for_people(&inspection.diagnostics, path));
            }
        }
        Ok(Outcome::fine_if(match by {
            By::Ptx => comparison.same_ptx == Some(true),
            By::Sass => comparison.same_sass == Some(true),
        }))
    }
}
