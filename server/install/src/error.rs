//! Why a toolchain could not be installed, and what to do about it.

use std::io;
use std::path::{Path, PathBuf};

/// Each message is complete: it holds its cause, so none has a `source`.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "there is no toolchain `{0}`; the choices are a shipped release such as 22, its 22-dev, ptxas, cuda, wasm and node"
    )]
    UnknownTool(String),

    #[error("this user has no cache folder; set PTX_EXPLORER_HOME to a folder for the toolchains")]
    NoHome,

    #[error(
        "{title} is pinned for Linux on x86-64 only, and this is {} on {}; run the server on such a machine",
        std::env::consts::OS,
        std::env::consts::ARCH
    )]
    UnsupportedHost { title: String },

    #[error(
        "{title} is not installed, and offline mode forbids the download; without --offline and \
         PTX_EXPLORER_OFFLINE, run `ptx-explorer toolchain install {name}`"
    )]
    Offline { title: String, name: String },

    #[error(
        "{title} comes as static libraries, and linking them needs `{program}`, which does not run here; \
         install a C++ compiler (Debian: `apt install g++`), or use LLVM 22, which needs none"
    )]
    NoCompiler { title: String, program: &'static str },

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

    #[error("the pins of `{name}` are damaged: {cause}; restore server/install/pins from git")]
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
