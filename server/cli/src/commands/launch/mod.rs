//! `launch`

mod cache;
mod given;

pub use cache::{only_kernel, sm_of};

use crate::{
    args::{CudaArgs, Global, TargetArgs},
    output::{Outcome, table},
    tools::Tools,
};
use cache::Located;
use given::GivenArgs;
use ptx_explorer_jobs::failure::{Failure, Result};
use ptx_explorer_lab::trial::Trials;
use ptx_explorer_launch::{
    self as launch,
    fit::{Plan, kernels},
};
use std::{
    fs,
    path::{Path, PathBuf},
};

#[derive(clap::Args)]
pub struct Launch {
    /// LLVM IR, PTX or CUDA C++, or a kernel's file or folder in Triton's cache; `-` is standard input
    file: PathBuf,
    /// Its symbol or its name, if the module has several
    #[arg(long, value_name = "NAME")]
    kernel: Option<String>,
    /// Write the launch there, with the names of files relative to it
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Only read the kernel, and do not try the guesses on the simulator
    #[arg(long)]
    no_trial: bool,
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    cuda: CudaArgs,
    #[command(flatten)]
    given: GivenArgs,
}

fn guesses(launch: &launch::Launch) -> String {
    let rows = launch.guesses.iter().map(|(path, why)| [path.clone(), why.clone()]);
    match launch.guesses.is_empty() {
        true => String::new(),
        false => format!("These are guesses:\n{}", table(rows, "  ")),
    }
}

impl Launch {
    pub fn run(mut self, global: Global) -> Result<Outcome> {
        let Located { module: path, mut hints } =
            cache::locate(&self.file, self.kernel.as_deref())?;
        let tools = Tools::new(global)?;
        let mut module = tools.module(&path, &self.target.reading(&self.cuda))?;
        module.text = tools.with_libdevice(module.text, self.target.llvm);
        let texts = module.cuda.iter().flat_map(|compiled| compiled.texts());
        hints.sources.extend(texts.map(|(_, text)| text.to_owned()));
        let text = &module.text;
        self.target.sm = self.target.sm.or_else(|| sm_of(&path, text));
        let (release, target) = self.target.of_module(text)?;
        let all = kernels(text, None, &hints);
        if all.len() > 1 && self.kernel.is_none() {
            let names: Vec<_> = all.iter().take(12).map(|kernel| &*kernel.name).collect();
            let more = if all.len() > names.len() { ", …" } else { "" };
            let message = format!("choose a kernel with --kernel: {}{more}", names.join(", "));
            return Err(Failure::usage(message).in_file(&path));
        }
        let mut plan = Plan::new(text, self.kernel.as_deref(), &hints)
            .map_err(|error| Failure::input(error).in_file(&path))?;
        self.given.apply(&mut plan)?;
        plan.check(text).map_err(|error| Failure::input(error).in_file(&path))?;

        let (mut launch, mut said) = match self.no_trial {
            true => (plan.launch(), String::new()),
            false => {
                let fitted = Trials { module: text, release, target }.refine(plan);
                (fitted.launch, fitted.verdict + "\n")
            }
        };
        let folder = self.output.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        said.insert_str(0, &(given::name_files(&mut launch, folder)? + &guesses(&launch)));
        if path != self.file {
            said += &format!("The kernel to run is {}.\n", path.display());
        }
        match &self.output {
            Some(file) => {
                fs::write(file, launch.text()).map_err(|cause| Failure::file(file, cause))?
            }
            None => global.print(&launch, || launch.text())?,
        }
        eprint!("{said}");
        Ok(Outcome::Fine)
    }
}
