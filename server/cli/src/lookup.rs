//! Looks beyond the one name and the one release that a command was given.

use ptx_explorer_catalog::{
    instruction::{Side, entry_named},
    search::Index,
    versions::Timeline,
};
use ptx_explorer_grammar::shipped;
use ptx_explorer_jobs::{failure::Result, releases};
use ptx_explorer_measured::{Release, ReleaseId};

/// Fails with the cause if a release that the user named is not there, or cannot be read.
pub fn timeline(named: impl IntoIterator<Item = ReleaseId>) -> Result<Timeline<'static>> {
    named.into_iter().try_for_each(|llvm| releases::release(Some(llvm)).map(drop))?;
    Ok(Timeline::new(releases::every_release()?))
}

/// The end of a sentence about a name that was not found.
pub fn nearest_names(release: &Release, name: &str) -> String {
    let hits = Index::new(release).search_all(name).hits;
    let nearest: Vec<_> =
        hits.iter().take(3).map(|hit| release.intrinsics[hit.index].name()).collect();
    if nearest.is_empty() || name.is_empty() {
        return String::new();
    }
    format!("; the nearest names in LLVM {} are {}", release.id, nearest.join(", "))
}

/// The entry of the PTX instruction that a name or a line starts with.
pub fn named_instruction(text: &str) -> Option<String> {
    entry_named(shipped(), text)
}

/// The two sms or PTX versions that a diff is of. The name of one's own LLVM stays a release.
pub fn targets(sides: [ReleaseId; 2]) -> Option<[Side; 2]> {
    let side =
        |id: ReleaseId| id.as_str().parse().ok().filter(|_| releases::entry(Some(id)).is_err());
    Some([side(sides[0])?, side(sides[1])?])
}
