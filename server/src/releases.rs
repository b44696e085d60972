//! The shipped releases, each read when it is first needed.

use crate::{
    embedded::{self, EmbeddedRelease, RELEASES},
    failure::{Failure, Kind, Result},
};
use ptx_explorer_core::site::Names;
use ptx_explorer_registry::Release;
use std::sync::{LazyLock, OnceLock};

fn position(llvm: Option<u32>) -> Result<usize> {
    let found = RELEASES.iter().rposition(|release| llvm.is_none_or(|llvm| llvm == release.llvm));
    found.ok_or_else(|| {
        let shipped: Vec<_> = RELEASES.iter().map(|release| release.llvm.to_string()).collect();
        let llvm = llvm.unwrap_or_default();
        Failure::new(
            Kind::Usage,
            format!("LLVM {llvm} is not among the shipped releases: {}", shipped.join(", ")),
        )
    })
}

/// `None` is the newest.
pub fn shipped(llvm: Option<u32>) -> Result<&'static EmbeddedRelease> {
    Ok(&RELEASES[position(llvm)?])
}

/// `None` is the newest.
pub fn release(llvm: Option<u32>) -> Result<&'static Release> {
    static READ: LazyLock<Vec<OnceLock<Result<Release>>>> =
        LazyLock::new(|| RELEASES.iter().map(|_| OnceLock::new()).collect());
    let at = position(llvm)?;
    let read = || {
        Release::parse(&String::from_utf8_lossy(&embedded::inflate(RELEASES[at].gzip)))
            .map_err(Failure::machine)
    };
    READ[at].get_or_init(read).as_ref().map_err(Clone::clone)
}

pub fn names() -> Result<Names> {
    serde_json::from_slice(&embedded::inflate(embedded::NAMES)).map_err(Failure::machine)
}
