//! Finds the files that a module was compiled from, so that a report can quote them.

use crate::limits::{QUOTED_FILE_BYTES, QUOTED_FILES, SEARCHED_FOLDERS};
use ptx_explorer_check::{
    render::{Listing, Source},
    source_map,
};
use ptx_explorer_source::{SourceFile, SourceMap, SourcePlace};
use std::{
    collections::HashSet,
    env,
    fs::{self, File},
    io::Read,
    path::{Component, Path, PathBuf},
};

/// A module can name any file, and its report may end up in a public log. So only these are read.
const EXTENSIONS: [&str; 22] = [
    "c", "c++", "cc", "cl", "cpp", "cu", "cuf", "cuh", "cxx", "f90", "h", "hh", "hpp", "hxx",
    "inc", "inl", "jl", "mlir", "mojo", "py", "rs", "zig",
];

fn read_source(path: &Path) -> Option<String> {
    let real = path.canonicalize().ok()?;
    let extension = real.extension()?.to_str()?.to_ascii_lowercase();
    let facts = fs::metadata(&real).ok()?;
    if !EXTENSIONS.contains(&&*extension) || !facts.is_file() || facts.len() > QUOTED_FILE_BYTES {
        return None;
    }
    let mut bytes = Vec::new();
    File::open(real).ok()?.take(QUOTED_FILE_BYTES).read_to_end(&mut bytes).ok()?;
    // It is only shown, and a comment in another encoding is no reason not to.
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

/// The recorded path, and then ever shorter ends of it, beside the module and in the working folder.
fn candidates(recorded: &Path, module: &Path) -> Vec<PathBuf> {
    let beside = module.parent().unwrap_or(Path::new(""));
    let names = recorded.components().rev().take_while(|part| matches!(part, Component::Normal(_)));
    let mut names: Vec<_> = names.take(SEARCHED_FOLDERS + 1).collect();
    names.reverse();
    let ends = (0..names.len()).map(|skipped| PathBuf::from_iter(&names[skipped..]));
    [recorded.into()].into_iter().chain(ends).flat_map(|end| [beside.join(&end), end]).collect()
}

/// From the working folder if it lies under it, which is how GitHub wants it too.
pub fn shown(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    let path = path.strip_prefix(here).unwrap_or(path);
    path.strip_prefix(".").unwrap_or(path).display().to_string()
}

fn find(map: &SourceMap, file: &SourceFile, module: &Path) -> Source {
    let recorded = PathBuf::from(file.path());
    let found = candidates(&recorded, module).into_iter().find_map(|path| {
        let text = read_source(&path).filter(|text| map.could_be(file, text))?;
        Some(Source { path: shown(&path), text: Some(text) })
    });
    found.unwrap_or_else(|| Source { path: shown(&recorded), text: None })
}

/// Gives a listing the files of its frames, and those of `more` places.
pub fn with_sources<'a, 'p>(
    mut listing: Listing<'a>,
    more: impl IntoIterator<Item = &'p SourcePlace>,
) -> Listing<'a> {
    let module = Path::new(listing.path);
    listing.is_compiled = module.extension().is_some_and(|it| it == "cu" || it == "cuh");
    let mut seen = HashSet::new();
    let more = more.into_iter().map(|place| place.file.clone());
    let names = listing.frames().map(|place| place.file.clone()).chain(more);
    let names: Vec<_> = names.filter(|name| seen.insert(name.clone())).take(QUOTED_FILES).collect();
    if names.is_empty() {
        return listing;
    }
    let map = source_map(listing.text);
    for name in names {
        if let Some(file) = map.file(&name) {
            listing.is_compiled |= file.name == listing.path;
            listing.sources.insert(name, find(&map, file, module));
        }
    }
    listing
}
