//! Hosts other than Unix confine nothing.

use std::{
    io,
    path::{Path, PathBuf},
    process::{Command, Output},
    time::Duration,
};

pub fn confinement_gaps() -> Vec<&'static str> {
    vec!["only Linux can keep LLVM and ptxas from this machine's files and from the network"]
}

pub fn confines_files() -> bool {
    false
}

pub(crate) fn output_reading(
    command: &mut Command,
    _: &[PathBuf],
    _: &Path,
    _: Duration,
) -> io::Result<Output> {
    command.output()
}

pub(crate) use output_reading as output_seeing;

pub fn confined_output(command: &mut Command, scratch: &Path, _: Duration) -> io::Result<Output> {
    command.current_dir(scratch).output()
}
