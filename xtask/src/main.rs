//! `cargo xtask`: sets the machine up, builds, tests and measures. Internal to PTX Explorer.

mod bench;
mod bindgen;
mod browser;
mod check;
mod differential;
mod dist;
mod guides;
mod node;
mod pin;
mod python;
mod release;
mod shell;
mod ship;
mod site;
mod wasm;
mod workspace;

use std::process::ExitCode;

use anyhow::{Context, Result};
use ptx_explorer_install::install_with_bar;

use crate::site::Profile;
use crate::workspace::Workspace;

const USAGE: &str = "\
Usage: cargo xtask TASK

  serve [ARG]...     Build quickly, then run `ptx-explorer serve ARG...`
  build              Build target/release/ptx-explorer, with the page inside
  site [--dev]       Build the page into target/site; --dev is quick and unoptimised
  dist               Build a release archive into target/dist
  test [STEP]...     Run every check, or these: fmt clippy lint build unit survey guides e2e
                     firefox dist; and only when it is named, install
  bench [ARG]...     Build, then measure the commands, the server and the page beside llc
  bench parser       Build, then measure the parser and the checker beside llvm-as
  bench simulator    Build, then measure the simulator beside lli, and the lessons in a browser
  load               Build, then put the server under load with all nine releases
  differential [check|slips|simulator] [COUNT [SEED]]
                     Hold `check` against LLVM and ptxas, and the simulator's runs of IR against
                     those of its PTX: 2,000 random modules of each kind, from a fresh seed
  install TOOL...    Install toolchains: 22, 22-dev, ptxas, cuda, wasm, node
  pin TOOL...        Solve toolchains again with micromamba, and rewrite server/install/pins
  ship N             Pin, survey and build in the release that server/install/pins/llvm-N.json names";

fn main() -> ExitCode {
    let args: Vec<String> =
        std::env::args_os().skip(1).map(|arg| arg.to_string_lossy().into()).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    run(&args).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(args: &[&str]) -> Result<ExitCode> {
    if bindgen::is_this_program() {
        return bindgen::run().map(|()| ExitCode::SUCCESS);
    }
    let workspace = &Workspace::find()?;
    match args {
        ["serve", args @ ..] => release::serve(workspace, args)?,
        ["build"] => println!("{}", release::binary(workspace)?.display()),
        ["site"] => println!("{}", site::build(workspace, Profile::Small)?.display()),
        ["site", "--dev"] => println!("{}", site::build(workspace, Profile::Quick)?.display()),
        ["test", steps @ ..] => check::run(workspace, steps)?,
        ["bench", "simulator"] => bench::run(workspace, "simulator", &[])?,
        ["bench", args @ ..] => bench::run(workspace, "bench", args)?,
        ["load"] => bench::load(workspace)?,
        ["differential", args @ ..] => differential::run(workspace, args)?,
        ["dist"] => {
            println!("{}", dist::archive(workspace, &release::binary(workspace)?)?.display());
        }
        ["install", tools @ ..] if !tools.is_empty() => {
            for tool in tools {
                let prefix = install_with_bar(&workspace.store, tool.parse()?)?;
                println!("{}", prefix.display());
            }
        }
        ["pin", tools @ ..] if !tools.is_empty() => {
            for tool in tools {
                pin::rewrite(workspace, tool.parse()?)?;
            }
        }
        ["ship", major] => ship::run(workspace, major.parse().context("a release is a number")?)?,
        [] | ["help" | "--help" | "-h"] => println!("{USAGE}"),
        _ => {
            eprintln!("error: `{}` is not a task\n\n{USAGE}", args.join(" "));
            return Ok(ExitCode::from(2));
        }
    }
    Ok(ExitCode::SUCCESS)
}
