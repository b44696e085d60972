//! The command line. `docs/commands.md` is its manual.

mod export;
mod list;
mod lower;
mod output;
mod serve;
mod show;
mod survey;
mod toolchain;

use crate::{
    failure::{Kind, Result},
    releases,
};
use clap::{Args, Parser, Subcommand};
use output::Output;
use ptx_explorer_core::target::{PtxChoice, Target};
use ptx_explorer_install::Store;
use ptx_explorer_ptx::Sm;
use ptx_explorer_registry::Release;
use std::process::ExitCode;

/// Every NVVM intrinsic of every LLVM release: its operands, its IR, its PTX, and where it works.
#[derive(Parser)]
#[command(name = "ptx-explorer", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: Global,
}

#[derive(Args, Clone, Copy)]
struct Global {
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
    /// Never download a toolchain (or set PTX_EXPLORER_OFFLINE=1)
    #[arg(long, global = true)]
    offline: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the page, with real lowering
    Serve(serve::Serve),
    /// Search the intrinsics of a release
    List(list::List),
    /// Show one intrinsic: operands, IR, expected PTX and targets
    Show(show::Show),
    /// Lower a module with the real LLVM
    Lower(lower::Lower),
    /// List and install LLVM releases and NVIDIA's tools
    #[command(subcommand)]
    Toolchain(toolchain::Toolchain),
    /// Write the page as a static site
    Export(export::Export),
    /// Measure a release into registry data, or check that data
    Survey(survey::Survey),
}

#[derive(Args)]
struct ReleaseArgs {
    /// The LLVM release, such as 22 [default: the newest]
    #[arg(long, value_name = "N")]
    llvm: Option<u32>,
}

#[derive(Args)]
struct TargetArgs {
    #[command(flatten)]
    release: ReleaseArgs,
    /// Such as sm_90a or 90a [default: sm_90a, or the release's newest]
    #[arg(long)]
    sm: Option<Sm>,
    /// Such as 8.6 or 86; `default` leaves it to LLVM [default: the newest that ptxas knows too]
    #[arg(long)]
    ptx: Option<PtxChoice>,
}

/// How a command that did its work ends.
enum Outcome {
    Fine,
    InputHasFault,
}

impl Outcome {
    fn fine_if(fine: bool) -> Self {
        if fine { Self::Fine } else { Self::InputHasFault }
    }
}

impl Global {
    fn store(self) -> Result<Store> {
        Ok(Store::from_env()?.offline(self.offline))
    }

    fn output(self) -> Output {
        Output { json: self.json }
    }
}

impl TargetArgs {
    fn resolve(&self) -> Result<(&'static Release, Target)> {
        let release = releases::release(self.release.llvm)?;
        Ok((release, Target::resolve(release, self.sm, self.ptx)?))
    }
}

pub fn run() -> ExitCode {
    let Cli { command, global } = Cli::parse();
    let outcome = match command {
        Command::Serve(serve) => serve.run(global),
        Command::List(list) => list.run(global),
        Command::Show(show) => show.run(global),
        Command::Lower(lower) => lower.run(global),
        Command::Toolchain(toolchain) => toolchain.run(global),
        Command::Export(export) => export.run(global),
        Command::Survey(survey) => survey.run(global),
    };
    ExitCode::from(match outcome {
        Ok(Outcome::Fine) => 0,
        Ok(Outcome::InputHasFault) => 1,
        Err(failure) => {
            global.output().failure(&failure);
            if failure.kind == Kind::Input { 1 } else { 2 }
        }
    })
}
