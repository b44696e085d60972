//! Takes the wanted files out of conda packages and wheels.
//!
//! Conda's prefix placeholders are left as they are: every file in use finds its libraries
//! relative to itself, which is also what lets a finished prefix be renamed.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::Path;

use flate2::read::DeflateDecoder;
use glob::{MatchOptions, Pattern};
use rawzip::{CompressionMethod, RECOMMENDED_BUFFER_SIZE, ZipArchive};
use ruzstd::decoding::StreamingDecoder;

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

/// Calls `visit` with each file's name and content. No name is absolute or has `..` in it.
fn each_zipped_file(
    path: &Path,
    visit: &mut dyn FnMut(&str, &mut dyn Read) -> Result<(), Cause>,
) -> Result<(), Cause> {
    let mut buffer = vec![0; RECOMMENDED_BUFFER_SIZE];
    let zip = ZipArchive::from_file(File::open(path)?, &mut buffer)?;
    let mut entries = zip.entries(&mut buffer);
    while let Some(entry) = entries.next_entry()? {
        let name = entry.file_path().try_normalize()?;
        let mut content = zip.get_entry(entry.wayfinder())?.reader();
        match entry.compression_method() {
            CompressionMethod::STORE => visit(name.as_str(), &mut content)?,
            CompressionMethod::DEFLATE => visit(name.as_str(), &mut DeflateDecoder::new(content))?,
            other => return Err(format!("it is compressed by {other:?}").into()),
        }
    }
    Ok(())
}

/// A conda package is a zip, whose `pkg-NAME.tar.zst` holds the files.
fn package_files(path: &Path, keep: &[String], prefix: &Path) -> Result<(), Cause> {
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    let keep = keep.iter().map(|glob| Pattern::new(glob));
    let keep = keep.collect::<Result<Vec<_>, _>>()?;
    fs::create_dir_all(prefix)?;
    each_zipped_file(path, &mut |name, content| {
        if !name.starts_with("pkg-") {
            return Ok(());
        }
        let mut tar = tar::Archive::new(StreamingDecoder::new(BufReader::new(content))?);
        for entry in tar.entries()? {
            let mut entry = entry?;
            let name = entry.path()?;
            if keep.iter().any(|glob| glob.matches_path_with(&name, options)) {
                // This writes nothing outside `prefix`, by a name or through a link.
                entry.unpack_in(prefix)?;
            }
        }
        // The decoder stops at the end of a frame, which tar could take for the end of the files.
        let mut decoder = tar.into_inner();
        io::copy(&mut decoder, &mut io::sink())?;
        if decoder.get_mut().read(&mut [0])? > 0 {
            return Err("it has more than one Zstandard frame".into());
        }
        Ok(())
    })
}

fn wheel_files(path: &Path, wheels: &Wheels, prefix: &Path) -> Result<(), Cause> {
    each_zipped_file(path, &mut |name, content| {
        if let Ok(name) = Path::new(name).strip_prefix(&wheels.root)
            && is_wanted(&name.to_string_lossy(), wheels)
        {
            let target = prefix.join(name);
            fs::create_dir_all(target.parent().unwrap_or(prefix))?;
            let mut file = BufWriter::with_capacity(1 << 18, File::create(target)?);
            io::copy(content, &mut file)?;
            file.flush()?;
        }
        Ok(())
    })
}

fn is_wanted(name: &str, wheels: &Wheels) -> bool {
    match name.strip_prefix("lib/libLLVM") {
        Some(component) => !wheels.skip.iter().any(|it| component.starts_with(it)),
        None if name.starts_with("lib/lib") => name.ends_with(".a"),
        None => name.starts_with("include/llvm/") && name.ends_with(".td"),
    }
}
