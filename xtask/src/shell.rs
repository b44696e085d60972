//! Finds programs and runs them, with errors that name the command.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, panic, thread};

use anyhow::{Context, Result, ensure};

/// A command without the variables that `cargo run` set to describe xtask itself. Some build
/// scripts watch those, and would rebuild whenever cargo is next run by hand.
pub fn command(program: impl AsRef<OsStr>, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder);
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    command
}

pub trait Run {
    /// Shows the command and runs it on this terminal.
    fn run(&mut self) -> Result<()>;
    /// Runs it quietly for its standard output.
    fn read(&mut self) -> Result<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let line = line(self);
        eprintln!("$ {line}");
        let status = self.status().with_context(|| format!("could not start `{line}`"))?;
        ensure!(status.success(), "`{line}` failed ({status})");
        Ok(())
    }

    fn read(&mut self) -> Result<String> {
        let line = line(self);
        let output = self
            .stdin(Stdio::null())
            .output()
            .with_context(|| format!("could not start `{line}`"))?;
        let stdout = String::from_utf8_lossy(&output.stdout);
        let stderr = String::from_utf8_lossy(&output.stderr);
        let status = output.status;
        ensure!(status.success(), "`{line}` failed ({status}):\n{stdout}{stderr}");
        Ok(stdout.trim().to_owned())
    }
}

fn line(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_name();
    let words = program.into_iter().chain(command.get_args());
    let words: Vec<_> = words.map(OsStr::to_string_lossy).collect();
    words.join(" ")
}

/// Does both at once. A build leaves a core idle whenever it downloads, or waits for one crate.
pub fn side_by_side<A: Send, B>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B,
) -> (A, B) {
    thread::scope(|scope| {
        let (first, second) = (scope.spawn(first), second());
        (first.join().unwrap_or_else(|payload| panic::resume_unwind(payload)), second)
    })
}

/// `PATH`, with these folders in front.
pub fn path_with(folders: impl IntoIterator<Item = PathBuf>) -> Result<OsString> {
    let path = env::var_os("PATH").unwrap_or_default();
    env::join_paths(folders.into_iter().chain(env::split_paths(&path)))
        .context("the toolchains' folder cannot go on PATH; set PTX_EXPLORER_HOME to another")
}

/// The numbers in a program's `--version`, which compare as versions do. Empty if it does not run.
pub fn version_of(program: impl AsRef<OsStr>) -> Vec<u32> {
    let text = Command::new(program).arg("--version").read();
    parse_version(&text.unwrap_or_default())
}

/// The first dotted number in `text`.
pub fn parse_version(text: &str) -> Vec<u32> {
    let number = text
        .split(|c: char| !c.is_ascii_digit() && c != '.')
        .find(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    let parts = number.into_iter().flat_map(|number| number.split('.'));
    parts.map_while(|part| part.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_read_from_each_tools_banner() {
        assert_eq!(parse_version("v20.20.2"), [20, 20, 2]);
        assert_eq!(parse_version("wasm-pack 0.14.0"), [0, 14, 0]);
        assert_eq!(parse_version("wasm-opt version 121 (version_121)"), [121]);
        assert!(parse_version("no such option.").is_empty());
    }
}
