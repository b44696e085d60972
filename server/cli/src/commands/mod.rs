//! The command line. `docs/commands.md` is its manual.

mod about;
mod address;
mod asm;
mod check;
mod compare;
mod export;
mod gpu;
mod input;
mod link;
mod list;
mod lower;
mod matrix;
mod module;
mod output;
mod replay;
mod run;
mod serve;
mod show;
mod survey;
mod tensor_map;
mod toolchain;
mod versions;

use clap::{Args, Parser, Subcommand};
use output::Output;
use ptx_explorer_catalog::target::{PtxChoice, Target};
use ptx_explorer_install::Store;
use ptx_explorer_jobs::{
    failure::{Kind, Result},
    releases,
};
use ptx_explorer_measured::{Release, ReleaseId};
use ptx_explorer_ptx::Sm;
use std::process::ExitCode;

/// Every NVVM intrinsic of every LLVM release: its operands, its IR, its PTX, and where it works.
#[derive(Parser)]
#[command(name = "ptx-explorer", version, long_version = about::long_version())]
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
    /// Show one name through every release: what changed, and what to write where it is absent
    History(versions::History),
    /// Show what was added, removed and changed between two releases
    Diff(versions::Diff),
    /// Show what to write for some intrinsics on each of a range of releases
    Spell(versions::Spell),
    /// Lower a module with the real LLVM
    Lower(lower::Lower),
    /// Say what is wrong with a module on a target, and fix it
    Check(check::Check),
    /// Check a module against every release
    Matrix(matrix::MatrixCommand),
    /// Compare the PTX and the SASS of two settings or two modules
    Compare(compare::Compare),
    /// Build an inline asm call from a line of PTX, or for an intrinsic
    Asm(asm::Asm),
    /// Run a kernel, on the simulator or on a GPU
    Run(run::Run),
    /// Say whether the driver takes a tensor map, and if not, why
    TensorMap(tensor_map::Validate),
    /// List and install LLVM releases and NVIDIA's tools, or add your own LLVM
    #[command(subcommand)]
    Toolchain(toolchain::Toolchain),
    /// Run the hardware recordings and the lessons on a GPU, and compare the bytes
    Replay(replay::Replay),
    /// Make, decode and open links; export and import short ones
    #[command(subcommand)]
    Link(link::Link),
    /// Write the page as a static site
    Export(export::Export),
    /// Measure a release into registry data, or check that data
    Survey(survey::Survey),
    /// Print a script that completes commands in your shell
    Completions(about::Completions),
}

#[derive(Args)]
struct ReleaseArgs {
    /// The LLVM release, such as 22, or the name of your own [default: the newest shipped]
    #[arg(long, value_name = "N")]
    llvm: Option<ReleaseId>,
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
        Command::History(history) => history.run(global),
        Command::Diff(diff) => diff.run(global),
        Command::Spell(spell) => spell.run(global),
        Command::Lower(lower) => lower.run(global),
        Command::Check(check) => check.run(global),
        Command::Matrix(matrix) => matrix.run(global),
        Command::Compare(compare) => compare.run(global),
        Command::Asm(asm) => asm.run(global),
        Command::Run(run) => run.run(global),
        Command::TensorMap(map) => map.run(global),
        Command::Toolchain(toolchain) => toolchain.run(global),
        Command::Replay(replay) => replay.run(global),
        Command::Link(link) => link.run(global),
        Command::Export(export) => export.run(global),
        Command::Survey(survey) => survey.run(global),
        Command::Completions(completions) => completions.run(global),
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
