//! Finds a Chromium for Playwright, and installs Debian's if there is none.

use std::env;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell::Run;

/// Chromium without its windows and profiles, which opens a page in far less time.
const SHELL: &str = "chromium-headless-shell";
const NAMES: [&str; 5] =
    [SHELL, "chromium", "google-chrome", "google-chrome-stable", "chromium-browser"];
const WAY_OUT: &str =
    "the browser tests need Chromium or Chrome; install one, or set CHROMIUM to its path";

pub fn get() -> Result<PathBuf> {
    if let Some(setting) = env::var_os("CHROMIUM").filter(|value| !value.is_empty()) {
        let setting = Path::new(&setting);
        let file = path::absolute(setting).ok().filter(|path| path.is_file());
        return file.or_else(|| on_path(setting)).with_context(|| {
            let setting = setting.display();
            format!("CHROMIUM names `{setting}`, which does not exist; correct or unset it")
        });
    }
    let find = || NAMES.into_iter().find_map(on_path);
    if find().is_none() {
        install().context(WAY_OUT)?;
    }
    find().context(WAY_OUT)
}

fn install() -> Result<()> {
    ensure!(on_path("apt-get").is_some(), "there is no apt-get here");
    let is_root = Command::new("id").arg("-u").read()? == "0";
    let apt_get = || {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "--quiet"]);
        command
    };
    // One unreachable source fails the update, though the lists that matter may be fine.
    if let Err(error) = apt_get().arg("update").run() {
        eprintln!("warning: {error:#}");
    }
    apt_get().args(["install", "--yes", "--no-install-recommends", SHELL]).run()
}

fn on_path(program: impl AsRef<Path>) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?)
        .map(|folder| folder.join(&program))
        .find(|path| path.is_file())
}
