//! Reads a file that a command is given.

use crate::failure::{Failure, Kind, Result};
use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

/// `-` is standard input.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    Ok(match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).map_err(|cause| Failure::file(path, cause))?),
    })
}

pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| Failure::file(path, cause))?;
    if bytes.len() > limit {
        let message = format!("{}: such a file is at most {} MiB", path.display(), limit >> 20);
        return Err(Failure::new(Kind::TooLarge, message));
    }
    Ok(bytes)
}

pub fn text(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

pub fn read_text(path: &Path, limit: usize) -> Result<String> {
    read_bytes(path, limit).map(|bytes| text(&bytes))
}
