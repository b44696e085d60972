//! Which of the written warnings about an intrinsic's attributes hold in a release.

use ptx_explorer_measured::{Freedom, Release, Signature};
use ptx_explorer_written::{self as written, Lack};

/// Whether upstream's attributes leave the gap that an overlay is about.
pub fn lacks(release: &Release, signature: &Signature, lack: Lack) -> bool {
    let has = |word: &str| signature.attributes.iter().any(|attribute| attribute.starts_with(word));
    match (lack, release.contract(signature)) {
        (Lack::Convergent, _) => !has("convergent"),
        (Lack::Memory, Some(contract)) => contract.may.contains(&Freedom::Load),
        (Lack::Memory, None) => has("memory("),
    }
}

pub fn overlays(
    release: &Release,
    signature: &Signature,
) -> impl Iterator<Item = &'static written::Overlay> {
    let overlays = written::overlays().iter().filter(|overlay| overlay.covers(&signature.name));
    overlays.filter(|overlay| lacks(release, signature, overlay.lacks))
}
