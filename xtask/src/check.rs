//! `cargo xtask test`: every check, the quickest first.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use ptx_explorer_install::{Tool, install_with_bar};

use crate::browser::{CHROMIUM, FIREFOX};
use crate::dist;
use crate::guides::follow;
use crate::node::Node;
use crate::python;
use crate::release;
use crate::shell::{Run, path_with, side_by_side};
use crate::workspace::Workspace;

/// The releases that the tests use and the survey samples: the two newest and an old one.
const RELEASES: [u32; 3] = [23, 22, 20];

/// The pages of the manual whose commands are run.
const FOLLOWED: [&str; 2] = ["docs/guide/cuda.md", "docs/guide/triton.md"];

type Step = fn(&Checks) -> Result<()>;

const STEPS: [(&str, Step); 11] = [
    ("fmt", fmt),
    ("lint", lint),
    ("build", |checks| checks.binary().map(drop)),
    ("clippy", clippy),
    ("unit", unit),
    ("survey", survey),
    ("guides", guides),
    ("e2e", e2e),
    ("firefox", firefox),
    ("dist", |checks| {
        away_from_here(checks, |to| dist::unpack(checks.workspace, checks.binary()?, to))
    }),
    (SLOW_STEP, |checks| away_from_here(checks, |to| dist::install(checks.workspace, to))),
];

/// It builds everything a second time, so it runs only when it is named.
const SLOW_STEP: &str = "install";

/// Runs the steps that are named, or all of them. Each gets what it needs by itself.
pub fn run(workspace: &Workspace, chosen: &[&str]) -> Result<()> {
    let names = STEPS.map(|(name, _)| name);
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(name)) {
        bail!("`{unknown}` is not a step; they are {}", names.join(", "));
    }

    let checks = Checks { workspace, binary: OnceLock::new(), e2e: OnceLock::new() };
    let is_chosen = |name: &str| (chosen.is_empty() && name != SLOW_STEP) || chosen.contains(&name);
    let run = |steps: &[(&str, Step)]| -> Result<Vec<String>> {
        let steps = steps.iter().filter(|(name, _)| is_chosen(name));
        steps.map(|&(name, step)| timed(&checks, name, step)).collect()
    };

    let [fmt, lint, build, clippy, unit, survey, guides, rest @ ..] = STEPS;
    let mut times = run(&[fmt])?;
    let test = || {
        // Fetching them takes time, but little of the processor's.
        is_chosen("e2e").then(|| CHROMIUM.get()).transpose()?;
        is_chosen("firefox").then(|| FIREFOX.get()).transpose()?;
        run(&[lint, clippy, unit])
    };
    let (built, tested) = side_by_side(|| run(&[build, survey, guides]), test);
    times.extend(tested?);
    times.extend(built?);
    times.extend(run(&rest)?);
    eprintln!("\nPassed: {}", times.join(", "));
    Ok(())
}

/// Gives the step's name with the time that it took.
fn timed(checks: &Checks, name: &str, step: Step) -> Result<String> {
    eprintln!("\n== {name} ==");
    let start = Instant::now();
    step(checks).with_context(|| format!("in `cargo xtask test {name}`"))?;
    Ok(format!("{name} {} s", start.elapsed().as_secs()))
}

fn fmt(checks: &Checks) -> Result<()> {
    let mut cargo = checks.workspace.cargo();
    cargo.args(["fmt", "--all", "--check"]).run()
}

fn clippy(checks: &Checks) -> Result<()> {
    let mut cargo = checks.workspace.cargo();
    cargo.args(["clippy", "--workspace", "--all-targets"]);
    cargo.args(["--", "-D", "warnings"]).run()
}

fn lint(checks: &Checks) -> Result<()> {
    let e2e = checks.e2e()?;
    Node::prepare(checks.workspace, "app/editor")?;
    e2e.command("npm").args(["run", "lint"]).run()?;
    e2e.command("npm").args(["run", "typecheck"]).run()?;
    let ruff = python::prepare(checks.workspace)?.join("ruff");
    checks.workspace.command(ruff).args(["check", "--no-cache", "--isolated", "samples"]).run()
}

fn unit(checks: &Checks) -> Result<()> {
    checks.toolchains()?;
    checks.workspace.cargo().args(["test", "--workspace"]).run()
}

fn survey(checks: &Checks) -> Result<()> {
    let binary = checks.binary()?;
    checks.toolchains()?;
    for major in RELEASES {
        let mut survey = checks.workspace.command(binary);
        survey.args(["survey", "--llvm", &major.to_string(), "--check"]);
        survey.args(["--sample", "40", "--seed", "1", "--data", "registry/data"]);
        survey.run()?;
    }
    let mut survey = checks.workspace.command(binary);
    survey.args(["survey", "--ptxas", "--check", "--sample", "8", "--seed", "1"]).run()
}

fn guides(checks: &Checks) -> Result<()> {
    let beside_binary = checks.binary()?.parent().map(Path::to_owned);
    checks.toolchains()?;
    let path = path_with(beside_binary.into_iter().chain([python::prepare(checks.workspace)?]))?;
    FOLLOWED.iter().try_for_each(|page| {
        follow(&checks.workspace.root.join(page), &path)
            .with_context(|| format!("following {page}"))
    })
}

fn e2e(checks: &Checks) -> Result<()> {
    let binary = checks.binary()?;
    checks.toolchains()?;
    let mut npx = checks.e2e()?.driver("npx", binary)?;
    npx.args(["playwright", "test"]).run()
}

fn firefox(checks: &Checks) -> Result<()> {
    let binary = checks.binary()?;
    checks.toolchains()?;
    let mut npx = checks.e2e()?.driver("npx", binary)?;
    npx.env(FIREFOX.variable, FIREFOX.get()?);
    npx.args(["playwright", "test", "--config", "firefox.config.ts"]).run()
}

/// A binary that `get` puts in a folder of its own must serve the whole page, and lower.
fn away_from_here(checks: &Checks, get: impl FnOnce(&Path) -> Result<PathBuf>) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let binary = get(folder.path())?;
    checks.toolchains()?;
    let mut npx = checks.e2e()?.driver("npx", &binary)?;
    npx.env_remove("PTX_EXPLORER_SITE").args(["playwright", "test", "whole.spec"]).run()
}

/// What several steps need, made once in a run.
struct Checks<'a> {
    workspace: &'a Workspace,
    binary: OnceLock<PathBuf>,
    e2e: OnceLock<Node>,
}

impl Checks<'_> {
    fn binary(&self) -> Result<&PathBuf> {
        once(&self.binary, || release::binary(self.workspace))
    }

    fn e2e(&self) -> Result<&Node> {
        once(&self.e2e, || Node::prepare(self.workspace, "e2e"))
    }

    fn toolchains(&self) -> Result<()> {
        let releases = RELEASES.into_iter().rev().map(Tool::LlvmDev);
        for tool in releases.chain([Tool::Ptxas, Tool::Cuda]) {
            install_with_bar(&self.workspace.store, tool)?;
        }
        Ok(())
    }
}

fn once<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}
