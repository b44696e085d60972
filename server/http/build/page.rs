//! Builds the page where no `cargo xtask` has: in `cargo install --git`.

use crate::Result;
use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::Command,
};

/// Cargo leaves this in each checkout of its own, and nowhere else.
const CHECKOUT_MARK: &str = "../../.cargo-ok";

/// What cargo tells a build script about this build, which is not about the page's.
const OUTER_SETTINGS: [&str; 9] = [
    "CARGO_BUILD_TARGET",
    "CARGO_BUILD_BUILD_DIR",
    "CARGO_ENCODED_RUSTFLAGS",
    "DEBUG",
    "HOST",
    "OPT_LEVEL",
    "OUT_DIR",
    "PROFILE",
    "TARGET",
];

pub fn is_being_installed() -> bool {
    Path::new(CHECKOUT_MARK).exists()
}

/// npm writes beside the sources, and cargo's checkout is not ours to write in.
fn copy_sources(to: &Path) -> Result<()> {
    let entries = walkdir::WalkDir::new("../..").min_depth(1).into_iter();
    for entry in
        entries.filter_entry(|entry| entry.file_name() != ".git" && entry.file_name() != "target")
    {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix("../..")?);
        if entry.file_type().is_file() {
            fs::create_dir_all(copy.parent().unwrap_or(to))?;
            fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}

/// Gives the site's folder.
pub fn build(out: &Path) -> Result<PathBuf> {
    let sources = out.join("sources");
    copy_sources(&sources)?;
    // The outer build has locked its own folder.
    let kept = env::var_os("CARGO_TARGET_DIR").map(PathBuf::from).filter(|path| path.is_absolute());
    let target = kept.as_deref().unwrap_or(out).join("page");
    let mut xtask = Command::new(env::var("CARGO")?);
    xtask.args(["run", "--locked", "--bin", "xtask", "--", "site"]).current_dir(&sources);
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if OUTER_SETTINGS.contains(&&*text) || text.starts_with("CARGO_CFG_") {
            xtask.env_remove(&name);
        }
    }
    // Cargo reads this script's standard output as orders.
    if !xtask.env("CARGO_TARGET_DIR", &target).stdout(io::stderr()).status()?.success() {
        return Err(
            "the page could not be built, for the reason above. With PTX_EXPLORER_SITE set \
                    to nothing, the commands are installed without it"
                .into(),
        );
    }
    Ok(target.join("site"))
}
