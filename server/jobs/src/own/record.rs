//! Where an own LLVM is, and its folder in the home.

use crate::failure::{Failure, Result};
use ptx_explorer_install::Store;
use ptx_explorer_measured::{Release, ReleaseId, Stage, StageWriter};
use ptx_explorer_survey::write_whole;
use ptx_explorer_toolchain::Engine;
use serde::{Deserialize, Serialize};
use std::{fs, path::PathBuf};

/// The version of [`RECORD`]'s format.
const FORMAT: u32 = 1;
const RECORD: &str = "toolchain.json";

/// The stages joined, for the page and for other machines.
const REGISTRY: &str = "registry.jsonl";

/// Where an LLVM is. A registry that came as a file has no engine.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Installation {
    pub version: String,
    pub engine: Option<Engine>,
    pub tblgen: Option<PathBuf>,
    /// Holds `llvm/IR/Intrinsics.td`.
    pub include: Option<PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    format: u32,
    #[serde(flatten)]
    installation: Installation,
}

#[derive(Debug, Clone)]
pub struct Own {
    pub id: ReleaseId,
    pub folder: PathBuf,
    pub installation: Installation,
}

impl Own {
    pub fn new(store: &Store, id: ReleaseId, installation: Installation) -> Result<Self> {
        if id.shipped().is_some() {
            let message = format!("`{id}` is a number, and those name the shipped releases");
            return Err(Failure::usage(message));
        }
        Ok(Self { id, folder: store.home().join("own").join(id.as_str()), installation })
    }

    fn read(store: &Store, id: ReleaseId) -> Result<Self> {
        let own = Self::new(store, id, Installation::default())?;
        let path = own.folder.join(RECORD);
        let bytes = fs::read(&path).map_err(|cause| Failure::file(&path, cause))?;
        match serde_json::from_slice(&bytes).map_err(|cause| Failure::file(&path, cause))? {
            Record { format: FORMAT, installation } => Ok(Self { installation, ..own }),
            Record { format, .. } => Err(Failure::other_format(&path, format, FORMAT)),
        }
    }

    /// One that cannot be read is reported and left out, so that it stops no other command.
    pub fn all(store: &Store) -> Vec<Self> {
        let folders = fs::read_dir(store.home().join("own")).into_iter().flatten().flatten();
        let added = folders.filter(|folder| folder.path().join(RECORD).exists());
        let ids = added.filter_map(|folder| folder.file_name().to_str()?.parse().ok());
        let report = |failure: &Failure| eprintln!("warning: {}", failure.message);
        ids.filter_map(|id| Self::read(store, id).inspect_err(report).ok()).collect()
    }

    /// Keeps the stages of `release` too, each in place of the one that is there.
    pub fn save(&self, release: &Release) -> Result<()> {
        fs::create_dir_all(&self.folder).map_err(|cause| Failure::file(&self.folder, cause))?;
        for &stage in &release.stages {
            write_whole(&self.folder.join(stage.file_name()), &StageWriter(release, stage).text())?;
        }
        let record = Record { format: FORMAT, installation: self.installation.clone() };
        let json = serde_json::to_string_pretty(&record).map_err(Failure::machine)?;
        Ok(write_whole(&self.folder.join(RECORD), &json)?)
    }

    pub fn has(&self, stage: Stage) -> bool {
        self.folder.join(stage.file_name()).exists()
    }

    /// Writes the registry as one file, and gives its path.
    pub fn export(&self, release: &Release, path: Option<PathBuf>) -> Result<PathBuf> {
        let path = path.unwrap_or_else(|| self.folder.join(REGISTRY));
        fs::write(&path, release.text()).map_err(|cause| Failure::file(&path, cause))?;
        Ok(path)
    }

    pub fn remove(&self) -> Result<()> {
        fs::remove_dir_all(&self.folder).map_err(|cause| Failure::file(&self.folder, cause))
    }
}
