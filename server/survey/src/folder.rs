//! Reads a survey's folder, and measures the stages that it lacks.

use crate::{
    Error, Progress, Result, Tools,
    checkpoints::{Checkpoints, at, write_whole},
    stages::measure,
};
use ptx_explorer_measured::{Release, Stage, StageWriter, keep_lines};
use ptx_explorer_source::without_mark;
use std::{
    fs, io,
    path::{Path, PathBuf},
};

fn finished_stages(folder: &Path) -> Vec<Stage> {
    Stage::ALL.into_iter().filter(|stage| folder.join(stage.file_name()).exists()).collect()
}

fn text(folder: &Path) -> Result<String> {
    let read = |stage: &Stage| {
        let path = folder.join(stage.file_name());
        fs::read_to_string(&path)
            .map(|text| format!("{}\n", without_mark(&text)))
            .map_err(at(&path))
    };
    finished_stages(folder).iter().map(read).collect()
}

/// Reads and checks every record of the stages that `folder` holds.
pub fn read_release(folder: &Path) -> Result<Release> {
    Release::parse(&text(folder)?).map_err(|cause| Error::Data { folder: folder.to_owned(), cause })
}

/// Reads a record only when it is used, and keeps the files' text until the program ends. That takes
/// a fraction of the memory, and the time to start a tool grows with the memory of its parent.
pub fn open_release(folder: &Path) -> Result<Release> {
    Release::open(keep_lines(text(folder)?.into()))
        .map_err(|cause| Error::Data { folder: folder.to_owned(), cause })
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
