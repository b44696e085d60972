//! Finds the parts of an installed or locally built LLVM.

use super::Installation;
use crate::{
    failure::{Failure, Result},
    limits::COMMAND_TIME,
    worker,
};
use ptx_explorer_toolchain::{Engine, Job};
use std::{
    fs,
    path::{Path, PathBuf},
};

const INTRINSICS: &str = "llvm/IR/Intrinsics.td";

fn is_library(path: &Path) -> bool {
    let name = path.file_name().and_then(|name| name.to_str());
    let rest = name.and_then(|name| name.strip_prefix("libLLVM")).unwrap_or_default();
    let is_whole = rest.starts_with(['.', '-']) && !rest.starts_with("-C");
    is_whole && (rest.contains(".so") || rest.ends_with(".dylib")) && path.is_file()
}

fn library_in(prefix: &Path) -> Option<PathBuf> {
    let folders =
        ["lib", "lib64"].into_iter().filter_map(|name| fs::read_dir(prefix.join(name)).ok());
    folders.flatten().flatten().map(|entry| entry.path()).filter(|path| is_library(path)).min()
}

fn program(prefix: &Path, name: &str) -> Option<PathBuf> {
    Some(prefix.join("bin").join(name)).filter(|path| path.is_file())
}

/// An installation has the `.td` files itself. A build folder leaves them in its source.
fn include_in(prefix: &Path) -> Option<PathBuf> {
    let cache = fs::read_to_string(prefix.join("CMakeCache.txt")).unwrap_or_default();
    let source = cache.lines().find_map(|line| line.strip_prefix("LLVM_SOURCE_DIR:STATIC="));
    let folders = [Some(prefix), source.map(Path::new)].into_iter().flatten();
    folders.map(|folder| folder.join("include")).find(|folder| folder.join(INTRINSICS).is_file())
}

fn version(engine: &Engine) -> Option<String> {
    worker(engine.clone(), false, COMMAND_TIME).ok()?.run(&Job::Version).ok()?.output
}

/// `path` is a prefix or a build folder, its `bin` or `lib`, an `llc` or a libLLVM. Given `llc`
/// itself, it is used even where there is a library.
pub fn locate(path: &Path, include: Option<&Path>) -> Result<Installation> {
    let refuse = |path: &Path, cause: &str| Failure::usage(cause).in_file(path);
    let real = |path: &Path| path.canonicalize().map_err(|cause| Failure::file(path, cause));
    let found = real(path)?;
    let is_prefix =
        |folder: &&Path| program(folder, "llc").or_else(|| library_in(folder)).is_some();
    let prefix = match found.is_file() {
        true => found.ancestors().nth(2),
        false => found.ancestors().take(2).find(is_prefix),
    };
    let prefix =
        prefix.ok_or_else(|| refuse(path, "it has neither `bin/llc` nor `lib/libLLVM.so`"))?;
    let programs = |llc: PathBuf| {
        let opt = Some(llc.with_file_name("opt")).filter(|opt| opt.is_file());
        Engine::Programs { llc, opt }
    };
    let llc = program(prefix, "llc").map(programs);
    let is_llc = found.file_name().is_some_and(|name| name.to_string_lossy().starts_with("llc"));
    let engine = match found.is_file() {
        true if is_library(&found) => Some(Engine::Library(found.clone())),
        true => is_llc.then(|| programs(found.clone())),
        false => library_in(prefix).map(Engine::Library).or(llc.clone()),
    };
    let engine =
        engine.ok_or_else(|| refuse(path, "it is not an `llc`, a libLLVM or a registry file"))?;
    // It fails with the real cause, such as a missing back end, where a version is only absent.
    let reply = worker(engine.clone(), false, COMMAND_TIME)?.run(&Job::DataLayout)?;
    if reply.output.is_none() {
        let cause =
            reply.first_error().map_or("it does not answer as `llc` does", |error| &error.text);
        return Err(refuse(engine.path(), &format!("it cannot lower for NVPTX: {cause}")));
    }
    // `llc` knows a suffix such as `git`, but a library that was named may not be its own.
    let from_llc = || llc.as_ref().and_then(version);
    let version = if found.is_file() {
        version(&engine).or_else(from_llc)
    } else {
        from_llc().or_else(|| version(&engine))
    };
    let include = match include {
        Some(folder) if folder.join(INTRINSICS).is_file() => Some(real(folder)?),
        Some(folder) => return Err(refuse(folder, &format!("it has no `{INTRINSICS}`"))),
        None => include_in(prefix),
    };
    Ok(Installation {
        version: version.ok_or_else(|| {
            refuse(path, "it does not tell its version, and has no `bin/llc` that does")
        })?,
        engine: Some(engine),
        tblgen: program(prefix, "llvm-tblgen"),
        include,
    })
}
