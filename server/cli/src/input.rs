//! Reads a file that a command is given.

use ptx_explorer_jobs::failure::{Failure, Kind, Result};
use ptx_explorer_protocol::text::{NotText, decode};
use ptx_explorer_source::utf8;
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

/// What becomes of a byte that is not UTF-8.
#[derive(Clone, Copy)]
pub enum OddBytes {
    Refuse,
    /// Into IR's escape for it, with a warning.
    Escape,
}

pub fn text(path: &Path, bytes: &[u8], odd: OddBytes) -> Result<String> {
    let path = path.display();
    match (decode(bytes), odd) {
        (Ok(text), _) => Ok(text.into()),
        (Err(NotText::Utf8(fault, bytes)), OddBytes::Escape) => {
            let escape = format!("\\{:02X}", fault.byte);
            eprintln!(
                "warning: {path}: {fault}; each such byte is read as its escape, here `{escape}`"
            );
            Ok(utf8::escaped(bytes))
        }
        (Err(fault), _) => Err(Failure::usage(format!("{path}: {fault}"))),
    }
}

pub fn read_text(path: &Path, limit: usize) -> Result<String> {
    text(path, &read_bytes(path, limit)?, OddBytes::Refuse)
}

/// For text that names are only picked out of.
pub fn read_escaped(path: &Path, limit: usize) -> Result<String> {
    text(path, &read_bytes(path, limit)?, OddBytes::Escape)
}
