//! The flags that say what cannot be inferred, and the files that they name.

use crate::input;
use ptx_explorer_jobs::failure::{Failure, Result};
use ptx_explorer_launch::{
    Contents, DataFile, Fill, Launch, Number, Shape, check_file_name,
    fit::{Choice, Given, Plan},
    limits::{FILES_BYTES, LAUNCH_BYTES},
};
use std::path::{self, Path};

#[derive(clap::Args)]
#[command(next_help_heading = "What you know")]
pub struct GivenArgs {
    /// For a parameter, by its name or its number from 0: a number, a .npy or raw file, or zeros such as f32[64,32]
    #[arg(long = "arg", value_name = "NAME=VALUE", value_parser = assignment)]
    args: Vec<(String, String)>,
    /// What a parameter's buffer should hold at the end, as a .npy or raw file
    #[arg(long = "expect", value_name = "NAME=FILE", value_parser = assignment)]
    expects: Vec<(String, String)>,
    /// The relative tolerance of every --expect [default: 0]
    #[arg(long, value_name = "R", requires = "expects")]
    rtol: Option<String>,
    /// The absolute tolerance of every --expect [default: 0]
    #[arg(long, value_name = "A", requires = "expects")]
    atol: Option<String>,
    /// Blocks in the grid
    #[arg(long, value_name = "X[,Y[,Z]]", value_parser = shape)]
    grid: Option<Shape>,
    /// Threads in a block
    #[arg(long, value_name = "X[,Y[,Z]]", value_parser = shape)]
    block: Option<Shape>,
    /// Blocks in a cluster
    #[arg(long, value_name = "X[,Y[,Z]]", value_parser = shape)]
    cluster: Option<Shape>,
    /// The size of dynamic shared memory
    #[arg(long, value_name = "N")]
    shared_bytes: Option<u32>,
}

fn assignment(text: &str) -> std::result::Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE, such as x=x.npy")?;
    Ok((name.trim().into(), value.into()))
}

fn shape(text: &str) -> std::result::Result<Shape, &'static str> {
    let sides: Option<Vec<_>> = text.split([',', 'x']).map(|it| it.trim().parse().ok()).collect();
    let shape = sides.and_then(|sides| Shape::padded(&sides)).filter(|shape| shape.count() > 0);
    shape.ok_or("write one to three whole numbers from 1, such as 16,16")
}

fn file(which: Contents, name: &str) -> Result<Given> {
    let bytes = input::read_bytes(Path::new(name), FILES_BYTES as usize)?;
    Ok(Given::File(which, name.into(), DataFile::new(name, bytes).map_err(Failure::usage)?))
}

impl GivenArgs {
    pub fn apply(&self, plan: &mut Plan) -> Result<()> {
        for (name, value) in &self.args {
            let given = Given::typed(value).map_or_else(|| file(Contents::Fill, value), Ok)?;
            plan.give(name, given).map_err(Failure::usage)?;
        }
        for (name, value) in &self.expects {
            plan.give(name, file(Contents::Expect, value)?).map_err(Failure::usage)?;
        }
        plan.tolerate([&self.rtol, &self.atol].map(|it| it.as_deref().map(Number::typed)));
        if let Some(block) = self.block {
            plan.block = Choice::known(block);
        }
        if let Some(cluster) = self.cluster {
            plan.cluster = Choice::known(Some(cluster));
            plan.grid.value = cluster;
        }
        if let Some(grid) = self.grid {
            plan.grid = Choice::known(grid);
        }
        if let Some(bytes) = self.shared_bytes {
            plan.shared_bytes = Choice::known(bytes);
        }
        Ok(())
    }
}

/// As a launch in this folder names a file, if it can.
fn name_within(folder: &Path, file: &Path) -> Option<String> {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    // The file itself may be a link to one elsewhere.
    let parent = path::absolute(file).ok()?.parent()?.canonicalize().ok()?;
    let resolved = parent.strip_prefix(folder.canonicalize().ok()?).ok().map(Path::to_owned);
    let written = path::absolute(file).ok()?;
    let name = match resolved {
        Some(parent) => parent.join(file.file_name()?),
        None => written.strip_prefix(path::absolute(folder).ok()?).ok()?.into(),
    };
    Some(name.to_str()?.to_owned()).filter(|name| file.is_file() && check_file_name(name).is_ok())
}

/// Puts each file's name in place of its bytes. A launch can name none outside its own folder, so
/// such a one stays in it. Returns the lines that say so.
pub fn name_files(launch: &mut Launch, folder: &Path) -> Result<String> {
    let (mut said, mut carried) = (String::new(), 0);
    for buffer in launch.buffers.values_mut() {
        for which in Contents::BOTH {
            let Some(Fill::Carried { from, hex }) = buffer.contents(which) else { continue };
            if let Some(file) = name_within(folder, Path::new(from)) {
                buffer.set_contents(which, Fill::File { file });
                continue;
            }
            let outside = format!("{from} is outside the launch's folder");
            // Hex has two digits for a byte, and the launch needs room for the rest.
            carried += hex.0.len();
            if carried > LAUNCH_BYTES / 4 {
                let way = "write the launch beside your arrays, with --output";
                return Err(Failure::usage(format!("{outside}, and too large to copy; {way}")));
            }
            said += &format!("{outside}, so the launch holds a copy of it.\n");
        }
    }
    Ok(said)
}
