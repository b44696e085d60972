//! Finds the browsers for Playwright, and installs Debian's where there is none.

use std::env;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell::Run;

pub struct Browser {
    /// Gives its path: from the user to xtask, and from there to the tests.
    pub variable: &'static str,
    /// Its programs, the best first. That one is also Debian's package.
    names: &'static [&'static str],
}

/// The headless shell has no windows or profiles, and opens a page in far less time.
pub const CHROMIUM: Browser = Browser {
    variable: "CHROMIUM",
    names: &[
        "chromium-headless-shell",
        "chromium",
        "google-chrome",
        "google-chrome-stable",
        "chromium-browser",
    ],
};
pub const FIREFOX: Browser = Browser { variable: "FIREFOX", names: &["firefox-esr", "firefox"] };

impl Browser {
    pub fn get(&self) -> Result<PathBuf> {
        let Self { variable, names } = *self;
        if let Some(setting) = env::var_os(variable).filter(|value| !value.is_empty()) {
            let setting = Path::new(&setting);
            let file = path::absolute(setting).ok().filter(|path| path.is_file());
            return file.or_else(|| on_path(setting)).with_context(|| {
                let setting = setting.display();
                format!("{variable} names `{setting}`, which does not exist; correct or unset it")
            });
        }
        let way_out = || {
            format!(
                "the browser tests need one of {}; install it, or set {variable} to its path",
                names.join(", ")
            )
        };
        let find = || names.iter().find_map(on_path);
        if find().is_none() {
            install(names[0]).with_context(way_out)?;
        }
        find().with_context(way_out)
    }
}

fn install(package: &str) -> Result<()> {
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
    apt_get().args(["install", "--yes", "--no-install-recommends", package]).run()
}

fn on_path(program: impl AsRef<Path>) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?)
        .map(|folder| folder.join(&program))
        .find(|path| path.is_file())
}
