//! Runs TableGen over a release's intrinsic definitions.

use crate::{Error, output_of};
use std::{path::Path, process::Command};

/// Every record of `Intrinsics.td`, as JSON.
pub fn intrinsic_records(tblgen: &Path, include: &Path) -> Result<Vec<u8>, Error> {
    let mut command = Command::new(tblgen);
    output_of(
        command.args(["--dump-json", "-I"]).arg(include).arg(include.join("llvm/IR/Intrinsics.td")),
    )
}
