//! How the name of a callee leads to an intrinsic.

use llvm_ir_parser::Type;
use ptx_explorer_measured::{Intrinsic, PREFIX, Release};

/// As LLVM finds it: the longest start of the name, which must be all of it unless it is overloaded.
pub fn lookup<'r>(release: &'r Release, name: &str) -> Option<&'r Intrinsic> {
    let name = name.strip_prefix(PREFIX)?;
    let found =
        stems(name).find_map(|stem| release.intrinsic(stem).filter(|one| !one.is_construct()))?;
    (found.name() == name || !found.signature.overloads.is_empty()).then_some(found)
}

/// The name, then without its last part, and so on.
pub fn stems(name: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(name), |name| Some(name.rsplit_once('.')?.0))
}

/// Whether all that follows `stem` in `name` names types. Any other word may ask for another
/// operation, as `sat` and `ftz` do.
pub fn has_only_type_suffixes(name: &str, stem: &str) -> bool {
    let is_type = |part: &str| {
        let is_pointer =
            part.strip_prefix('p').is_some_and(|rest| rest.starts_with(char::is_numeric));
        is_pointer || Type::from_mangled(part).is_some()
    };
    name.strip_prefix(stem).is_some_and(|rest| rest.split('.').skip(1).all(is_type))
}

/// Whether its first operand is the barrier's number.
pub fn is_numbered_barrier(intrinsic: &Intrinsic) -> bool {
    let name = intrinsic.name();
    ["barrier", "barrier.n"].contains(&name)
        || name.starts_with("barrier.cta.")
        || name.starts_with("barrier.sync")
}
