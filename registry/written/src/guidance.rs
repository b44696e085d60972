//! What we add to the measurements: overlays, related entries, and names that never landed.

use std::sync::LazyLock;

use crate::format::schema::{Guidance, Overlay, Related};

static GUIDANCE: LazyLock<Guidance> = LazyLock::new(|| embedded!("guidance"));

/// Whether `name` is `pattern`, in which a trailing `*` matches anything.
pub fn matches(pattern: &str, name: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == name, |prefix| name.starts_with(prefix))
}

impl Overlay {
    pub fn covers(&self, name: &str) -> bool {
        self.names.iter().any(|pattern| matches(pattern, name))
    }
}

/// Where upstream's attributes promise less than the hardware needs.
pub fn overlays() -> &'static [Overlay] {
    &GUIDANCE.overlay
}

pub fn related(name: &str) -> impl Iterator<Item = &'static Related> {
    GUIDANCE.related.iter().filter(|one| one.names.iter().any(|pattern| matches(pattern, name)))
}

/// For a name that was only ever proposed, the one that landed. It ends with `*` if `name` is only
/// the start of one.
pub fn landed(name: &str) -> Option<String> {
    let name = name.trim_end_matches(['.', '*']);
    GUIDANCE.proposed.iter().find_map(|one| {
        match name.strip_prefix(one.name.trim_end_matches(['.', '*']))? {
            "" => Some(one.landed.clone()),
            rest => Some(one.landed.replace('*', rest.strip_prefix('.')?)),
        }
    })
}

/// What a whole name from before LLVM 15 is called since.
pub fn renamed(name: &str) -> Option<String> {
    let one = GUIDANCE.renamed.iter().find(|one| matches(&one.name, name))?;
    Some(one.to.replace('*', &name[one.name.trim_end_matches('*').len()..]))
}
