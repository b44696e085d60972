//! Takes the wanted files out of conda packages and wheels.
//!
//! Conda's prefix placeholders are left as they are: every file in use finds its libraries
//! relative to itself, which is also what lets a finished prefix be renamed.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use glob::{MatchOptions, Pattern};
use rattler_package_streaming::seek::stream_conda_content;

use crate::Error;
use crate::download::Downloads;
use crate::pins::{Pins, Wheels};
use crate::progress::Meter;

type Cause = Box<dyn std::error::Error>;

/// Downloads the pinned conda packages and unpacks them into `prefix`.
pub(crate) fn packages(
    pins: &Pins,
    downloads: &Downloads,
    prefix: &Path,
    meter: &mut Meter,
) -> Result<(), Error> {
    for archive in &pins.packages {
        let path = downloads.package(archive, meter)?;
        meter.step(&format!("unpacking {}", archive.name()));
        package_files(&path, &pins.keep, prefix).map_err(|cause| failed(&path, &cause))?;
    }
    Ok(())
}

/// Unpacks a wheel's `.td` files and the static libraries that a link for NVPTX may need.
pub(crate) fn wheel(path: &Path, wheels: &Wheels, prefix: &Path) -> Result<(), Error> {
    wheel_files(path, wheels, prefix).map_err(|cause| failed(path, &cause))
}

fn failed(archive: &Path, cause: &Cause) -> Error {
    Error::Unpack { archive: archive.to_owned(), cause: cause.to_string() }
}

fn package_files(path: &Path, keep: &[String], prefix: &Path) -> Result<(), Cause> {
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    let keep = keep.iter().map(|glob| Pattern::new(glob));
    let keep = keep.collect::<Result<Vec<_>, _>>()?;
    fs::create_dir_all(prefix)?;
    for entry in stream_conda_content(File::open(path)?)?.entries()? {
        let mut entry = entry?;
        let name = entry.path()?;
        if keep.iter().any(|it| it.matches_path_with(&name, options)) {
            entry.unpack_in(prefix)?;
        }
    }
    Ok(())
}

fn wheel_files(path: &Path, wheels: &Wheels, prefix: &Path) -> Result<(), Cause> {
    let mut zip = zip::ZipArchive::new(File::open(path)?)?;
    for index in 0..zip.len() {
        let mut entry = zip.by_index(index)?;
        let Some(name) = entry.enclosed_name() else {
            continue;
        };
        let Ok(name) = name.strip_prefix(&wheels.root) else {
            continue;
        };
        if is_wanted(&name.to_string_lossy(), wheels) {
            let target = prefix.join(name);
            fs::create_dir_all(target.parent().unwrap_or(prefix))?;
            let mut file = BufWriter::with_capacity(1 << 18, File::create(target)?);
            io::copy(&mut entry, &mut file)?;
            file.flush()?;
        }
    }
    Ok(())
}

fn is_wanted(name: &str, wheels: &Wheels) -> bool {
    match name.strip_prefix("lib/libLLVM") {
        Some(component) => !wheels.skip.iter().any(|it| component.starts_with(it)),
        None if name.starts_with("lib/lib") => name.ends_with(".a"),
        None => name.starts_with("include/llvm/") && name.ends_with(".td"),
    }
}
