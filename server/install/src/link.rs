//! Links LLVM's static libraries into a shared one that exports the C API.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::error::AtPath;
use crate::pins::Wheels;
use crate::{Error, Tool};

/// Where conda-forge puts a release's library, and so where a linked one goes.
pub(crate) fn library_path(major: u32) -> String {
    format!("lib/libLLVM-{major}.so")
}

/// Fails before anything is downloaded if the link could not be made.
pub(crate) fn check_programs(tool: Tool) -> Result<(), Error> {
    for program in ["c++", "nm"] {
        output_of(program, Command::new(program).arg("--version"))
            .map_err(|_| Error::NoCompiler { title: tool.title(), program })?;
    }
    Ok(())
}

/// Replaces the static libraries in `prefix` with the shared one.
pub(crate) fn shared_library(
    major: u32,
    wheels: &Wheels,
    prefix: &Path,
    scratch: &Path,
) -> Result<(), Error> {
    let lib = prefix.join("lib");
    let archives = archives_in(&lib)?;
    let symbols = c_api(&lib, &wheels.export)?;

    // With everything else local, the loader has almost no symbols to look up, and the linker can
    // drop what the C API does not reach.
    let script = scratch.join("exports.map");
    fs::write(&script, "{ global: LLVM*; local: *; };\n").at(&script)?;
    output_of(
        "linking libLLVM with `c++` (LLVM 22 needs no link)",
        Command::new("c++")
            .args(["-shared", "-pthread", "-o"])
            .arg(prefix.join(library_path(major)))
            .arg("-Wl,-Bsymbolic,--gc-sections,--strip-all,--no-undefined")
            .args(["-Xlinker", "--version-script", "-Xlinker"])
            .arg(&script)
            .args(symbols.iter().map(|symbol| format!("-Wl,-u,{symbol}")))
            .arg("-Wl,--start-group")
            .args(&archives)
            .args(["-Wl,--end-group", "-ldl", "-lrt"]),
    )?;
    archives.iter().try_for_each(|it| fs::remove_file(it).at(it))
}

fn archives_in(lib: &Path) -> Result<BTreeSet<PathBuf>, Error> {
    let entries = fs::read_dir(lib).at(lib)?;
    entries.map(|entry| Ok(entry.at(lib)?.path())).collect()
}

/// The C functions that these components define. C++ names are mangled, so none starts with `LLVM`.
fn c_api(lib: &Path, components: &[String]) -> Result<BTreeSet<String>, Error> {
    let listing = output_of(
        "listing LLVM's symbols with `nm`",
        Command::new("nm")
            .args(["--extern-only", "--defined-only", "--portability"])
            .args(components.iter().map(|it| format!("libLLVM{it}.a")))
            .current_dir(lib),
    )?;
    let names = listing.lines().filter_map(|line| line.split(' ').next());
    let names = names.filter(|name| name.starts_with("LLVM"));
    Ok(names.map(str::to_owned).collect())
}

/// Runs a program for its standard output; a failure carries what the program said.
fn output_of(task: &'static str, command: &mut Command) -> Result<String, Error> {
    let output = match command.stdin(Stdio::null()).output() {
        Ok(run) if run.status.success() => return Ok(String::from_utf8_lossy(&run.stdout).into()),
        Ok(run) => format!("{}({})", String::from_utf8_lossy(&run.stderr), run.status),
        Err(error) => format!("{}: {error}", command.get_program().display()),
    };
    Err(Error::Program { task, output })
}
