//! `run --save`

use ptx_explorer_jobs::failure::{Failure, Result};
use ptx_explorer_launch::{Buffer, Launch, RunResult};
use std::{
    collections::HashSet,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

/// Of a file's name, on the usual file systems.
const NAME_BYTES: usize = 255;

#[derive(clap::Args)]
pub struct SaveArgs {
    /// Write each buffer to DIR/NAME.npy, as the run left it
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
}

/// One name, and no path. `%` is escaped too, so that no two buffers get the same.
fn file_name(buffer: &str) -> String {
    let escaped = |c: char| match c {
        '/' | '\\' | ':' | '%' | '\0'..='\x1f' | '\x7f' => format!("%{:02X}", u32::from(c)),
        _ => c.to_string(),
    };
    buffer.chars().map(escaped).collect::<String>() + ".npy"
}

/// By renaming, so that no file is ever half written, and a symbolic link is not followed.
fn write(folder: &Path, path: &Path, buffer: &Buffer, bytes: &[u8]) -> io::Result<()> {
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    buffer.write_npy(bytes, &mut file)?;
    file.persist(path)?;
    Ok(())
}

impl SaveArgs {
    /// Before the run, which may be long: makes the folder, and refuses to replace one of `inputs`.
    pub fn prepare<'p>(
        &self,
        launch: &Launch,
        inputs: impl IntoIterator<Item = &'p PathBuf>,
    ) -> Result<()> {
        let Some(folder) = &self.save else { return Ok(()) };
        fs::create_dir_all(folder).map_err(|cause| Failure::file(folder, cause))?;
        let inputs: HashSet<_> = inputs.into_iter().flat_map(fs::canonicalize).collect();
        for buffer in launch.buffers.keys() {
            let name = file_name(buffer);
            let path = folder.join(&name);
            let cause = if name.len() > NAME_BYTES {
                "the buffer's name is too long for a file"
            } else if fs::canonicalize(&path).is_ok_and(|real| inputs.contains(&real)) {
                "this run reads that file, and --save would replace it; name another folder"
            } else {
                continue;
            };
            return Err(Failure::usage(cause).in_file(&path));
        }
        Ok(())
    }

    pub fn write(&self, launch: &Launch, result: &RunResult) -> Result<()> {
        let Some(folder) = &self.save else { return Ok(()) };
        if result.buffers.len() < launch.buffers.len() {
            eprintln!("warning: nothing was saved, for the run left no buffers");
            return Ok(());
        }
        let mut written = HashSet::new();
        for (name, buffer) in &launch.buffers {
            let path = folder.join(file_name(name));
            // Some file systems take `A` and `a` for one name.
            let is_taken = fs::canonicalize(&path).is_ok_and(|real| written.contains(&real));
            if is_taken && !path.is_symlink() {
                return Err(Failure::file(&path, "another buffer has that name on this disk"));
            }
            write(folder, &path, buffer, &result.buffers[name].0)
                .map_err(|cause| Failure::file(&path, cause))?;
            written.extend(fs::canonicalize(&path));
        }
        Ok(())
    }
}
