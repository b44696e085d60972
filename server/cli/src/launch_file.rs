//! Reads a launch file with the files that it names. Nothing else in the product reads those.

use crate::input;
use ptx_explorer_jobs::failure::Failure;
use ptx_explorer_launch::{
    Launch,
    limits::{FILES_BYTES, LAUNCH_BYTES},
};
use std::{
    fs,
    path::{Path, PathBuf},
};

pub struct LaunchFile {
    /// With the contents of its files.
    pub launch: Launch,
    pub text: String,
    /// Those that it names.
    pub files: Vec<PathBuf>,
}

/// A file that a launch names, if it has no more than `room` bytes.
pub fn read_data(path: &Path, room: u64) -> Result<Vec<u8>, String> {
    let failed = |cause| format!("{}: {cause}", path.display());
    let found = fs::metadata(path).map_err(|cause| failed(cause.to_string()))?;
    if !found.is_file() {
        return Err(failed("it is not a regular file".into()));
    }
    if found.len() > room {
        let most = FILES_BYTES >> 30;
        return Err(failed(format!("a launch's files are at most {most} GiB together")));
    }
    fs::read(path).map_err(|cause| failed(cause.to_string()))
}

impl LaunchFile {
    /// The files of one on standard input are in the current folder.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let text = input::read_text(path, LAUNCH_BYTES)?;
        let refused = |cause| Failure::usage(cause).in_file(path);
        let (mut launch, mut files) = (Launch::unchecked(&text).map_err(refused)?, Vec::new());
        let read = |name: &str, room| {
            let file = path.with_file_name(name);
            files.push(file.clone());
            read_data(&file, room)
        };
        launch.read_files(read).and_then(|()| launch.check()).map_err(refused)?;
        Ok(Self { launch, text, files })
    }

    /// A text that needs no file beside it.
    pub fn self_contained(self) -> Result<String, String> {
        if self.files.is_empty() {
            return Ok(self.text);
        }
        self.launch.check_carried().map(|()| self.launch.text())
    }
}
