//! Links the functions that a module calls out of a library such as libdevice.

#![allow(unsafe_code)]

use super::ffi::{Api, Ref};
use std::{collections::HashSet, ffi::c_uint};

/// The linker takes a function of this linkage only if it is used.
const LINK_ONCE_ODR: c_uint = 3;
const INTERNAL: c_uint = 8;
const EXTERNAL: c_uint = 0;

/// # Safety
/// `module` is alive.
unsafe fn definitions(api: &Api, module: Ref) -> Vec<(Ref, Vec<u8>)> {
    // SAFETY: by the caller's promise; a name is copied at once.
    unsafe {
        let first = Some((api.LLVMGetFirstFunction)(module));
        let all = std::iter::successors(first, |&one| {
            (!one.is_null()).then(|| (api.LLVMGetNextFunction)(one))
        });
        let defined = all.filter(|&one| !one.is_null() && (api.LLVMIsDeclaration)(one) == 0);
        let named = |one| {
            let mut length = 0;
            let name = (api.LLVMGetValueName2)(one, &mut length);
            (
                one,
                if length == 0 {
                    Vec::new()
                } else {
                    std::slice::from_raw_parts(name.cast(), length).to_vec()
                },
            )
        };
        defined.map(named).collect()
    }
}

/// As `llvm-link --only-needed --internalize`. Says whether it worked.
///
/// # Safety
/// Both modules are alive and of one context. `library` is not used again.
pub unsafe fn link(api: &Api, module: Ref, library: Ref) -> bool {
    // SAFETY: by the caller's promise.
    unsafe {
        let own: HashSet<_> = definitions(api, module).into_iter().map(|(_, name)| name).collect();
        for (function, _) in definitions(api, library) {
            if (api.LLVMGetLinkage)(function) == EXTERNAL {
                (api.LLVMSetLinkage)(function, LINK_ONCE_ODR);
            }
        }
        let is_linked = (api.LLVMLinkModules2)(module, library) == 0;
        let taken = definitions(api, module).into_iter().filter(|(_, name)| !own.contains(name));
        taken.for_each(|(function, _)| (api.LLVMSetLinkage)(function, INTERNAL));
        is_linked
    }
}
