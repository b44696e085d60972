//! `compare`

use super::{
    Global, Outcome,
    module::{LoweringArgs, Reader, for_people},
};
use clap::Parser;
use ptx_explorer_jobs::failure::{Failure, Kind, Result};
use ptx_explorer_lowering::{InspectRequest, Inspection, LowerRequest, compare};
use serde_json::json;
use std::path::PathBuf;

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
struct Second {
    #[command(flatten)]
    lowering: LoweringArgs,
}

fn describe(path: &std::path::Path, module: &LowerRequest, side: &Inspection) -> String {
    let short = if module.short_ptr { " --short-ptr" } else { "" };
    let ptx = side.ptx_version.map(|version| format!(", PTX {version}")).unwrap_or_default();
    format!(
        "{}: LLVM {}, {}{ptx}{short}{}",
        path.display(),
        side.version,
        side.sm,
        module.options.flags()
    )
}

impl Compare {
    pub fn run(self, global: Global) -> Result<Outcome> {
        let second = Second::try_parse_from(&self.second)
            .map_err(|error| Failure::new(Kind::Usage, format!("after `--`: {error}")))?;
        if self.other.is_none() && self.second.is_empty() {
            return Err(Failure::new(
                Kind::Usage,
                "name a second file, or the second side's flags after `--`",
            ));
        }
        let reader = Reader::new(global)?;
        let old = self
            .lowering
            .request(reader.read(&self.file, self.lowering.judged.target.release.llvm)?);
        let mut new = second.lowering.over(&old);
        new.ir =
            self.other.as_ref().map_or(Ok(new.ir.clone()), |path| reader.read(path, new.llvm))?;
        let inspect = |module: &LowerRequest| {
            reader.install(module, !self.no_sass)?;
            reader.lowerer.inspect(&InspectRequest {
                module: module.clone(),
                sass: !self.no_sass,
                ..InspectRequest::default()
            })
        };
        let sides = [
            (&self.file, &old, inspect(&old)?),
            (self.other.as_ref().unwrap_or(&self.file), &new, inspect(&new)?),
        ];
        let comparison = compare(&sides[0].2, &sides[1].2);
        let mut report = json!(comparison);
        report["sides"] = sides.iter().map(|(path, module, side)| {
            json!({ "description": describe(path, module, side), "resources": side.resources, "diagnostics": side.diagnostics })
        }).collect();
        global.output().print(&report, || {
            let [old, new] =
                sides.each_ref().map(|(path, module, side)| describe(path, module, side));
            format!("--- {old}\n+++ {new}\n{}{}\n", comparison.diff(), comparison.summary())
        })?;
        for (path, module, side) in sides.iter().filter(|_| !global.json) {
            side.diagnostics
                .iter()
                .for_each(|diagnostic| eprint!("{}", for_people(diagnostic, path, &module.ir)));
        }
        Ok(Outcome::fine_if(match self.by {
            By::Ptx => comparison.same_ptx == Some(true),
            By::Sass => comparison.same_sass == Some(true),
        }))
    }
}
