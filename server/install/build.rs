//! Lists the files in `pins`, so that a new one is all that a new toolchain takes.

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=pins");
    let mut entries = Vec::new();
    for file in fs::read_dir(fs::canonicalize("pins")?)? {
        let path = file?.path();
        if let Some(stem) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".json")) {
            entries.push(format!("({stem:?}, include_str!({path:?})),"));
        }
    }
    entries.sort();
    let list = format!("&[{}]", entries.concat());
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("pins.rs"), list)?)
}
