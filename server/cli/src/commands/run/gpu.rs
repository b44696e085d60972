//! `run --on gpu`

use crate::{
    args::{Global, KernelTime, TargetArgs},
    module::Module,
    tools::Tools,
};
use ptx_explorer_jobs::{
    failure::{Failure, Result},
    gpu::{self, Guard, Options, Preparation},
};
use ptx_explorer_launch::Launch;
use ptx_explorer_lowering::LowerRequest;
use ptx_explorer_protocol::gpu::{GpuReport, GpuRequest, GpuResult};
use ptx_explorer_ptx::is_ptx;

#[derive(clap::Args)]
#[command(next_help_heading = "With --on gpu")]
pub struct GpuArgs {
    /// From 0 [default: the first that can run the target]
    #[arg(long, value_name = "N")]
    device: Option<usize>,
    /// How often to launch, for the median time [default: 5]
    #[arg(long, value_name = "N")]
    repeats: Option<u32>,
    #[command(flatten)]
    time: KernelTime,
    /// Show the first byte in which the simulator differs, and exit with 1 unless they agree
    #[arg(long)]
    pub compare: bool,
    /// Launch a kernel that the simulator proves to hang. It holds the GPU until its time is up
    #[arg(long)]
    launch_even_if_it_hangs: bool,
}

impl GpuArgs {
    pub fn run(
        &self,
        global: Global,
        target: &TargetArgs,
        module: &Module,
        launch: &Launch,
        simulation: ptx_explorer_sim::Options,
    ) -> Result<GpuResult> {
        let Self { device, repeats, .. } = *self;
        let (llvm, sm, ptx) = (target.llvm, target.sm, target.ptx);
        let (is_ptx, is_compiled) = (is_ptx(&module.text), module.cuda.is_some());
        if is_ptx && !is_compiled && (llvm.is_some() || sm.is_some() || ptx.is_some()) {
            let message =
                "a GPU takes PTX as it is: --llvm, --sm and --ptx are for IR and CUDA C++";
            return Err(Failure::usage(message));
        }
        let gpus = gpu::describe()?;
        let older =
            (is_compiled && ptx.is_none()).then(|| gpu::for_older_driver(&gpus, &module.text));
        let (older, note) = older.transpose()?.flatten().unzip();
        let text = older.as_deref().unwrap_or(&module.text);
        let guard = if self.launch_even_if_it_hangs { Guard::LaunchAnyway } else { Guard::Refuse };
        let preparation = if is_ptx {
            gpu::prepare_simulated_ptx(
                &gpus,
                text,
                launch,
                Options { device, repeats },
                guard,
                simulation,
            )?
        } else {
            let tools = Tools::new(global)?;
            tools.install_llvm(llvm)?;
            let module = LowerRequest { ir: text.into(), llvm, sm, ptx, ..LowerRequest::default() };
            let request =
                GpuRequest { module, launch: launch.clone(), device, repeats, fit_driver: false };
            gpu::prepare(&gpus, &tools.lowerer, &request, guard, simulation)?
        };
        let mut result = match preparation {
            Preparation::Ready(prepared) => {
                prepared.launch(&mut gpu::process()?, self.time.get())?
            }
            Preparation::Refused(result) => return Ok(result.into()),
        };
        result.run.diagnostics.extend(note);
        Ok(result)
    }

    /// What stands before the run's own text.
    pub fn heading(&self, result: &GpuResult) -> String {
        let Some(GpuReport { device, driver, llvm, sm, ptx_version, milliseconds, repeats, log }) =
            &result.gpu
        else {
            return "Nothing was launched on the GPU.\n".into();
        };
        let llvm = llvm.as_ref().map(|llvm| format!("LLVM {llvm}, ")).unwrap_or_default();
        let lines = [
            Some(format!("device: {} ({}), driver {driver}", device.name, device.sm)),
            Some(format!("code:   {llvm}{sm}, PTX {ptx_version}")),
            milliseconds.map(|time| format!("time:   {time} ms, the median of {repeats}")),
            (!log.is_empty()).then(|| format!("log:    {}", log.replace('\n', "\n        "))),
            result.comparison.as_ref().filter(|_| self.compare).map(|one| one.summary.clone()),
        ];
        lines.into_iter().flatten().map(|line| line + "\n").collect::<String>() + "\n"
    }
}
