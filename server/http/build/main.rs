//! Embeds the page, each file compressed with gzip. It is the folder that
//! `PTX_EXPLORER_SITE` names; without that, only `cargo install` builds one.

mod page;

use flate2::{Compression, write::GzEncoder};
use std::{
    env,
    error::Error,
    fs,
    io::Write,
    path::{Path, PathBuf},
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Writes a compressed copy, and gives the Rust expression for its bytes.
fn embed(out: &Path, name: &str, bytes: &[u8]) -> Result<String> {
    let path = out.join(format!("{}.gz", name.replace('/', "_")));
    let mut encoder = GzEncoder::new(fs::File::create(&path)?, Compression::best());
    encoder.write_all(bytes)?;
    encoder.finish()?;
    Ok(format!("include_bytes!({path:?})"))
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
    Ok(format!("pub static PAGE_FILES: &[(&str, &[u8])] = &[{entries}];\n"))
}

fn main() -> Result<()> {
    println!("cargo::rerun-if-env-changed=PTX_EXPLORER_SITE");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    Ok(fs::write(out.join("page_files.rs"), site(&out)?)?)
}
