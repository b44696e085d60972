//! Gives LLVM a module as a compiler that uses its API would, with nothing auto-upgraded.
//!
//! The reader upgrades what it knows by name. So the text is read with intrinsics and NVVM's
//! annotations under other names, and the real ones are then made through the C API.

#![allow(unsafe_code)]

use super::ffi::{Api, Ref};
use std::{ffi::CString, ptr::null_mut};

/// An intrinsic's stand-in has a capital after this. It still counts as an intrinsic, as attributes
/// such as `immarg` demand, and errors keep their columns.
const INTRINSIC: &str = "llvm.";
/// Globals, and the debug intrinsics, which the reader turns into records.
const LEFT_ALONE: [&str; 6] = ["dbg.", "used", "compiler.used", "global_", "embedded.", "cmdline"];
const ANNOTATIONS: (&str, &str) = ("nvvm.annotations", "NVVM$annotations");

pub fn disguise(ir: &str) -> String {
    let mut text = ir.replace(&format!("!{}", ANNOTATIONS.0), &format!("!{}", ANNOTATIONS.1));
    for (start, _) in ir.match_indices(INTRINSIC) {
        let at = start + INTRINSIC.len();
        let is_callee = ir[..start].strip_suffix('"').unwrap_or(&ir[..start]).ends_with('@');
        if is_callee && !LEFT_ALONE.iter().any(|name| ir[at..].starts_with(name)) {
            text.get_mut(at..=at).into_iter().for_each(str::make_ascii_uppercase);
        }
    }
    text
}

/// # Safety
/// `module` is alive.
pub unsafe fn reveal(api: &Api, module: Ref) {
    let c_string = |text: &[u8]| CString::new(text).unwrap_or_default();
    // SAFETY: a function is deleted only once it has no use and its successor is known, and the
    // list has room for as many operands as LLVM has just counted.
    unsafe {
        let mut next = (api.LLVMGetFirstFunction)(module);
        while !next.is_null() {
            let (function, mut length) = (next, 0);
            next = (api.LLVMGetNextFunction)(function);
            let start = (api.LLVMGetValueName2)(function, &mut length);
            let name = std::slice::from_raw_parts(start.cast::<u8>(), length);
            if let Some([first @ b'A'..=b'Z', rest @ ..]) = name.strip_prefix(INTRINSIC.as_bytes())
            {
                let name =
                    c_string(&[INTRINSIC.as_bytes(), &[first.to_ascii_lowercase()], rest].concat());
                let ty = (api.LLVMGlobalGetValueType)(function);
                (api.LLVMReplaceAllUsesWith)(
                    function,
                    (api.LLVMAddFunction)(module, name.as_ptr(), ty),
                );
                (api.LLVMDeleteFunction)(function);
            }
        }
        let [name, stand_in] = [ANNOTATIONS.0, ANNOTATIONS.1].map(|text| c_string(text.as_bytes()));
        let count = (api.LLVMGetNamedMetadataNumOperands)(module, stand_in.as_ptr());
        let mut nodes = vec![null_mut(); count as usize];
        (api.LLVMGetNamedMetadataOperands)(module, stand_in.as_ptr(), nodes.as_mut_ptr());
        for node in nodes {
            (api.LLVMAddNamedMetadataOperand)(module, name.as_ptr(), node);
        }
    }
}
