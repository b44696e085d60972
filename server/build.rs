//! Embeds the registry, its index of names, and the site folder that `PTX_EXPLORER_SITE` names,
//! each file compressed with gzip.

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

/// A survey that is under way has no file yet for its later stages.
fn stages(folder: &Path, stages: &[Stage]) -> Result<String> {
    let paths = stages.iter().map(|stage| folder.join(stage.file_name()));
    Ok(paths
        .take_while(|path| path.exists())
        .map(fs::read_to_string)
        .collect::<std::io::Result<_>>()?)
}

fn releases(out: &Path) -> Result<String> {
    let mut entries = BTreeMap::new();
    let mut names: BTreeMap<String, Vec<u32>> = BTreeMap::new();
    for folder in walkdir::WalkDir::new(DATA).min_depth(1).max_depth(1).sort_by_file_name() {
        let folder = folder?.into_path();
        if !folder.join(Stage::Signatures.file_name()).exists() {
            continue;
        }
        let release = Release::parse(&stages(&folder, &[Stage::Targets, Stage::Signatures])?)?;
        let (llvm, version) = (release.major(), &release.version);
        for intrinsic in &release.intrinsics {
            names.entry(intrinsic.name().to_owned()).or_default().push(llvm);
        }
        let gzip = embed(out, &format!("llvm-{llvm}"), stages(&folder, &Stage::ALL)?.as_bytes())?;
        entries.insert(
            llvm,
            format!("EmbeddedRelease {{ llvm: {llvm}, version: {version:?}, gzip: {gzip} }},"),
        );
    }
    Ok(format!(
        "pub static RELEASES: &[EmbeddedRelease] = &[{}];\npub static NAMES: &[u8] = {};\n",
        entries.into_values().collect::<String>(),
        embed(out, "names", &serde_json::to_vec(&names)?)?
    ))
}

fn site(out: &Path) -> Result<String> {
    let mut entries = String::new();
    if let Some(folder) = env::var_os("PTX_EXPLORER_SITE").map(PathBuf::from) {
        println!("cargo::rerun-if-changed={}", folder.display());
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
