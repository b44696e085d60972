//! Embeds the registry and the page, each file compressed with gzip. The page is the folder that
//! `PTX_EXPLORER_SITE` names; without that, only `cargo install` builds one.

mod page;

use flate2::{Compression, write::GzEncoder};
use ptx_explorer_registry::{Release, Stage};
use std::{
    collections::BTreeMap,
    env,
    error::Error,
    fs,
    io::Write,
    path::{Path, PathBuf},
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const DATA: &str = "../registry/data";

/// Writes a compressed copy, and gives the Rust expression for its bytes.
fn embed(out: &Path, name: &str, bytes: &[u8]) -> Result<String> {
    let path = out.join(format!("{}.gz", name.replace('/', "_")));
    let mut encoder = GzEncoder::new(fs::File::create(&path)?, Compression::best());
    encoder.write_all(bytes)?;
    encoder.finish()?;
    Ok(format!("include_bytes!({path:?})"))
}

/// A survey that is under way has no file yet for some stages.
fn stages(folder: &Path, wanted: impl Fn(Stage) -> bool) -> Result<String> {
    let stages = Stage::ALL.into_iter().filter(|&stage| wanted(stage));
    let paths = stages.map(|stage| folder.join(stage.file_name())).filter(|path| path.exists());
    Ok(paths.map(fs::read_to_string).collect::<std::io::Result<_>>()?)
}

fn releases(out: &Path) -> Result<String> {
    let mut entries = BTreeMap::new();
    for folder in walkdir::WalkDir::new(DATA).min_depth(1).max_depth(1) {
        let folder = folder?.into_path();
        if !folder.join(Stage::Signatures.file_name()).exists() {
            continue;
        }
        let release = Release::parse(&stages(&folder, |stage| stage == Stage::Targets)?)?;
        let (llvm, version) = (release.major(), &release.version);
        let part = |name: &str, is_deferred: bool| {
            let text = stages(&folder, |stage| (stage >= Stage::FIRST_DEFERRED) == is_deferred)?;
            embed(out, &format!("llvm-{llvm}-{name}"), text.as_bytes())
                .map(|bytes| format!("{name}: {bytes}"))
        };
        let (first, deferred) = (part("first", false)?, part("deferred", true)?);
        entries.insert(
            llvm,
            format!(
                "EmbeddedRelease {{ llvm: {llvm}, version: {version:?}, {first}, {deferred} }},"
            ),
        );
    }
    let entries: String = entries.into_values().collect();
    Ok(format!("pub static RELEASES: &[EmbeddedRelease] = &[{entries}];\n"))
}

fn site(out: &Path) -> Result<String> {
    let mut entries = String::new();
    let folder = match env::var_os("PTX_EXPLORER_SITE") {
        Some(named) if named.is_empty() => None,
        Some(named) => {
            println!("cargo::rerun-if-changed={}", named.display());
            Some(PathBuf::from(named))
        }
        None => page::is_being_installed().then(|| page::build(out)).transpose()?,
    };
    if let Some(folder) = folder {
        for file in walkdir::WalkDir::new(&folder).sort_by_file_name() {
            let file = file?.into_path();
            if file.is_file() {
                let path = file.strip_prefix(&folder)?.to_string_lossy().replace('\\', "/");
                entries += &format!(
                    "({path:?}, {}),",
                    embed(out, &format!("site/{path}"), &fs::read(&file)?)?
                );
            }
        }
    }
    Ok(format!("pub static SITE: &[(&str, &[u8])] = &[{entries}];\n"))
}

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed={DATA}");
    println!("cargo::rerun-if-env-changed=PTX_EXPLORER_SITE");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    Ok(fs::write(out.join("embedded.rs"), releases(&out)? + &site(&out)?)?)
}
