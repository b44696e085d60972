//! `survey`

mod subject;

use crate::{args::Global, output::Outcome};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use ptx_explorer_jobs::{
    failure::{Failure, Result},
    releases,
};
use ptx_explorer_measured::{Release, ReleaseId, Stage};
use ptx_explorer_survey::{self as survey, Audit, Difference, Progress};
use serde_json::json;
use std::path::PathBuf;
use subject::Subject;

#[derive(clap::Args)]
#[command(
    after_help = "Without --check or --audit, measures the stages that the release's folder lacks."
)]
pub struct Survey {
    /// The release, such as 22, or the name of your own
    #[arg(long, value_name = "N")]
    llvm: ReleaseId,
    /// Holds a folder for each shipped release
    #[arg(long, value_name = "DIR", default_value = "registry/data")]
    data: PathBuf,
    /// Targets and signatures alone
    #[arg(long, conflicts_with = "audit")]
    quick: bool,
    /// For your own LLVM, where to write its registry as one file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["check", "audit"])]
    out: Option<PathBuf>,
    /// Discard this stage first, and those that build on it
    #[arg(long, value_name = "STAGE", group = "mode", value_parser = stage_parser())]
    redo: Option<Stage>,
    /// Measure again, write nothing, and fail on any difference from the registry in use
    #[arg(long, group = "mode")]
    check: bool,
    /// With --check, lower only this many intrinsics
    #[arg(long, value_name = "COUNT", requires = "check")]
    sample: Option<usize>,
    /// Put this many random picks to a fresh LLVM and to ptxas, and each overlay's remedy to the
    /// optimizer, and fail on any disagreement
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

/// A bar on a terminal, and plain lines elsewhere.
fn with_progress<T>(llvm: ReleaseId, work: impl FnOnce(Progress<'_>) -> T) -> T {
    let style = ProgressStyle::with_template("{msg:32} [{bar:30}] {pos}/{len} {elapsed}");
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
    fn subject(&self, global: Global) -> Result<Subject> {
        let store = global.store()?;
        let subject = match self.llvm.shipped() {
            Some(_) if self.out.is_some() => {
                return Err(Failure::usage("--out is for an LLVM of your own"));
            }
            Some(llvm) => {
                // The shipped registry is then held against the own LLVM that lowers in its place.
                let entry = releases::entry(Some(self.llvm)).ok().filter(|_| self.is_comparison());
                match entry.and_then(|entry| entry.stand_in(&store)) {
                    Some(own) => Subject::own(&store, own)?,
                    None => Subject::shipped(&store, llvm, &self.data)?,
                }
            }
            None => {
                let own = releases::entry(Some(self.llvm))?.own();
                Subject::own(&store, own.ok_or_else(|| Failure::machine("it is not your own"))?)?
            }
        };
        if self.quick { Ok(subject) } else { subject.with_ptxas(&store) }
    }

    fn is_comparison(&self) -> bool {
        self.check || self.audit.is_some()
    }

    /// Away from a checkout, that is the registry inside the binary.
    fn recorded(&self, subject: &Subject) -> Result<Release> {
        match subject.own.is_none() && subject.folder.exists() {
            true => Ok(survey::read_release(&subject.folder)?),
            false => releases::release(Some(self.llvm)).cloned(),
        }
    }

    fn check(&self, global: Global, mut subject: Subject) -> Result<Outcome> {
        let (recorded, mut stages) = (self.recorded(&subject)?, subject.stages(self.quick));
        stages.retain(|&stage| {
            recorded.has(stage) && (stage != Stage::Signatures || subject.tools.tablegen.is_some())
        });
        if subject.tools.shipped.is_empty() {
            subject.tools.shipped = releases::shipped_releases()?;
        }
        let (surveyed, version) = (recorded.version.clone(), &subject.tools.version);
        let sample = recorded.nvvm().len().min(self.sample.unwrap_or(usize::MAX));
        let differences = with_progress(self.llvm, |progress| {
            survey::check(&subject.tools, recorded, &stages, (sample, self.seed), progress)
        })?;
        let lowered = if stages.contains(&Stage::Lowering) { sample } else { 0 };
        let report = json!({
            "llvm": version, "surveyed": surveyed, "stages": stages, "measured": lowered,
            "differences": differences,
        });
        global.print(&report, || {
            let lines: String = differences.iter().map(difference_lines).collect();
            let verdict = if differences.is_empty() { "the same as" } else { "different from" };
            let stages = stages.iter().map(|stage| stage.name()).collect::<Vec<_>>().join(", ");
            format!(
                "{lines}LLVM {version} is {verdict} the registry of {surveyed}.\n\
                 Measured again: {stages}; {lowered} intrinsics were lowered.\n"
            )
        })?;
        Ok(Outcome::fine_if(differences.is_empty()))
    }

    fn audit(&self, global: Global, subject: &Subject, picks: usize) -> Result<Outcome> {
        let recorded = self.recorded(subject)?;
        let audit = survey::audit(&subject.tools, &recorded, picks, self.seed)?;
        global.print(&audit, || {
            let lines: String = audit.disagreements.iter().map(|line| format!("{line}\n")).collect();
            let (version, wrong) = (&subject.tools.version, audit.disagreements.len());
            let Audit { lowered, assembled, remedies, .. } = audit;
            format!("{lines}LLVM {version}: {picks} picks, {lowered} lowered, {assembled} given to ptxas, \
                 {remedies} remedies, {wrong} disagreements.\n")
        })?;
        Ok(Outcome::fine_if(audit.disagreements.is_empty()))
    }

    fn measure(self, global: Global, subject: &Subject) -> Result<Outcome> {
        let Subject { tools, folder, own } = subject;
        if tools.tablegen.is_none() {
            let id = tools.id;
            return Err(Failure::machine(format!(
                "LLVM {id} has no `.td` files to take signatures from. Name them with `toolchain add \
                 PATH --include DIR`, or compare it with a shipped registry by `survey --llvm {id} --check`"
            )));
        }
        let stages = with_progress(self.llvm, |progress| {
            survey::survey(tools, folder, &subject.stages(self.quick), self.redo, progress)
        })?;
        let file =
            own.map(|own| own.export(&survey::read_release(folder)?, self.out)).transpose()?;
        global.print(&json!({ "measured": stages, "file": file }), || {
            let done = match stages[..] {
                [] => format!("{} is complete; --redo measures a stage again.\n", folder.display()),
                _ => format!("Measured LLVM {} into {}.\n", tools.version, folder.display()),
            };
            let file = file.iter().map(|file| {
                format!("Its registry file, to drop onto the page, is {}.\n", file.display())
            });
            done + &file.collect::<String>()
        })?;
        Ok(Outcome::Fine)
    }

    pub fn run(self, global: Global) -> Result<Outcome> {
        let subject = self.subject(global)?;
        match self.audit {
            Some(picks) => self.audit(global, &subject, picks),
            None if self.check => self.check(global, subject),
            None => self.measure(global, &subject),
        }
    }
}
