//! The command line. `docs/commands.md` is its manual.

use crate::{
    args::Global,
    commands::{
        asm, check, compare, completions, export, launch, link, list, lower, matrix, replay, run,
        serve, show, survey, tensor_map, toolchain, versions,
    },
    output::Outcome,
};
use clap::{CommandFactory, Parser, Subcommand};
use ptx_explorer_http::site::PAGE_FILES;
use ptx_explorer_jobs::{embedded::RELEASES, failure::Kind};
use std::process::ExitCode;

/// Every NVVM intrinsic of every LLVM release: its operands, its IR, its PTX, and where it works.
#[derive(Parser)]
#[command(name = "ptx-explorer", version, long_version = long_version())]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: Global,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the page, with real lowering
    Serve(serve::Serve),
    /// Search the intrinsics of a release, or the instructions of PTX
    List(list::List),
    /// Show one intrinsic or PTX instruction: operands, IR, PTX, SASS and targets
    Show(show::Show),
    /// Show one name through every release: what changed, and what to write where it is absent
    History(versions::History),
    /// Show what was added, removed and changed between two releases, two sms or two PTX versions
    Diff(versions::Diff),
    /// Show what to write for some intrinsics on each of a range of releases
    Spell(versions::Spell),
    /// Lower a module with the real LLVM
    Lower(lower::Lower),
    /// Say what is wrong with a module on a target, and fix it
    Check(check::Check),
    /// Check a module against every release
    Matrix(matrix::Matrix),
    /// Compare the PTX and the SASS of two settings or two modules
    Compare(compare::Compare),
    /// Build an inline asm call from a line of PTX, or for an intrinsic
    Asm(asm::Asm),
    /// Print a launch file that runs a kernel, with your own arrays if you give them
    Launch(launch::Launch),
    /// Run a kernel, on the simulator or on a GPU
    Run(run::Run),
    /// Say whether the driver takes a tensor map, and if not, why
    TensorMap(tensor_map::TensorMap),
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
    Completions(completions::Completions),
}

fn long_version() -> String {
    let registries: Vec<_> = RELEASES.iter().map(|release| release.version).collect();
    let page = if PAGE_FILES.is_empty() { "not built in" } else { "built in" };
    format!(
        "{}\nregistries: LLVM {}\npage: {page}",
        env!("CARGO_PKG_VERSION"),
        registries.join(", ")
    )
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
        Command::Launch(launch) => launch.run(global),
        Command::Run(run) => run.run(global),
        Command::TensorMap(map) => map.run(global),
        Command::Toolchain(toolchain) => toolchain.run(global),
        Command::Replay(replay) => replay.run(global),
        Command::Link(link) => link.run(global),
        Command::Export(export) => export.run(global),
        Command::Survey(survey) => survey.run(global),
        Command::Completions(completions) => completions.run(global, Cli::command()),
    };
    ExitCode::from(match outcome {
        Ok(Outcome::Fine) => 0,
        Ok(Outcome::InputHasFault) => 1,
        Err(failure) => {
            global.print_failure(&failure);
            if failure.kind == Kind::Input { 1 } else { 2 }
        }
    })
}
