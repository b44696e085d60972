//! Derives the form in which the binary holds the registry. The releases share most of their
//! records, so each distinct line is stored once, and each stage file becomes a table of the places
//! of its lines. Nothing is compressed, so that a command touches only the lines that it reads.

use std::{
    collections::{BTreeMap, HashMap},
    env,
    error::Error,
    fmt::Write,
    fs,
    hash::{DefaultHasher, Hasher},
    path::{Path, PathBuf},
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const DATA: &str = "../../registry/data";

/// The text of each stage file by its stage and release. In this order, like lines lie together.
fn stage_files() -> Result<BTreeMap<(String, u32), String>> {
    let mut files = BTreeMap::new();
    for folder in fs::read_dir(DATA)? {
        let folder = folder?;
        let Ok(llvm) = folder.file_name().to_string_lossy().parse() else { continue };
        // A survey that is under way may not have come so far.
        if !folder.path().join("signatures.jsonl").exists() {
            continue;
        }
        for file in fs::read_dir(folder.path())? {
            let file = file?;
            if let Some(stage) = file.file_name().to_string_lossy().strip_suffix(".jsonl") {
                files.insert((stage.to_owned(), llvm), fs::read_to_string(file.path())?);
            }
        }
    }
    Ok(files)
}

fn version_of(stage_file: &str) -> Result<String> {
    let header: serde_json::Value = serde_json::from_str(stage_file.lines().next().unwrap_or(""))?;
    Ok(header["llvm"].as_str().ok_or("a stage file's header names no LLVM")?.to_owned())
}

/// Gives the Rust expression for the bytes.
fn embed(out: &Path, name: &str, bytes: &[u8]) -> Result<String> {
    let path = out.join(name);
    fs::write(&path, bytes)?;
    Ok(format!("include_bytes!({path:?})"))
}

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed={DATA}");
    let (out, files) = (PathBuf::from(env::var("OUT_DIR")?), stage_files()?);
    let (mut pool, mut starts) = (String::new(), HashMap::new());
    let (mut stages, mut hash) = (BTreeMap::<u32, String>::new(), DefaultHasher::new());
    for ((stage, llvm), text) in &files {
        let mut table = Vec::new();
        for line in text.lines() {
            let start = *starts.entry(line).or_insert_with(|| {
                pool += line;
                pool.len() - line.len()
            });
            table.extend(u32::try_from(start)?.to_le_bytes());
            table.extend(u32::try_from(start + line.len())?.to_le_bytes());
        }
        hash.write(&table);
        let table = embed(&out, &format!("{llvm}-{stage}"), &table)?;
        write!(stages.entry(*llvm).or_default(), "({stage:?}, {table}),")?;
    }
    hash.write(pool.as_bytes());

    let mut code = format!("static POOL: &[u8] = {};\n", embed(&out, "pool", pool.as_bytes())?);
    writeln!(code, "pub const FINGERPRINT: u64 = {};", hash.finish())?;
    writeln!(code, "pub static RELEASES: &[EmbeddedRelease] = &[")?;
    for (llvm, stages) in stages {
        let version = version_of(&files[&("signatures".to_owned(), llvm)])?;
        let fields = format!("llvm: {llvm}, version: {version:?}, tables: &[{stages}]");
        writeln!(code, "EmbeddedRelease {{ {fields} }},")?;
    }
    Ok(fs::write(out.join("embedded.rs"), code + "];\n")?)
}
