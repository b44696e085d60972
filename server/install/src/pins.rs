//! The files in `server/install/pins`: each toolchain's exact contents, written by `cargo xtask pin`.

use std::collections::HashMap;
use std::sync::LazyLock;

use ring::digest::{Context, SHA256};
use serde::{Deserialize, Serialize};

use crate::Error;

/// Each file's stem and text.
pub(crate) const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/pins.rs"));

/// One toolchain. `cargo xtask pin` fills in `packages`; people write the rest.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Pins {
    pub version: String,
    /// The conda match specs whose solution is `packages`.
    #[serde(default)]
    pub specs: Vec<String>,
    /// Specs of packages that are taken without their dependencies, which the kept files do not use.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub alone: Vec<String>,
    /// Packages of the solution that are left out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub omit: Vec<String>,
    /// Globs for the packages' files that are unpacked.
    #[serde(default)]
    pub keep: Vec<String>,
    /// Conda packages, as `subdir/file` in the channel. With `wheels`, these are only the Python
    /// that fetches them.
    #[serde(default)]
    pub packages: Vec<Archive>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wheels: Option<Wheels>,
}

/// An LLVM that comes as static libraries in Python wheels.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Wheels {
    pub files: Vec<Archive>,
    /// The folder in the wheels that holds `lib` and `include`.
    pub root: String,
    /// The LLVM components whose C API the linked library exports.
    pub export: Vec<String>,
    /// The back ends that are not unpacked.
    pub skip: Vec<String>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Archive {
    pub file: String,
    pub sha256: String,
    pub size: u64,
}

impl Archive {
    /// The file's name, without the channel's subdirectory.
    pub fn name(&self) -> &str {
        self.file.rsplit('/').next().unwrap_or(&self.file)
    }
}

impl Pins {
    /// The pins that were compiled in from the file with this stem, if there is one.
    pub(crate) fn of(stem: &str) -> Result<Option<&'static Pins>, Error> {
        static PARSED: LazyLock<HashMap<&str, serde_json::Result<Pins>>> = LazyLock::new(|| {
            let parse = |&(stem, text)| (stem, serde_json::from_str(text));
            FILES.iter().map(parse).collect()
        });
        match PARSED.get(stem) {
            Some(Ok(pins)) => Ok(Some(pins)),
            Some(Err(error)) => Err(Error::Pins { name: stem.into(), cause: error.to_string() }),
            None => Ok(None),
        }
    }

    pub fn download_bytes(&self) -> u64 {
        let wheels = self.wheels.iter().flat_map(|wheels| &wheels.files);
        let archives = self.packages.iter().chain(wheels);
        archives.map(|archive| archive.size).sum()
    }
}

/// A short hash of all that decides a toolchain's files. It is part of the folder's name, so new
/// pins never pass off an old install as theirs.
pub(crate) fn fingerprint<'a>(all: impl IntoIterator<Item = &'a Pins>) -> String {
    let mut hash = Context::new(&SHA256);
    for pins in all {
        let (archives, choices) = match &pins.wheels {
            Some(wheels) => (&wheels.files, &wheels.export),
            None => (&pins.packages, &pins.keep),
        };
        for line in archives.iter().map(|file| &file.sha256).chain(choices) {
            hash.update(line.as_bytes());
            hash.update(b"\n");
        }
    }
    hex::encode(&hash.finish().as_ref()[..4])
}
