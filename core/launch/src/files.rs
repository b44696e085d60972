//! The files that a launch names. This crate reads none: a caller that may read them lends the means.

use crate::{
    Buffer, Bytes, Contents, Fill, Launch, LaunchError,
    buffer::elements_of,
    limits::{CARRIED_BYTES, FILES_BYTES},
    npy::{ARCHIVE, Array},
};
use std::path::{Component, Path};

/// Whether a launch may name this file. Launches are passed round, so the text of one can reach
/// nothing outside its own folder.
pub fn check_file_name(name: &str) -> Result<(), String> {
    let shown = name.escape_debug();
    let stays_inside =
        |part: Component<'_>| matches!(part, Component::Normal(_) | Component::CurDir);
    if name.is_empty() || name.contains(char::is_control) {
        Err(format!("`{shown}` is not the name of a file"))
    } else if !Path::new(name).components().all(stays_inside) {
        Err(format!(
            "`{shown}` leads outside the launch's folder; put the file there, or a symbolic link to it"
        ))
    } else {
        Ok(())
    }
}

fn ends_with(name: &str, ending: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(ending))
}

/// A file that has been read.
pub enum DataFile {
    Array(Array),
    Raw(Vec<u8>),
}

impl DataFile {
    /// Its name tells its kind.
    pub fn new(name: &str, bytes: Vec<u8>) -> Result<Self, String> {
        let file = match name {
            _ if ends_with(name, "npz") => Err(ARCHIVE.into()),
            _ if ends_with(name, "npy") => Array::read(bytes).map(Self::Array),
            _ => Ok(Self::Raw(bytes)),
        };
        file.map_err(|cause| format!("`{name}` {cause}"))
    }
}

impl Buffer {
    /// An array gives the type, the count and the shape that the buffer lacks, and must agree with a
    /// type or a count that it has.
    pub fn take_file(&mut self, which: Contents, name: &str, file: DataFile) -> Result<(), String> {
        let bytes = match file {
            DataFile::Raw(bytes) => bytes,
            DataFile::Array(array) => {
                let (element, shape, bytes) =
                    array.into_buffer(self.ty).map_err(|cause| format!("`{name}` {cause}"))?;
                let count = elements_of(&shape).unwrap_or(u64::MAX);
                let stated = self.count.or_else(|| elements_of(self.shape.as_ref()?));
                if let Some(stated) = stated.filter(|&stated| stated != count) {
                    return Err(format!(
                        "`{name}` has {count} elements, in the shape {shape:?}, and the buffer's count is {stated}"
                    ));
                }
                (self.ty, self.count) = (Some(element), Some(count));
                if self.shape.is_none() && shape.len() != 1 {
                    self.shape = Some(shape);
                }
                bytes
            }
        };
        self.set_contents(which, Fill::Carried { from: name.into(), hex: Bytes(bytes) });
        Ok(())
    }
}

impl Launch {
    fn fills(&self) -> impl Iterator<Item = &Fill> {
        self.buffers.values().flat_map(Buffer::fills)
    }

    /// Those that it names, and that have not been read.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.fills().filter_map(|fill| match fill {
            Fill::File { file } => Some(&**file),
            _ => None,
        })
    }

    /// Puts the contents of each file in place of its name. `read` is given a name that stays inside
    /// the launch's folder, and the most bytes to take.
    pub fn read_files(
        &mut self,
        mut read: impl FnMut(&str, u64) -> Result<Vec<u8>, String>,
    ) -> Result<(), LaunchError> {
        let mut room = FILES_BYTES;
        for (name, buffer) in &mut self.buffers {
            let has_own_shape = buffer.shape.is_some();
            for which in Contents::BOTH {
                let Some(Fill::File { file }) = buffer.contents(which).cloned() else { continue };
                let mut take = || {
                    check_file_name(&file)?;
                    let bytes = read(&file, room)?;
                    room = room.saturating_sub(bytes.len() as u64);
                    let data = DataFile::new(&file, bytes)?;
                    // A shape is for the results, so that of `expect` wins.
                    if matches!(&data, DataFile::Array(it) if it.shape.len() > 1) && !has_own_shape
                    {
                        buffer.shape = None;
                    }
                    buffer.take_file(which, &file, data)
                };
                take().map_err(|cause| {
                    LaunchError(format!("buffer `{name}`: `{}`: {cause}", which.field()))
                })?;
            }
        }
        Ok(())
    }

    /// Whether what it holds of files is little enough for a link or a draft.
    pub fn check_carried(&self) -> Result<(), String> {
        let size = |fill: &Fill| if let Fill::Carried { hex, .. } = fill { hex.0.len() } else { 0 };
        match self.fills().map(size).sum() {
            ..=CARRIED_BYTES => Ok(()),
            bytes => Err(format!(
                "the launch's files have {bytes} bytes of data, and a link or a draft carries at most \
                 {} MiB. Use smaller arrays or a random fill, or `ptx-explorer run`",
                CARRIED_BYTES >> 20
            )),
        }
    }
}
