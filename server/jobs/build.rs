//! Embeds the registry, compressed with gzip.

use flate2::{Compression, write::GzEncoder};
use ptx_explorer_measured::{Release, Stage};
use std::{
    collections::BTreeMap,
    env,
    error::Error,
    fs,
    io::Write,
    path::{Path, PathBuf},
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const DATA: &str = "../../registry/data";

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

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed={DATA}");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    Ok(fs::write(out.join("embedded.rs"), releases(&out)?)?)
}
