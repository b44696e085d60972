//! Why a toolchain could not be installed, and what to do about it.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::Tool;

/// Each message is complete: it holds its cause, so none has a `source`.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "there is no toolchain `{0}`; the choices are a shipped release such as 22, its 22-dev, ptxas, wasm and node"
    )]
    UnknownTool(String),

    #[error("this user has no cache folder; set PTX_EXPLORER_HOME to a folder for the toolchains")]
    NoHome,

    #[error(
        "{} is pinned for Linux on x86-64 only, and this is {} on {}; run the server on such a machine",
        .0.title(), std::env::consts::OS, std::env::consts::ARCH
    )]
    UnsupportedHost(Tool),

    #[error(
        "{} is not installed, and offline mode forbids the download; without --offline and \
         PTX_EXPLORER_OFFLINE, run `ptx-explorer toolchain install {}`",
        .0.title(), .0
    )]
    Offline(Tool),

    #[error(
        "{} comes as static libraries, and linking them needs `{program}`, which does not run here; \
         install a C++ compiler (Debian: `apt install g++`), or use LLVM 22, which needs none",
        tool.title()
    )]
    NoCompiler { tool: Tool, program: &'static str },

    #[error(
        "could not download {url}: {cause}; check the network (HTTPS_PROXY and SSL_CERT_FILE are \
         honoured), or set PTX_EXPLORER_MIRROR to a mirror of conda-forge"
    )]
    Download { url: String, cause: String },

    #[error(
        "{file} has SHA-256 {found}, but {expected} is pinned, so it was discarded; \
         check the mirror or proxy that served it"
    )]
    HashMismatch { file: String, expected: String, found: String },

    #[error("could not unpack {}: {cause}; check the free disk space and try again", archive.display())]
    Unpack { archive: PathBuf, cause: String },

    #[error("{task} failed:\n{output}")]
    Program { task: &'static str, output: String },

    #[error("the pins of `{name}` are damaged: {cause}; restore install/pins from git")]
    Pins { name: String, cause: String },

    #[error(
        "{}: {cause}; PTX_EXPLORER_HOME moves the toolchains to another folder",
        path.display()
    )]
    Io { path: PathBuf, cause: io::Error },
}

/// Names the path in a file system error.
pub(crate) trait AtPath<T> {
    fn at(self, path: &Path) -> Result<T, Error>;
}

impl<T> AtPath<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T, Error> {
        self.map_err(|cause| Error::Io { path: path.to_owned(), cause })
    }
}

/// Runs a program for its standard output; a failure carries what the program said.
pub(crate) fn output_of(task: &'static str, command: &mut Command) -> Result<String, Error> {
    let output = match command.stdin(Stdio::null()).output() {
        Ok(run) if run.status.success() => return Ok(String::from_utf8_lossy(&run.stdout).into()),
        Ok(run) => format!("{}({})", String::from_utf8_lossy(&run.stderr), run.status),
        Err(error) => format!("{}: {error}", command.get_program().display()),
    };
    Err(Error::Program { task, output })
}
