//! The folder of the grammar's files, and the finished parts of a stage that was interrupted.

use crate::error::{Error, Result};
use ptx_explorer_measured::grammar::{GrammarFile, GrammarStage};
use serde::{Serialize, de::DeserializeOwned};
use std::{
    fs,
    path::{Path, PathBuf},
};

pub struct Folder<'a>(pub &'a Path);

/// A reader never sees half a file.
fn write_whole(path: &Path, text: &str) -> Result<()> {
    let unfinished = path.with_extension("partial");
    let write = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        fs::write(&unfinished, text)?;
        fs::rename(&unfinished, path)
    };
    write().map_err(|cause| Error::file(path, cause))
}

impl Folder<'_> {
    fn path(&self, stage: GrammarStage) -> PathBuf {
        self.0.join(stage.file_name())
    }

    fn checkpoints(&self, stage: GrammarStage) -> PathBuf {
        self.0.join(format!("{}.partial.d", stage.name()))
    }

    pub fn has(&self, stage: GrammarStage) -> bool {
        self.path(stage).exists()
    }

    /// What `read` makes of a stage's file.
    pub fn read<T>(
        &self,
        stage: GrammarStage,
        read: impl FnOnce(GrammarFile<'_>) -> std::result::Result<T, String>,
    ) -> Result<T> {
        let path = self.path(stage);
        let text = fs::read_to_string(&path).map_err(|cause| Error::file(&path, cause))?;
        GrammarFile::read(stage, &text).and_then(read).map_err(|cause| Error::file(&path, cause))
    }

    pub fn write(&self, file: &GrammarFile<'_>) -> Result<()> {
        write_whole(&self.path(file.stage), &file.text())?;
        self.drop_checkpoints(file.stage)
    }

    fn drop_checkpoints(&self, stage: GrammarStage) -> Result<()> {
        let path = self.checkpoints(stage);
        if path.exists() {
            fs::remove_dir_all(&path).map_err(|cause| Error::file(&path, cause))
        } else {
            Ok(())
        }
    }

    pub fn discard(&self, stage: GrammarStage) -> Result<()> {
        if self.has(stage) {
            fs::remove_file(self.path(stage))
                .map_err(|cause| Error::file(&self.path(stage), cause))?;
        }
        self.drop_checkpoints(stage)
    }

    /// The part of a stage that has this name: from an earlier run, or else measured and kept.
    pub fn kept<T: Serialize + DeserializeOwned>(
        &self,
        stage: GrammarStage,
        name: &str,
        measure: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let path = self.checkpoints(stage).join(format!("{name}.json"));
        if let Some(kept) =
            fs::read(&path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok())
        {
            return Ok(kept);
        }
        let measured = measure()?;
        write_whole(
            &path,
            &serde_json::to_string(&measured).map_err(|cause| Error::file(&path, cause))?,
        )?;
        Ok(measured)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_finished_part_is_not_measured_again_until_its_stage_is_discarded() {
        let temporary = tempfile::tempdir().unwrap();
        let (folder, stage) = (Folder(temporary.path()), GrammarStage::Forms);
        assert_eq!(folder.kept(stage, "cp.async", || Ok(1)).unwrap(), 1);
        assert!(
            folder
                .kept::<u8>(stage, "cp", || Err(Error::Unexpected("interrupted".into())))
                .is_err()
        );
        let parts = ["cp.async", "cp"].map(|name| folder.kept(stage, name, || Ok(2)).unwrap());
        assert_eq!(parts, [1, 2]);
        folder.discard(stage).unwrap();
        assert_eq!(folder.kept(stage, "cp.async", || Ok(3)).unwrap(), 3);
    }
}
