//! `survey`

mod output;
mod ptxas;
mod subject;

use crate::{args::Global, output::Outcome};
use clap::builder::PossibleValuesParser;
use output::{Bar, difference_lines};
use ptx_explorer_jobs::{
    failure::{Failure, Result},
    releases,
};
use ptx_explorer_measured::{Release, ReleaseId, Stage, grammar::GrammarStage};
use ptx_explorer_survey::{self as survey, Audit, Difference};
use serde_json::json;
use std::path::PathBuf;
use subject::Subject;

#[derive(clap::Args)]
#[command(
    after_help = "Without --check or --audit, measures the stages that the release's folder lacks."
)]
pub struct Survey {
    /// The release, such as 22, or the name of your own
    #[arg(long, value_name = "N", required_unless_present = "ptxas")]
    llvm: Option<ReleaseId>,
    /// Measure the grammar of PTX from ptxas, and no LLVM
    #[arg(long, conflicts_with_all = ["llvm", "quick", "out", "audit"])]
    ptxas: bool,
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
    redo: Option<String>,
    /// Measure again, write nothing, and fail on any difference from the registry in use
    #[arg(long, group = "mode")]
    check: bool,
    /// With --check, measure only this many intrinsics, or instructions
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

fn stage_parser() -> PossibleValuesParser {
    let of_ptxas =
        GrammarStage::ALL.map(GrammarStage::name).into_iter().filter(|&name| name != "targets");
    PossibleValuesParser::new(Stage::ALL.map(Stage::name).into_iter().chain(of_ptxas))
}

impl Survey {
    fn subject(&self, global: Global, id: ReleaseId) -> Result<Subject> {
        let store = global.store()?;
        let subject = match id.shipped() {
            Some(_) if self.out.is_some() => {
                return Err(Failure::usage("--out is for an LLVM of your own"));
            }
            Some(llvm) => {
                // The shipped registry is then held against the own LLVM that lowers in its place.
                let entry = releases::entry(Some(id)).ok().filter(|_| self.is_comparison());
                match entry.and_then(|entry| entry.stand_in(&store)) {
                    Some(own) => Subject::own(&store, own)?,
                    None => Subject::shipped(&store, llvm, &self.data)?,
                }
            }
            None => {
                let own = releases::entry(Some(id))?.own();
                Subject::own(&store, own.ok_or_else(|| Failure::machine("it is not your own"))?)?
            }
        };
        if self.quick { Ok(subject) } else { subject.with_ptxas(&store) }
    }

    fn stage_to_redo<S: Copy>(&self, all: &[S], name: fn(S) -> &'static str) -> Result<Option<S>> {
        let named = |wanted: &String| {
            let stage = all.iter().copied().find(|&stage| name(stage) == wanted);
            stage.ok_or_else(|| Failure::usage(format!("this survey has no stage `{wanted}`")))
        };
        self.redo.as_ref().map(named).transpose()
    }

    fn is_comparison(&self) -> bool {
        self.check || self.audit.is_some()
    }

    /// Away from a checkout, that is the registry inside the binary.
    fn recorded(&self, subject: &Subject, llvm: ReleaseId) -> Result<Release> {
        match subject.own.is_none() && subject.folder.exists() {
            true => Ok(survey::read_release(&subject.folder)?),
            false => releases::release(Some(llvm)).cloned(),
        }
    }

    fn check(&self, global: Global, mut subject: Subject, llvm: ReleaseId) -> Result<Outcome> {
        let (recorded, mut stages) = (self.recorded(&subject, llvm)?, subject.stages(self.quick));
        stages.retain(|&stage| {
            recorded.has(stage) && (stage != Stage::Signatures || subject.tools.tablegen.is_some())
        });
        if subject.tools.shipped.is_empty() {
            subject.tools.shipped = releases::shipped_releases()?;
        }
        let (surveyed, version) = (recorded.version.clone(), &subject.tools.version);
        let sample = recorded.nvvm().len().min(self.sample.unwrap_or(usize::MAX));
        let differences = {
            let bar = Bar::new(format!("LLVM {}", subject.tools.id));
            survey::check(
                &subject.tools,
                recorded,
                &stages,
                (sample, self.seed),
                &|stage, done, total| bar.show(stage.name(), done, total),
            )?
        };
        let lowered = if stages.contains(&Stage::Lowering) { sample } else { 0 };
        let report = json!({
            "llvm": version, "surveyed": surveyed, "stages": stages, "measured": lowered,
            "differences": differences,
        });
        global.print(&report, || {
            let lines: String = differences
                .iter()
                .map(|Difference { stage, recorded, measured }| {
                    difference_lines(&stage.file_name(), recorded, measured)
                })
                .collect();
            let verdict = if differences.is_empty() { "the same as" } else { "different from" };
            let stages = stages.iter().map(|stage| stage.name()).collect::<Vec<_>>().join(", ");
            format!(
                "{lines}LLVM {version} is {verdict} the registry of {surveyed}.\n\
                 Measured again: {stages}; {lowered} intrinsics were lowered.\n"
            )
        })?;
        Ok(Outcome::fine_if(differences.is_empty()))
    }

    fn audit(
        &self,
        global: Global,
        subject: &Subject,
        llvm: ReleaseId,
        picks: usize,
    ) -> Result<Outcome> {
        let recorded = self.recorded(subject, llvm)?;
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
        let stages = {
            let (bar, redo) = (
                Bar::new(format!("LLVM {}", tools.id)),
                self.stage_to_redo(&Stage::ALL, Stage::name)?,
            );
            survey::survey(
                tools,
                folder,
                &subject.stages(self.quick),
                redo,
                &|stage, done, total| bar.show(stage.name(), done, total),
            )?
        };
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
        let Some(llvm) = self.llvm else {
            let redo = self.stage_to_redo(&GrammarStage::ALL, GrammarStage::name)?;
            let folder = self.data.join("ptx");
            return match self.check {
                true => ptxas::check(global, &folder, self.sample.map(|size| (size, self.seed))),
                false => ptxas::measure(global, &folder, redo),
            };
        };
        let subject = self.subject(global, llvm)?;
        match self.audit {
            Some(picks) => self.audit(global, &subject, llvm, picks),
            None if self.check => self.check(global, subject, llvm),
            None => self.measure(global, &subject),
        }
    }
}
