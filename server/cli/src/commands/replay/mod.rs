//! `replay`: holds a GPU against the recordings and the lessons.

mod pack;

use crate::{
    args::{Global, KernelTime},
    output::Outcome,
};
use pack::{Case, Pack};
use ptx_explorer_jobs::{
    failure::{Failure, Kind, Result},
    gpu::{self, Options, Preparation},
};
use ptx_explorer_launch::{self as launch, RunResult, gpu::first_difference};
use ptx_explorer_protocol::gpu::Gpus;
use ptx_explorer_toolchain::gpu::GpuProcess;
use serde::Serialize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Replay {
    /// The cases and their PTX, such as the replay.json.gz of a release archive
    file: PathBuf,
    /// Write FILE, from this folder of recordings and the lessons. Needs LLVM, and no GPU
    #[arg(long, value_name = "DIR", conflicts_with_all = ["device", "only"])]
    pack: Option<PathBuf>,
    /// Only the cases whose names start so
    #[arg(long, value_name = "PREFIX")]
    only: Option<String>,
    /// From 0 [default: the first that can run each case]
    #[arg(long, value_name = "N")]
    device: Option<usize>,
    #[command(flatten)]
    time: KernelTime,
}

#[derive(Serialize)]
struct Remark {
    name: String,
    why: String,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    gpus: Gpus,
    passed: usize,
    failed: Vec<Remark>,
    /// Those that this GPU or its driver cannot take.
    skipped: Vec<Remark>,
}

fn how_it_ended(run: &RunResult) -> String {
    let why = run.diagnostics.first().map_or("", |finding| &finding.message);
    format!("{}: {why}", run.outcome.name())
}

impl Replay {
    /// What is wrong, if anything.
    fn fault_in(
        &self,
        gpus: &Gpus,
        process: &mut GpuProcess,
        ptx: &str,
        case: &Case,
    ) -> Result<Option<String>> {
        let options = Options { device: self.device, repeats: Some(1) };
        let run = match gpu::prepare_ptx(gpus, ptx.into(), &case.launch, options)? {
            Preparation::Refused(run) => run,
            Preparation::Ready(prepared) => match prepared.launch(process, self.time.get()) {
                Ok(result) => result.run,
                Err(failure) => return Ok(Some(failure.message)),
            },
        };
        Ok(match run.outcome {
            launch::Outcome::Completed => {
                first_difference(&case.launch, &run.buffers, &case.buffers)
                    .map(|difference| difference.sentence(&case.expected_by))
            }
            _ => Some(how_it_ended(&run)),
        })
    }

    pub fn run(self, global: Global) -> Result<Outcome> {
        if let Some(folder) = &self.pack {
            let pack = Pack::make(folder, &global.store()?)?;
            pack.write(&self.file)?;
            let (cases, modules) = (pack.cases.len(), pack.modules.len());
            global.print(&serde_json::json!({ "cases": cases, "modules": modules }), || {
                format!("Wrote {cases} cases and {modules} modules to {}.\n", self.file.display())
            })?;
            return Ok(Outcome::Fine);
        }
        let mut pack = Pack::read(&self.file)?;
        pack.cases
            .retain(|case| self.only.as_ref().is_none_or(|start| case.name.starts_with(start)));
        // One process serves until it has trouble, and keeps the module that it compiled last.
        pack.cases.sort_by_key(|case| case.module);
        let (gpus, mut process) = (gpu::describe()?, gpu::process()?);
        let mut report = Report { gpus, passed: 0, failed: Vec::new(), skipped: Vec::new() };
        let bar = indicatif::ProgressBar::new(pack.cases.len() as u64);
        for case in bar.wrap_iter(pack.cases.iter()) {
            let ptx = pack.modules.get(case.module).map_or("", String::as_str);
            let remark = |why| Remark { name: case.name.clone(), why };
            match self.fault_in(&report.gpus, &mut process, ptx, case) {
                Ok(None) => report.passed += 1,
                Ok(Some(why)) => report.failed.push(remark(why)),
                Err(Failure { kind: Kind::NoGpu, message }) => report.skipped.push(remark(message)),
                Err(failure) => return Err(failure),
            }
        }
        bar.finish_and_clear();
        if report.passed + report.failed.len() == 0 {
            let why = report.skipped.first().map_or("there is no such case", |first| &first.why);
            return Err(Failure::new(Kind::NoGpu, format!("nothing was replayed: {why}")));
        }
        global.print(&report, || {
            let Report { gpus, passed, failed, skipped } = &report;
            let lines = |word: &str, remarks: &[Remark]| -> String {
                remarks
                    .iter()
                    .map(|Remark { name, why }| format!("{word} {name}: {why}\n"))
                    .collect()
            };
            let names: Vec<_> = gpus.devices.iter().map(|device| device.name.as_str()).collect();
            format!(
                "{}{}{passed} passed, {} failed, {} skipped on {}, driver {}\n",
                lines("skipped", skipped),
                lines("FAILED", failed),
                failed.len(),
                skipped.len(),
                names.join(", "),
                gpus.driver
            )
        })?;
        Ok(Outcome::fine_if(report.failed.is_empty()))
    }
}
