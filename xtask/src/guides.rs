//! Follows a page of the manual in an empty folder, as its reader would.
//!
//! A block whose fence names a file, as in "```cuda sum.cu", is saved as that file. A `diff` block
//! that names one edits it. In a `console` block, each `$` line is run. It must print the lines
//! under it in that order, where `…` stands for anything, and fail only if one starts with `error`.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::shell;

/// Each with the words after its opening fence.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

fn edited(text: &str, diff: &str) -> Result<String> {
    let side = |sign| -> String {
        let lines = diff.lines().filter_map(|line| line.strip_prefix([' ', sign]));
        lines.flat_map(|line| [line, "\n"]).collect()
    };
    let (old, new) = (side('-'), side('+'));
    ensure!(text.matches(&old).count() == 1, "the file must have these lines once:\n{old}");
    Ok(text.replace(&old, &new))
}

/// The first part of what the page shows that `printed` lacks.
fn lacking<'a>(shown: &'a str, mut printed: &str) -> Option<&'a str> {
    shown
        .split(['\n', '…'])
        .map(str::trim)
        .find(|part| printed.split_once(part).map(|(_, rest)| printed = rest).is_none())
}

fn session(console: &str, folder: &Path, path: &OsStr) -> Result<usize> {
    let console = format!("\n{console}");
    let steps: Vec<_> = console.split("\n$ ").skip(1).collect();
    for step in &steps {
        let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
        eprintln!("$ {line}");
        let mut shell = shell::command("sh", folder);
        let output =
            shell.env("PATH", path).args(["-c", &format!("exec 2>&1; {line}")]).output()?;
        let printed = String::from_utf8_lossy(&output.stdout);
        let fails = shown.lines().any(|line| line.starts_with("error"));
        let status = output.status;
        ensure!(status.code() == Some(fails.into()), "`{line}` ended with {status}:\n{printed}");
        let lacks = lacking(shown, &printed);
        ensure!(lacks.is_none(), "`{line}` does not print {lacks:?}, but:\n{printed}");
    }
    Ok(steps.len())
}

/// `path` is where its commands are found.
pub fn follow(page: &Path, path: &OsStr) -> Result<()> {
    let (text, folder) = (fs::read_to_string(page)?, tempfile::tempdir()?);
    let mut commands = 0;
    for (fence, block) in blocks(&text) {
        let file = |name| folder.path().join(name);
        match fence.split_once(' ') {
            Some(("diff", name)) => {
                let old = fs::read_to_string(file(name)).with_context(|| name.to_owned())?;
                fs::write(file(name), edited(&old, block)?)?;
            }
            Some((_, name)) => fs::write(file(name), format!("{block}\n"))?,
            None if fence == "console" => commands += session(block, folder.path(), path)?,
            None => {}
        }
    }
    ensure!(commands > 0, "the page has no commands");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn follows(console: &str) -> bool {
        let page = tempfile::NamedTempFile::new().unwrap();
        let files = "# Title\n```text a\none\ntwo\n```\n```diff a\n one\n-two\n+three\n```";
        fs::write(&page, format!("{files}\n```console\n{console}\n```\n")).unwrap();
        follow(page.path(), &shell::path_with([]).unwrap()).is_ok()
    }

    #[test]
    fn a_page_passes_only_if_its_commands_print_and_end_as_it_shows() {
        assert!(follows("$ cat a\none\nth…e\n$ echo error; exit 1\nerror"));
        for wrong in ["$ cat a\ntwo", "$ cat a\nthree\none", "$ false", "$ echo error\nerror", ""] {
            assert!(!follows(wrong), "{wrong}");
        }
    }
}
