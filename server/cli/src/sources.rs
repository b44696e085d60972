//! Reads the files and folders that `--names` gives.

use crate::input::{read_bytes, read_escaped};
use ignore::WalkBuilder;
use ptx_explorer_catalog::{
    limits::{PASTED_BYTES, SOURCE_BYTES, SOURCE_FILES},
    names,
    versions::{Found, Reading, Timeline},
};
use ptx_explorer_jobs::failure::{Failure, Kind, Result};
use ptx_explorer_protocol::text::{NotText, decode};
use ptx_explorer_source::{printable, utf8};
use std::{
    borrow::Cow,
    path::{Path, PathBuf},
};

/// How much of a file tells whether it is binary. Git looks at as much.
const SNIFFED_BYTES: usize = 8000;

/// As it is printed: with `/` on every system, and with no `./` in front.
fn shown(path: &Path) -> String {
    let path = path.strip_prefix(".").unwrap_or(path).display().to_string();
    path.replace(std::path::MAIN_SEPARATOR, "/")
}

fn too_large(folder: &Path, what: String) -> Failure {
    let message =
        format!("{}: --names reads at most {what}; name smaller folders", folder.display());
    Failure::new(Kind::TooLarge, message)
}

/// In the order of their names, without what git ignores and without following links.
fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut walk = WalkBuilder::new(folder);
    // The user's own settings of git would make the report differ between machines.
    walk.hidden(false).ignore(false).git_global(false).git_exclude(false).require_git(false);
    walk.filter_entry(|entry| entry.file_name() != ".git").sort_by_file_name(Ord::cmp);
    let mut files = Vec::new();
    for entry in walk.build() {
        let entry = entry.map_err(|cause| Failure::usage(cause.to_string()))?;
        if entry.file_type().is_some_and(|kind| kind.is_file()) {
            files.push(entry.into_path());
        }
        if files.len() > SOURCE_FILES {
            return Err(too_large(folder, format!("{SOURCE_FILES} files")));
        }
    }
    Ok(files)
}

/// `None` for a binary file.
fn as_text(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let is_binary = |bytes: &[u8]| bytes.iter().take(SNIFFED_BYTES).any(|&byte| byte == 0);
    match decode(bytes) {
        Ok(text) => (!is_binary(text.as_bytes())).then_some(text),
        Err(NotText::Utf8(_, bytes)) => (!is_binary(bytes)).then(|| utf8::escaped(bytes).into()),
        Err(NotText::Utf16) => None,
    }
}

/// Tells whether anything in it is a name or a target.
fn read_folder(reading: &mut Reading<'_, '_>, folder: &Path) -> Result<bool> {
    let (mut files, mut total) = (Vec::new(), 0);
    for path in files_under(folder)? {
        let size = path.metadata().map_err(|cause| Failure::file(&path, cause))?.len();
        if size > PASTED_BYTES as u64 {
            let (path, most) = (printable(&shown(&path)), PASTED_BYTES >> 20);
            eprintln!("warning: {path} has more than {most} MiB, and was not read");
        } else {
            total += size;
            files.push(path);
        }
    }
    if total > SOURCE_BYTES as u64 {
        return Err(too_large(folder, format!("{} MiB", SOURCE_BYTES >> 20)));
    }
    let mut has_names = false;
    for path in files {
        if let Some(text) = as_text(&read_bytes(&path, PASTED_BYTES)?) {
            has_names |= reading.add_source(&shown(&path), &text);
        }
    }
    Ok(has_names)
}

/// What the words of a command line and its `--names` stand for. `None` if there are neither.
pub fn found(
    timeline: &Timeline<'_>,
    words: &[String],
    paths: &[PathBuf],
) -> Result<Option<Found>> {
    // A shell makes several words of `--names src/*.cpp`.
    let is_path = |word: &&String| {
        !paths.is_empty()
            && Path::new(word).exists()
            && timeline.matching(names::short(word)).is_empty()
    };
    let (more, named): (Vec<_>, Vec<_>) = words.iter().partition(is_path);
    let mut reading = Reading::new(timeline);
    for path in paths.iter().map(PathBuf::as_path).chain(more.into_iter().map(Path::new)) {
        let file = (path.as_os_str() != "-").then(|| shown(path));
        let has_names = match file.is_some() && path.is_dir() {
            true => read_folder(&mut reading, path)?,
            false => reading.add(file.as_deref(), &read_escaped(path, PASTED_BYTES)?),
        };
        if !has_names {
            eprintln!("warning: no name was found in {}", path.display());
        }
    }
    let mut found = reading.finish();
    found.names.splice(..0, named.into_iter().map(|name| names::short(name).to_owned()));
    Ok((!words.is_empty() || !paths.is_empty()).then_some(found))
}
