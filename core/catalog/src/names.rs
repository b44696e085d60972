//! Names as they stand in IR: those of intrinsics, and mangled symbols.

use llvm_ir_parser::Type;
use ptx_explorer_measured::{Intrinsic, PREFIX, Release};

/// A name without `@` and `llvm.nvvm.`.
pub fn short(name: &str) -> &str {
    let name = name.trim().trim_start_matches('@');
    name.strip_prefix(PREFIX).unwrap_or(name)
}

/// Also gives the overload suffixes that the name ends with, such as `p3`. A construct is found
/// without its `ir.` or `kernel.` too, and as `atomicrmw fadd` or `nvvm.maxntid`.
pub fn find<'a>(release: &'a Release, name: &str) -> Option<(&'a Intrinsic, Vec<String>)> {
    with_suffixes(release, short(name)).or_else(|| {
        let bare =
            name.trim().trim_start_matches('@').trim_start_matches("nvvm.").replace(' ', ".");
        ["ir", "kernel"]
            .into_iter()
            .find_map(|kind| with_suffixes(release, &format!("{kind}.{bare}")))
    })
}

fn with_suffixes<'a>(release: &'a Release, name: &str) -> Option<(&'a Intrinsic, Vec<String>)> {
    let (mut stem, mut suffixes) = (name, Vec::new());
    loop {
        match release.intrinsic(stem) {
            Some(found) if suffixes.len() <= found.signature.overloads.len() => {
                return Some((found, suffixes));
            }
            _ => {
                let (rest, suffix) = stem.rsplit_once('.')?;
                // A typed pointer's suffix goes on to name what it points to: `p1f32`.
                let space =
                    suffix.strip_prefix('p').and_then(|rest| rest.find(char::is_alphabetic));
                let suffix = &suffix[..space.map_or(suffix.len(), |digits| 1 + digits)];
                Type::from_mangled(suffix)?;
                suffixes.insert(0, suffix.to_owned());
                stem = rest;
            }
        }
    }
}

/// A C++ or Rust symbol as its source spells it; any other as it is.
pub fn demangled(symbol: &str) -> String {
    let rust = || rustc_demangle::try_demangle(symbol).ok().map(|name| format!("{name:#}"));
    let cpp = || cpp_demangle::Symbol::new(symbol).ok()?.demangle().ok();
    let is_mangled = symbol.starts_with("_Z") || symbol.starts_with("_R");
    is_mangled.then(|| rust().or_else(cpp)).flatten().unwrap_or_else(|| symbol.to_owned())
}

/// As [`demangled`], without a C++ function's result and parameters: `ns::k<4>`.
pub fn qualified(symbol: &str) -> String {
    let options = cpp_demangle::DemangleOptions::new().no_params().no_return_type();
    let is_cpp = symbol.starts_with("_Z") && rustc_demangle::try_demangle(symbol).is_err();
    let cpp = || cpp_demangle::Symbol::new(symbol).ok()?.demangle_with_options(&options).ok();
    is_cpp.then(cpp).flatten().unwrap_or_else(|| demangled(symbol))
}
