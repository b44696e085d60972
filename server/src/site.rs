//! The page's files and the data beside them, as `serve` sends them and `export` writes them.

use crate::{
    embedded::{NAMES, RELEASES, SITE},
    failure::{Failure, Result},
};
use flate2::{Compression, read::GzEncoder};
use ptx_explorer_core::site::{NAMES_PATH, RELEASES_PATH, Shipped, release_path};
use std::{borrow::Cow, collections::BTreeMap, fs, io::Read, path::Path};

pub const INDEX: &str = "index.html";

pub const NO_PAGE: &str =
    "this binary was built without the page; build it with `cargo xtask build`";

/// Each file by its path from the site's root, compressed with gzip.
pub struct Site(pub BTreeMap<String, Cow<'static, [u8]>>);

fn deflate(bytes: &[u8]) -> Result<Cow<'static, [u8]>> {
    let mut gzip = Vec::new();
    GzEncoder::new(bytes, Compression::default())
        .read_to_end(&mut gzip)
        .map_err(Failure::machine)?;
    Ok(gzip.into())
}

impl Site {
    /// `page` is a folder whose files take the place of the embedded page.
    pub fn new(page: Option<&Path>) -> Result<Self> {
        let mut files: BTreeMap<_, _> =
            RELEASES.iter().map(|r| (release_path(r.llvm), r.gzip.into())).collect();
        let shipped: Vec<_> =
            RELEASES.iter().map(|r| Shipped { llvm: r.llvm, version: r.version.into() }).collect();
        files.insert(
            RELEASES_PATH.into(),
            deflate(&serde_json::to_vec(&shipped).map_err(Failure::machine)?)?,
        );
        files.insert(NAMES_PATH.into(), NAMES.into());
        let Some(folder) = page else {
            files.extend(SITE.iter().map(|&(path, gzip)| (path.to_owned(), gzip.into())));
            return Ok(Self(files));
        };
        for entry in walkdir::WalkDir::new(folder) {
            let file = entry.map_err(Failure::machine)?.into_path();
            if let Some(path) = file.strip_prefix(folder).ok().filter(|_| file.is_file()) {
                let bytes = fs::read(&file).map_err(|cause| Failure::file(&file, cause))?;
                files.insert(path.to_string_lossy().replace('\\', "/"), deflate(&bytes)?);
            }
        }
        Ok(Self(files))
    }

    pub fn has_page(&self) -> bool {
        self.0.contains_key(INDEX)
    }
}
