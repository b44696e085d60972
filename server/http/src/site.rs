//! The page's files and the data beside them, as `serve` sends them and `export` writes them.

use flate2::{
    Compression,
    read::{GzDecoder, GzEncoder},
};
use ptx_explorer_catalog::versions::Timeline;
use ptx_explorer_jobs::{
    embedded::FINGERPRINT,
    failure::{Failure, Result},
    releases::{self, Entry, Origin},
};
use ptx_explorer_measured::{Stage, StageWriter};
use ptx_explorer_protocol::site::{NAMES_PATH, RELEASES_PATH, Slice, deferred_path, release_path};
use ring::digest::{Context, SHA256};
use std::{borrow::Cow, collections::BTreeMap, fs, io::Read, path::Path};

// `PAGE_FILES`: each one's path and gzip.
include!(concat!(env!("OUT_DIR"), "/page_files.rs"));

pub const INDEX: &str = "index.html";

pub const NO_PAGE: &str =
    "this binary was built without the page; build it with `cargo xtask build`";

pub type Gzip = Cow<'static, [u8]>;

/// Some files take a moment to make, so none is made until it is wanted.
#[derive(Clone)]
pub enum Source {
    Ready(Gzip),
    /// Made here, not by the build, so that it has the user's own releases.
    Names,
    Stages {
        entry: &'static Entry,
        deferred: bool,
    },
    Slice(&'static Entry, Slice),
}

/// Each file by its path from the site's root.
pub struct Site(pub BTreeMap<String, Source>);

pub fn deflate(bytes: &[u8]) -> Result<Gzip> {
    let mut gzip = Vec::new();
    GzEncoder::new(bytes, Compression::default())
        .read_to_end(&mut gzip)
        .map_err(Failure::machine)?;
    Ok(gzip.into())
}

pub fn inflate(gzip: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    GzDecoder::new(gzip).read_to_end(&mut bytes).expect("only our own gzip is inflated");
    bytes
}

fn json(value: &impl serde::Serialize) -> Result<Gzip> {
    deflate(&serde_json::to_vec(value).map_err(Failure::machine)?)
}

impl Source {
    pub fn gzip(&self) -> Result<Gzip> {
        match *self {
            Self::Ready(ref gzip) => Ok(gzip.clone()),
            Self::Names => {
                // Copies, so that what the index reads of them is not kept.
                let releases: Vec<_> = releases::every_release()?.into_iter().cloned().collect();
                json(&Timeline::new(releases.iter().collect()).index())
            }
            Self::Stages { entry: Entry { origin: Origin::Shipped(shipped), .. }, deferred } => {
                let stages = Stage::ALL.into_iter().filter(|stage| stage.is_deferred() == deferred);
                let lines: Vec<_> =
                    stages.flat_map(|stage| shipped.lines(stage)).chain([&[][..]]).collect();
                deflate(&lines.join(&b'\n'))
            }
            Self::Stages { entry, deferred } => {
                let release = entry.release()?;
                let stages = release.stages.iter().filter(|stage| stage.is_deferred() == deferred);
                deflate(
                    stages
                        .map(|&stage| StageWriter(release, stage).text())
                        .collect::<String>()
                        .as_bytes(),
                )
            }
            Self::Slice(entry, slice) => deflate(slice.of(entry.release()?).text().as_bytes()),
        }
    }
}

impl Site {
    /// `page` is a folder whose files take the place of the embedded page.
    pub fn new(page: Option<&Path>) -> Result<Self> {
        let listed: Vec<_> = releases::readable().iter().map(|entry| entry.listed()).collect();
        let mut files = BTreeMap::from([
            (RELEASES_PATH.to_owned(), Source::Ready(json(&listed)?)),
            (NAMES_PATH.to_owned(), Source::Names),
        ]);
        for &entry in releases::readable() {
            files.insert(release_path(entry.id), Source::Stages { entry, deferred: false });
            files.insert(deferred_path(entry.id), Source::Stages { entry, deferred: true });
            files.extend(
                Slice::all().map(|slice| (slice.path(entry.id), Source::Slice(entry, slice))),
            );
        }
        let Some(folder) = page else {
            files.extend(
                PAGE_FILES
                    .iter()
                    .map(|&(path, gzip)| (path.to_owned(), Source::Ready(gzip.into()))),
            );
            return Ok(Self(files));
        };
        for entry in walkdir::WalkDir::new(folder) {
            let file = entry.map_err(Failure::machine)?.into_path();
            if let Some(path) = file.strip_prefix(folder).ok().filter(|_| file.is_file()) {
                let bytes = fs::read(&file).map_err(|cause| Failure::file(&file, cause))?;
                files.insert(
                    path.to_string_lossy().replace('\\', "/"),
                    Source::Ready(deflate(&bytes)?),
                );
            }
        }
        Ok(Self(files))
    }

    /// Changes whenever a file does. Names and slices follow from the stages and the page's code.
    pub fn hash(&self) -> Result<String> {
        let mut hash = Context::new(&SHA256);
        for (path, source) in &self.0 {
            hash.update(path.as_bytes());
            match source {
                Source::Stages { entry, .. } if entry.own().is_none() => {
                    hash.update(&FINGERPRINT.to_le_bytes())
                }
                Source::Ready(_) | Source::Stages { .. } => hash.update(&source.gzip()?),
                Source::Names | Source::Slice(..) => {}
            }
        }
        Ok(data_encoding::HEXLOWER.encode(&hash.finish().as_ref()[..8]))
    }

    /// For a file host: the script that has `app/editor/src/offline.ts` store all the other files.
    pub fn add_offline_script(&mut self) -> Result<()> {
        let site =
            serde_json::json!({ "hash": self.hash()?, "files": Vec::from_iter(self.0.keys()) });
        let script = format!("self.site = {site};\nimportScripts(\"pkg/web/offline.js\");\n");
        self.0.insert("offline.js".into(), Source::Ready(deflate(script.as_bytes())?));
        Ok(())
    }

    pub fn has_page(&self) -> bool {
        self.0.contains_key(INDEX)
    }
}
