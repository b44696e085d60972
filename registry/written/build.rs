//! Checks the TOML under `data/` and writes it to `OUT_DIR` as the compact JSON that the crate embeds.

#[path = "src/format/check.rs"]
mod check;
#[allow(dead_code, reason = "only the crate matches names")]
#[path = "src/format/pattern.rs"]
mod pattern;
#[path = "src/format/schema.rs"]
mod schema;
#[path = "src/format/source.rs"]
mod source;
#[allow(dead_code, reason = "only the crate fills templates")]
#[path = "src/format/template.rs"]
mod template;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use serde::Serialize;
use serde::de::DeserializeOwned;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=data");
    match compile() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("written/data: {error}");
            ExitCode::FAILURE
        }
    }
}

fn compile() -> Outcome<()> {
    let mut catalog = schema::Catalog::default();
    let mut glossary = schema::Glossary::new();
    for path in files_in("data/intrinsics")? {
        source::add_group(&fs::read_to_string(&path)?, &mut catalog, &mut glossary)
            .map_err(|error| format!("{}: {error}", path.display()))?;
    }
    check::catalog(&catalog, &glossary)?;
    write("catalog", &catalog)?;
    write("glossary", &glossary)?;

    let opcodes = read("opcodes")?;
    check::opcodes(&opcodes)?;
    write("opcodes", &opcodes)?;

    let aliases = read("aliases")?;
    check::aliases(&aliases)?;
    write("aliases", &aliases)?;

    write("guidance", &read::<schema::Guidance>("guidance")?)?;
    write("attributes", &read::<schema::Texts>("attributes")?)?;
    write("asm", &read::<schema::Texts>("asm")?)?;
    write("instruction-operands", &read::<schema::Texts>("instruction-operands")?)?;
    write("drivers", &read::<schema::Drivers>("drivers")?)?;
    write("registers", &read::<schema::Texts>("registers")?)?;
    write("synonyms", &read::<schema::Synonyms>("synonyms")?)
}

fn files_in(folder: &str) -> Outcome<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "toml") {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

fn read<T: DeserializeOwned>(topic: &str) -> Outcome<T> {
    let path = format!("data/{topic}.toml");
    Ok(toml::from_str(&fs::read_to_string(&path)?).map_err(|error| format!("{path}: {error}"))?)
}

fn write(topic: &str, data: &impl Serialize) -> Outcome<()> {
    let path = Path::new(&env::var("OUT_DIR")?).join(format!("{topic}.json"));
    Ok(fs::write(path, serde_json::to_string(data)?)?)
}
