//! Reads a file that a command is given.

use crate::failure::{Failure, Kind, Result};
use encoding_rs::{Encoding, UTF_8};
use ptx_explorer_core::utf8;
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

/// UTF-8, or what a byte-order mark says. The mark is left out.
pub fn text(path: &Path, bytes: &[u8], odd: OddBytes) -> Result<String> {
    let refusal = |cause: String| Failure::new(Kind::Usage, format!("{}: {cause}", path.display()));
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let bytes = &bytes[mark..];
    if encoding != UTF_8 {
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
        let cause = format!("it has the byte-order mark of {}, and is not that", encoding.name());
        return text.map(String::from).ok_or_else(|| refusal(cause));
    }
    match (utf8::read(bytes), odd) {
        (Ok(text), _) => Ok(text.into()),
        (Err(fault), OddBytes::Refuse) => Err(refusal(fault.to_string())),
        (Err(fault), OddBytes::Escape) => {
            let (path, byte) = (path.display(), fault.byte);
            eprintln!(
                "warning: {path}: {fault}; each such byte is read as its escape, here `\\{byte:02X}`"
            );
            Ok(utf8::escaped(bytes))
        }
    }
}

pub fn read_text(path: &Path, limit: usize) -> Result<String> {
    text(path, &read_bytes(path, limit)?, OddBytes::Refuse)
}

/// For text that names are only picked out of.
pub fn read_escaped(path: &Path, limit: usize) -> Result<String> {
    text(path, &read_bytes(path, limit)?, OddBytes::Escape)
}
