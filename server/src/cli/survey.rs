//! `survey`

use super::{Global, Outcome};
use crate::{
    failure::{Failure, Kind, Result},
    jobs::own_program,
};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use ptx_explorer_install::{Store, Tool, install_with_bar};
use ptx_explorer_registry::Stage;
use ptx_explorer_survey::{self as survey, Difference, Progress, Tools};
use serde_json::json;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(
    after_help = "Without --check or --audit, measures the stages that the release's folder lacks."
)]
pub struct Survey {
    /// The release, such as 22
    #[arg(long, value_name = "N")]
    llvm: u32,
    /// Holds a folder for each release
    #[arg(long, value_name = "DIR", default_value = "registry/data")]
    data: PathBuf,
    /// Discard this stage and the later ones first
    #[arg(long, value_name = "STAGE", group = "mode", value_parser = stage_parser())]
    redo: Option<Stage>,
    /// Measure again, write nothing, and fail on any difference
    #[arg(long, group = "mode")]
    check: bool,
    /// With --check, only this many intrinsics
    #[arg(long, value_name = "COUNT", requires = "check")]
    sample: Option<usize>,
    /// Put this many random picks to a fresh LLVM and to ptxas, and fail on any disagreement
    #[arg(long, value_name = "COUNT", group = "mode")]
    audit: Option<usize>,
    /// For the sample and the picks
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn stage_parser() -> impl TypedValueParser<Value = Stage> {
    let named = |name: String| {
        Stage::ALL.into_iter().find(|stage| stage.name() == name).ok_or("no such stage")
    };
    PossibleValuesParser::new(Stage::ALL.map(Stage::name)).try_map(named)
}

fn tools(store: &Store, llvm: u32) -> Result<Tools> {
    let tool: Tool = llvm.to_string().parse().map_err(|error| Failure::new(Kind::Usage, error))?;
    install_with_bar(store, Tool::LlvmDev(llvm))?;
    install_with_bar(store, Tool::Ptxas)?;
    let (Some(libllvm), Some((tblgen, include)), Some(ptxas)) =
        (store.libllvm(llvm), store.tblgen(llvm), store.ptxas())
    else {
        return Err(Failure::file(
            store.home(),
            "a toolchain is incomplete; delete it and try again",
        ));
    };
    Ok(Tools {
        version: tool.version().into(),
        libllvm,
        tblgen,
        include,
        ptxas,
        worker_program: own_program()?,
    })
}

/// A bar on a terminal, and plain lines elsewhere.
fn with_progress<T>(llvm: u32, work: impl FnOnce(Progress<'_>) -> T) -> T {
    let style = ProgressStyle::with_template("{msg:22} [{bar:30}] {pos}/{len} {elapsed}");
    let bar =
        ProgressBar::new(0).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let result = work(&|stage, done, total| {
        let message = format!("LLVM {llvm}: {}", stage.name());
        if bar.is_hidden() {
            let count = if done == 0 { String::new() } else { format!(" {done}/{total}") };
            eprintln!("{message}{count} ({} s)", bar.elapsed().as_secs());
        }
        bar.set_length(total as u64);
        bar.set_position(done as u64);
        bar.set_message(message);
    });
    bar.finish_and_clear();
    result
}

fn difference_lines(Difference { stage, recorded, measured }: &Difference) -> String {
    let marked = |mark: char, lines: &[String]| {
        lines.iter().map(|line| format!("{mark}{line}\n")).collect::<String>()
    };
    format!("{}:\n{}{}", stage.file_name(), marked('-', recorded), marked('+', measured))
}

impl Survey {
    fn check(&self, global: Global, tools: &Tools, folder: &Path) -> Result<Outcome> {
        let recorded = survey::read_release(folder)?;
        let sample = recorded.intrinsics.len().min(self.sample.unwrap_or(usize::MAX));
        let differences = with_progress(self.llvm, |progress| {
            survey::check(tools, recorded, sample, self.seed, progress)
        })?;
        global.output().print(
            &json!({ "measured": sample, "differences": differences }),
            || {
                let lines: String = differences.iter().map(difference_lines).collect();
                let verdict = if differences.is_empty() { "the same as" } else { "different from" };
                format!(
                    "{lines}LLVM {}: {sample} intrinsics measured again, {verdict} the registry.\n",
                    tools.version
                )
            },
        )?;
        Ok(Outcome::fine_if(differences.is_empty()))
    }

    pub fn run(self, global: Global) -> Result<Outcome> {
        let (tools, folder) =
            (tools(&global.store()?, self.llvm)?, self.data.join(self.llvm.to_string()));
        if self.check {
            return self.check(global, &tools, &folder);
        }
        if let Some(picks) = self.audit {
            let audit = survey::audit(&tools, &survey::read_release(&folder)?, picks, self.seed)?;
            global.output().print(&audit, || {
                let lines: String = audit.disagreements.iter().map(|line| format!("{line}\n")).collect();
                let (version, wrong) = (&tools.version, audit.disagreements.len());
                format!("{lines}LLVM {version}: {picks} picks, {} lowered, {} given to ptxas, {wrong} disagreements.\n", audit.lowered, audit.assembled)
            })?;
            return Ok(Outcome::fine_if(audit.disagreements.is_empty()));
        }
        let stages = with_progress(self.llvm, |progress| {
            survey::survey(&tools, &folder, self.redo, progress)
        })?;
        global.output().print(&json!({ "measured": stages }), || match stages[..] {
            [] => format!("{} is complete; --redo measures a stage again.\n", folder.display()),
            _ => format!("Measured LLVM {} into {}.\n", tools.version, folder.display()),
        })?;
        Ok(Outcome::Fine)
    }
}
