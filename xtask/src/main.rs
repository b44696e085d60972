//! `cargo xtask`: sets the machine up, builds, tests and measures. Internal to PTX Explorer.

mod bench;
mod browser;
mod check;
mod e2e;
mod pin;
mod release;
mod shell;
mod site;
mod wasm;
mod workspace;

use std::process::ExitCode;

use anyhow::Result;
use ptx_explorer_install::install_with_bar;

use crate::site::Profile;
use crate::workspace::Workspace;

const USAGE: &str = "\
Usage: cargo xtask TASK

  serve [ARG]...     Build, then run `ptx-explorer serve ARG...`
  build              Build target/release/ptx-explorer, with the page inside
  site [--dev]       Build the page into target/site; --dev is quick and unoptimised
  test [STEP]...     Run every check, or these: fmt clippy lint build unit survey e2e
  bench [ARG]...     Build, then measure the page and the server beside llc
  install TOOL...    Install toolchains: 15 to 23, 15-dev to 23-dev, ptxas, wasm, node
  pin TOOL...        Solve toolchains again with micromamba, and rewrite install/pins";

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
    let workspace = &Workspace::find()?;
    match args {
        ["serve", args @ ..] => release::serve(workspace, args)?,
        ["build"] => println!("{}", release::binary(workspace)?.display()),
        ["site"] => println!("{}", site::build(workspace, Profile::Small)?.display()),
        ["site", "--dev"] => println!("{}", site::build(workspace, Profile::Dev)?.display()),
        ["test", steps @ ..] => check::run(workspace, steps)?,
        ["bench", args @ ..] => bench::run(workspace, args)?,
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
        [] | ["help" | "--help" | "-h"] => println!("{USAGE}"),
        _ => {
            eprintln!("error: `{}` is not a task\n\n{USAGE}", args.join(" "));
            return Ok(ExitCode::from(2));
        }
    }
    Ok(ExitCode::SUCCESS)
}
