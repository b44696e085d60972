//! `compare`

use crate::{
    args::{Global, LoweringArgs},
    output::{Outcome, tool_diagnostic},
    tools::Tools,
};
use clap::Parser;
use ptx_explorer_jobs::failure::{Failure, Result};
use ptx_explorer_lowering::{InspectRequest, Inspection, LowerRequest, compare};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(
    after_help = "Exits with 0 if the two are the same, and with 1 if they differ or one does not lower.\n\n\
                        Examples:\n  ptx-explorer compare kernel.ll --llvm 21 -- --llvm 22\n  \
                        ptx-explorer compare kernel.ll -- --fast-math\n  ptx-explorer compare old.ll new.ll --by sass"
)]
pub struct Compare {
    /// LLVM IR; `-` is standard input
    file: PathBuf,
    /// The second side's module [default: the same]
    other: Option<PathBuf>,
    #[command(flatten)]
    lowering: LoweringArgs,
    /// What decides the exit status
    #[arg(long, value_enum, default_value = "ptx")]
    by: By,
    /// Leave out ptxas and nvdisasm
    #[arg(long, conflicts_with = "by")]
    no_sass: bool,
    /// The flags in which the second side differs
    #[arg(last = true, value_name = "FLAGS")]
    second: Vec<String>,
}

#[derive(clap::ValueEnum, Clone, Copy)]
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
    module: LowerRequest,
    inspection: Inspection,
}

impl Side<'_> {
    fn description(&self) -> String {
        let Inspection { version, sm, ptx_version, .. } = &self.inspection;
        let ptx = ptx_version.map(|version| format!(", PTX {version}")).unwrap_or_default();
        let short_ptr = if self.module.short_ptr { " --short-ptr" } else { "" };
        let (path, flags) = (self.path.display(), self.module.options.flags());
        format!("{path}: LLVM {version}, {sm}{ptx}{short_ptr}{flags}")
    }

    fn json(&self) -> Value {
        let Inspection { resources, diagnostics, .. } = &self.inspection;
        json!({"description": self.description(), "resources": resources, "diagnostics": diagnostics})
    }
}

impl Compare {
    pub fn run(self, global: Global) -> Result<Outcome> {
        let second = SecondArgs::try_parse_from(&self.second)
            .map_err(|error| Failure::usage(format!("after `--`: {error}")))?;
        if self.other.is_none() && self.second.is_empty() {
            return Err(Failure::usage(
                "name a second file, or the second side's flags after `--`",
            ));
        }
        let tools = Tools::new(global)?;
        let old = self.lowering.request(tools.read(&self.file, self.lowering.llvm())?);
        let mut new = second.lowering.over(&old);
        if let Some(path) = &self.other {
            new.ir = tools.read(path, new.llvm)?;
        }
        let inspect = |path, module: LowerRequest| -> Result<Side<'_>> {
            let sass = !self.no_sass;
            tools.install(&module, sass)?;
            let request = InspectRequest { module, sass, ..InspectRequest::default() };
            Ok(Side { path, inspection: tools.lowerer.inspect(&request)?, module: request.module })
        };
        let old = inspect(&self.file, old)?;
        let new = inspect(self.other.as_ref().unwrap_or(&self.file), new)?;
        let comparison = compare(&old.inspection, &new.inspection);
        let mut report = json!(comparison);
        report["sides"] = json!([old.json(), new.json()]);
        global.print(&report, || {
            let (old, new) = (old.description(), new.description());
            format!("--- {old}\n+++ {new}\n{}{}\n", comparison.diff(), comparison.summary())
        })?;
        if !global.json {
            for Side { path, module, inspection } in [old, new] {
                for diagnostic in &inspection.diagnostics {
                    eprint!("{}", tool_diagnostic(diagnostic, path, &module.ir));
                }
            }
        }
        Ok(Outcome::fine_if(match self.by {
            By::Ptx => comparison.same_ptx == Some(true),
            By::Sass => comparison.same_sass == Some(true),
        }))
    }
}
