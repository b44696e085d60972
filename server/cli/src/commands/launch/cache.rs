//! Finds what lies beside a kernel, as in Triton's cache.

use crate::{input, limits::IR_FILE_BYTES};
use ptx_explorer_jobs::failure::{Failure, Result};
use ptx_explorer_launch::fit::{Hints, Metadata};
use ptx_explorer_ptx::{Sm, is_ptx};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// How the file starts that lists a kernel's files.
const GROUP: &str = "__grp__";
/// Those that may have the kernel's signature. The later stages have its final parameters.
const SOURCES: [&str; 4] = ["ttgir", "ttir", "source", "cu"];
/// Triton's files that are no module.
const OTHERS: [&str; 7] = ["json", "ttgir", "ttir", "glir", "source", "cubin", "sass"];
/// How many kernels an error lists.
const LISTED: usize = 12;

pub struct Located {
    pub module: PathBuf,
    pub hints: Hints,
}

fn read_metadata(path: &Path) -> Result<Metadata> {
    let text = input::read_text(path, IR_FILE_BYTES)?;
    Metadata::parse(&text).map_err(|error| Failure::usage(error).in_file(path))
}

/// The PTX of the one kernel in a folder, or in the folders of a whole cache.
pub fn only_kernel(folder: &Path, kernel: Option<&str>) -> Result<PathBuf> {
    let mut found = Vec::new();
    for entry in WalkDir::new(folder).max_depth(2).sort_by_file_name() {
        let path = entry.map_err(|cause| Failure::file(folder, cause))?.into_path();
        if path.extension().is_some_and(|end| end == "ptx")
            && kernel.is_none_or(|kernel| path.file_stem().is_some_and(|stem| stem == kernel))
        {
            found.push(path);
        }
    }
    let named = kernel.map(|kernel| format!(" named `{kernel}`")).unwrap_or_default();
    let listed: Vec<_> =
        found.iter().take(LISTED).map(|it| format!("\n  {}", it.display())).collect();
    let message = match &found[..] {
        [one] => return Ok(one.clone()),
        [] => format!("this folder has no PTX of a kernel{named}"),
        all => format!(
            "this folder has {} kernels{named}; give one, such as{}",
            all.len(),
            listed.concat()
        ),
    };
    Err(Failure::usage(message).in_file(folder))
}

/// The target of IR in Triton's cache, which does not say it itself.
pub fn sm_of(path: &Path, module: &str) -> Option<Sm> {
    let json = Some(path.with_extension("json")).filter(|json| !is_ptx(module) && json.is_file());
    read_metadata(&json?).ok()?.sm()
}

/// The module that a file or a folder stands for.
pub fn locate(path: &Path, kernel: Option<&str>) -> Result<Located> {
    let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let is_other = path.extension().is_some_and(|end| OTHERS.iter().any(|other| end == *other));
    let ptx = path.with_file_name(name.trim_start_matches(GROUP)).with_extension("ptx");
    let module = match path {
        _ if path == Path::new("-") => {
            return Ok(Located { module: path.into(), hints: Hints::default() });
        }
        _ if path.is_dir() => only_kernel(path, kernel)?,
        _ if is_other && path.is_file() && ptx.is_file() => ptx,
        _ => path.into(),
    };
    let json = module.with_extension("json");
    let group = json.file_name().map(|name| format!("{GROUP}{}", name.to_string_lossy()));
    // Outside a cache, a file of that name may well be a launch.
    let metadata = match group.is_some_and(|group| json.with_file_name(group).is_file()) {
        true => Some(read_metadata(&json)?),
        false => json.is_file().then(|| read_metadata(&json).ok()).flatten(),
    };
    let sources = SOURCES.iter().map(|end| module.with_extension(end));
    let sources = sources.filter(|source| *source != module && source.is_file());
    let sources = sources.map(|source| input::read_escaped(&source, IR_FILE_BYTES));
    let hints = Hints { sources: sources.collect::<Result<_>>()?, metadata };
    Ok(Located { module, hints })
}
