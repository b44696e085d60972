//! `run`

mod gpu;
mod progress;
mod save;
mod text;

use super::launch::{only_kernel, sm_of};
use crate::{
    args::{CudaArgs, Format, Global, LevelArgs, TargetArgs},
    input::OddBytes,
    launch_file::LaunchFile,
    module::Module,
    output::Outcome,
    tools::Tools,
};
use gpu::GpuArgs;
use ptx_explorer_check::render;
use ptx_explorer_jobs::failure::{Failure, Result};
use ptx_explorer_launch::{self as launch, Launch, RanOn, RunResult};
use ptx_explorer_sim::{Host, Job, Options, limits};
use ptx_explorer_source::Code;
use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
    thread::available_parallelism,
};
use text::for_people;

#[derive(clap::Args)]
pub struct Run {
    /// LLVM IR, PTX or CUDA C++, told by its content, or a folder of Triton's cache; `-` is standard input
    file: PathBuf,
    /// The grid, the buffers and the arguments, as JSON
    #[arg(long, value_name = "LAUNCH.json")]
    launch: PathBuf,
    #[arg(long, value_enum, default_value = "sim")]
    on: On,
    #[arg(long, value_enum, default_value = "text", conflicts_with = "json")]
    format: Format,
    #[command(flatten)]
    save: save::SaveArgs,
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    cuda: CudaArgs,
    #[command(flatten)]
    sim: SimArgs,
    #[command(flatten)]
    gpu: GpuArgs,
    #[command(flatten)]
    levels: LevelArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Simulator")]
struct SimArgs {
    /// 0 runs threads in order; any other number is a random schedule, the same each time
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Try so many seeds, from --seed on, until one does not complete
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    schedules: u64,
    /// End with `limit` after so many steps of all warps together
    #[arg(long, value_name = "N", default_value_t = limits::STEPS)]
    max_steps: u64,
    /// End with `limit` beyond so much memory
    #[arg(long, value_name = "MIB", default_value_t = limits::MEMORY_BYTES >> 20)]
    max_memory: u64,
    /// Count bank conflicts and sectors of global memory, for each line
    #[arg(long)]
    counts: bool,
    /// Use no more than so many cores, which changes no result [default: all]
    #[arg(long, value_name = "N")]
    cores: Option<NonZeroUsize>,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum On {
    /// The simulator, which needs neither LLVM nor a GPU
    Sim,
    /// This machine's GPU
    Gpu,
}

impl On {
    /// For CUDA C++ that does not compile.
    fn refusal(self) -> RunResult {
        let on = match self {
            Self::Sim => RanOn::Sim,
            Self::Gpu => RanOn::Gpu,
        };
        RunResult::refused(on, launch::Outcome::Fault, Vec::new())
    }
}

impl SimArgs {
    fn options(&self) -> Options {
        let Self { seed, max_steps, max_memory, .. } = *self;
        Options { seed, max_steps, max_memory: max_memory.saturating_mul(1 << 20) }
    }
}

impl Run {
    pub fn run(mut self, global: Global) -> Result<Outcome> {
        if self.file == self.launch && self.file == Path::new("-") {
            return Err(Failure::usage("only one of the two files can be `-`"));
        }
        let levels = self.levels.levels()?;
        let LaunchFile { launch, files, .. } = LaunchFile::read(&self.launch)?;
        if self.file.is_dir() {
            self.file = only_kernel(&self.file, launch.kernel.as_deref())?;
        }
        let reading = self.target.reading(&self.cuda);
        let tools = Tools::new(global)?;
        let mut module = tools.open(&self.file, &reading, OddBytes::Escape)?.under(&levels);
        module.text = tools.with_libdevice(module.text, self.target.llvm);
        self.target.sm = self.target.sm.or_else(|| sm_of(&self.file, &module.text));
        self.save.prepare(&launch, files.iter().chain([&self.file, &self.launch]))?;
        let mut result = match self.on {
            on if module.compile_error().is_some() => on.refusal(),
            On::Sim => self.simulate(&module.text, &launch)?,
            On::Gpu => return self.on_gpu(global, &module, &launch),
        };
        let denies = levels.apply(&mut result.diagnostics);
        result.diagnostics.splice(..0, module.findings().filter(|_| global.json));
        let saved = self.save.write(&launch, &result);
        global.print(&result, || self.report(String::new(), &result, &launch, &module))?;
        saved?;
        Ok(Outcome::fine_if(result.outcome == launch::Outcome::Completed && !denies))
    }

    /// `heading` is for people alone.
    fn report(
        &self,
        heading: String,
        result: &RunResult,
        launch: &Launch,
        module: &Module,
    ) -> String {
        let path = self.file.display().to_string();
        let counted = result.counts.iter().filter_map(|one| one.source.as_ref());
        let mut listings = module.compiler_listings();
        let heading = String::from_iter(listings.iter().map(render::for_people)) + &heading;
        listings.push(module.with_sources(result.listing(&path, &module.text), counted));
        let of_run = &listings[listings.len() - 1];
        self.format
            .render(&listings, Code::OF_RUN, || heading + &for_people(result, launch, of_run))
    }

    fn on_gpu(&self, global: Global, module: &Module, launch: &Launch) -> Result<Outcome> {
        let mut result = self.gpu.run(global, &self.target, module, launch, self.sim.options())?;
        let denies = self.levels.levels()?.apply(&mut result.run.diagnostics);
        result.run.diagnostics.splice(..0, module.findings().filter(|_| global.json));
        let saved = self.save.write(launch, &result.run);
        global.print(&result, || {
            self.report(self.gpu.heading(&result), &result.run, launch, module)
        })?;
        saved?;
        let agrees =
            !self.gpu.compare || result.comparison.is_some_and(|one| one.agrees == Some(true));
        Ok(Outcome::fine_if(result.run.outcome == launch::Outcome::Completed && agrees && !denies))
    }

    fn simulate(&self, ir: &str, launch: &Launch) -> Result<RunResult> {
        let (release, target) = self.target.of_module(ir)?;
        let job = Job { ir, launch, release, target, options: self.sim.options() };
        let bar = progress::Bar::new();
        let host = Host {
            spare_cores: self
                .sim
                .cores
                .or_else(|| available_parallelism().ok())
                .map_or(0, |all| all.get() - 1),
            progress: Some(&|progress| bar.show(progress)),
            counts: self.sim.counts,
        };
        Ok(job.run_schedules(self.sim.schedules, host).0)
    }
}
