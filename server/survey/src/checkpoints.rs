//! Keeps the finished parts of a stage, so that an interrupted one can go on.

use crate::{Error, Result};
use ptx_explorer_measured::Intrinsic;
use serde::{Serialize, de::DeserializeOwned};
use std::{
    fs, io,
    path::{Path, PathBuf},
};

/// Intrinsics between two checkpoints.
const CHUNK: usize = 200;

pub fn at(path: &Path) -> impl Fn(io::Error) -> Error {
    |cause| Error::File { path: path.to_owned(), cause }
}

/// A reader never sees half a file.
pub fn write_whole(path: &Path, text: &str) -> Result<()> {
    let unfinished = path.with_extension("partial");
    fs::write(&unfinished, text).and_then(|()| fs::rename(&unfinished, path)).map_err(at(path))
}

/// Where a stage keeps its finished chunks.
pub struct Checkpoints(pub Option<PathBuf>);

impl Checkpoints {
    pub fn in_chunks<T: Serialize + DeserializeOwned>(
        &self,
        intrinsics: &[Intrinsic],
        report: impl Fn(usize),
        mut measure: impl FnMut(&[Intrinsic]) -> Result<Vec<T>>,
    ) -> Result<Vec<T>> {
        let mut records = Vec::new();
        for chunk in intrinsics.chunks(CHUNK) {
            let path = self.0.as_ref().map(|folder| folder.join(format!("{}.json", records.len())));
            let kept = path
                .as_ref()
                .and_then(|path| serde_json::from_slice::<Vec<T>>(&fs::read(path).ok()?).ok());
            let measured = match kept.filter(|kept| kept.len() == chunk.len()) {
                Some(kept) => kept,
                None => measure(chunk)?,
            };
            if let Some(path) = &path {
                write_whole(
                    path,
                    &serde_json::to_string(&measured).map_err(io::Error::from).map_err(at(path))?,
                )?;
            }
            records.extend(measured);
            report(records.len());
        }
        Ok(records)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interrupted_stage_measures_only_what_it_had_not_finished() {
        let folder = tempfile::tempdir().unwrap();
        let checkpoints = Checkpoints(Some(folder.path().to_owned()));
        let intrinsics = vec![Intrinsic::default(); 2 * CHUNK + 1];
        let interrupted = checkpoints.in_chunks(&intrinsics, drop, |chunk| match chunk.len() {
            CHUNK => Ok(vec!["first run".to_owned(); CHUNK]),
            _ => Err(Error::Unexpected("interrupted".into())),
        });
        assert!(interrupted.is_err());
        let records = checkpoints
            .in_chunks(&intrinsics, drop, |chunk| Ok(vec!["second run".to_owned(); chunk.len()]))
            .unwrap();
        assert_eq!(records[2 * CHUNK - 1..], ["first run", "second run"]);
    }
}
