//! Keeps a survey's files, so that an interrupted one can go on.

use crate::{Error, Progress, Result, Tools, stages::measure};
use ptx_explorer_measured::{Intrinsic, Release, Stage, StageWriter};
use serde::{Serialize, de::DeserializeOwned};
use std::{
    fs, io,
    path::{Path, PathBuf},
};

/// Intrinsics between two checkpoints.
const CHUNK: usize = 200;

fn at(path: &Path) -> impl Fn(io::Error) -> Error {
    |cause| Error::File { path: path.to_owned(), cause }
}

/// A reader never sees half a file.
fn write_whole(path: &Path, text: &str) -> Result<()> {
    let unfinished = path.with_extension("partial");
    fs::write(&unfinished, text).and_then(|()| fs::rename(&unfinished, path)).map_err(at(path))
}

fn finished_stages(folder: &Path) -> Vec<Stage> {
    Stage::ALL.into_iter().filter(|stage| folder.join(stage.file_name()).exists()).collect()
}

/// Reads the stages that `folder` holds.
pub fn read_release(folder: &Path) -> Result<Release> {
    let read = |stage: &Stage| {
        let path = folder.join(stage.file_name());
        fs::read_to_string(&path).map(|text| text + "\n").map_err(at(&path))
    };
    let text: String = finished_stages(folder).iter().map(read).collect::<Result<_>>()?;
    Release::parse(&text).map_err(|cause| Error::Data { folder: folder.to_owned(), cause })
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

fn checkpoint_folder(folder: &Path, stage: Stage) -> PathBuf {
    folder.join(format!("{}.unfinished", stage.name()))
}

fn remove(path: &Path, how: fn(&Path) -> io::Result<()>) -> Result<()> {
    if path.exists() { how(path).map_err(at(path)) } else { Ok(()) }
}

/// Measures those of `stages` that `folder` lacks, and gives them. `redo` first discards that stage
/// and those that build on it.
pub fn survey(
    tools: &Tools,
    folder: &Path,
    stages: &[Stage],
    redo: Option<Stage>,
    progress: Progress<'_>,
) -> Result<Vec<Stage>> {
    for stage in
        Stage::ALL.into_iter().filter(|stage| redo.is_some_and(|redo| stage.builds_on(redo)))
    {
        remove(&folder.join(stage.file_name()), |path| fs::remove_file(path))?;
        remove(&checkpoint_folder(folder, stage), |path| fs::remove_dir_all(path))?;
    }
    let mut release = match finished_stages(folder)[..] {
        [] => tools.empty_release(),
        _ => read_release(folder)?,
    };
    if release.version != tools.version {
        let (folder, old) = (folder.display(), release.version);
        return Err(Error::Unexpected(format!(
            "{folder} holds LLVM {old}; `--redo targets` measures {} in its place",
            tools.version
        )));
    }
    let missing: Vec<Stage> = stages.iter().copied().filter(|&stage| !release.has(stage)).collect();
    for &stage in &missing {
        let checkpoints = checkpoint_folder(folder, stage);
        fs::create_dir_all(&checkpoints).map_err(at(&checkpoints))?;
        measure(tools, &mut release, stage, &Checkpoints(Some(checkpoints.clone())), progress)?;
        write_whole(&folder.join(stage.file_name()), &StageWriter(&release, stage).text())?;
        remove(&checkpoints, |path| fs::remove_dir_all(path))?;
    }
    Ok(missing)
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
