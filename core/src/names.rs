//! Finds an intrinsic by its name as it stands in IR.

use llvm_ir_parser::Type;
use ptx_explorer_registry::{Intrinsic, PREFIX, Release};

/// A name without `@` and `llvm.nvvm.`.
pub fn short(name: &str) -> &str {
    let name = name.trim().trim_start_matches('@');
    name.strip_prefix(PREFIX).unwrap_or(name)
}

/// Also gives the overload suffixes that the name ends with, such as `p3`.
pub fn find<'a>(release: &'a Release, name: &str) -> Option<(&'a Intrinsic, Vec<String>)> {
    let (mut stem, mut suffixes) = (short(name), Vec::new());
    loop {
        match release.intrinsic(stem) {
            Some(found) if suffixes.len() <= found.signature.overloads.len() => {
                return Some((found, suffixes));
            }
            _ => {
                let (rest, suffix) = stem.rsplit_once('.')?;
                Type::from_mangled(suffix)?;
                suffixes.insert(0, suffix.to_owned());
                stem = rest;
            }
        }
    }
}
