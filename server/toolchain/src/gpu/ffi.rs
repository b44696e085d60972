//! The driver's functions, with cudarc's types for what they are given.
//!
//! cudarc's own functions will not do. They load `libcuda.so` first, which a toolkit's stub may
//! be, and they return a Rust enum, for which a newer driver's error code is undefined behaviour.
//! So whatever the driver writes is a plain number here.

#![allow(unsafe_code, non_snake_case, clippy::too_many_arguments)]

use super::job::Trouble;
use cudarc::driver::sys::{
    CUcontext, CUdevice, CUdevice_attribute, CUdeviceptr, CUevent, CUfunction,
    CUfunction_attribute, CUjit_option, CUlaunchConfig, CUlimit, CUmodule, CUstream, CUtensorMap,
    CUtensorMapDataType, CUtensorMapFloatOOBfill, CUtensorMapIm2ColWideMode, CUtensorMapInterleave,
    CUtensorMapL2promotion, CUtensorMapSwizzle,
};
use libloading::Library;
use std::{
    ffi::{CStr, c_char, c_int, c_uint, c_void},
    ptr::null,
    sync::LazyLock,
};

/// A driver installs the first. The second is a link to it or a stub, which says so when it starts.
const FILES: [&str; 2] = ["libcuda.so.1", "libcuda.so"];

static LIBRARY: LazyLock<Option<Library>> = LazyLock::new(|| {
    // SAFETY: runs the initialisers of the machine's `libcuda`, which is what this process is for.
    FILES.into_iter().find_map(|file| unsafe { Library::new(file) }.ok())
});

/// # Safety
/// `Function` is the type that `cuda.h` gives to `name`.
unsafe fn function<Function: Copy>(name: &str) -> Result<Function, Trouble> {
    let library = LIBRARY.as_ref().ok_or(Trouble::NoDriver)?;
    // SAFETY: the caller's, and the library is never unloaded.
    let found = unsafe { library.get::<Function>(name.as_bytes()) };
    found
        .map(|symbol| *symbol)
        .map_err(|_| Trouble::Lost(format!("the CUDA driver lacks `{name}`")))
}

fn error_name(code: c_uint) -> Option<String> {
    type GetErrorName = unsafe extern "C" fn(c_uint, *mut *const c_char) -> c_uint;
    let mut name = null();
    // SAFETY: the driver leaves null, or a static C string.
    unsafe {
        function::<GetErrorName>("cuGetErrorName").ok()?(code, &mut name);
        (!name.is_null()).then(|| CStr::from_ptr(name).to_string_lossy().into_owned())
    }
}

fn check(call: &str, code: c_uint) -> Result<(), Trouble> {
    if code == 0 {
        return Ok(());
    }
    let name = error_name(code).unwrap_or_else(|| format!("error {code}"));
    Err(Trouble::Refused { call: call.trim_end_matches("_v2").into(), code, name })
}

macro_rules! functions {
    ($($name:ident($($parameter:ident: $ty:ty),*);)*) => {$(
        /// # Safety
        /// As the driver's reference has it.
        pub unsafe fn $name($($parameter: $ty),*) -> Result<(), Trouble> {
            type Function = unsafe extern "C" fn($($ty),*) -> c_uint;
            // SAFETY: the types are those of `cuda.h`, and the values are the caller's.
            let code = unsafe { function::<Function>(stringify!($name))?($($parameter),*) };
            check(stringify!($name), code)
        }
    )*};
}

functions! {
    cuInit(flags: c_uint);
    cuDriverGetVersion(version: *mut c_int);

    cuDeviceGetCount(count: *mut c_int);
    cuDeviceGet(device: *mut CUdevice, index: c_int);
    cuDeviceGetName(name: *mut c_char, length: c_int, device: CUdevice);
    cuDeviceTotalMem_v2(bytes: *mut usize, device: CUdevice);
    cuDeviceGetAttribute(value: *mut c_int, which: CUdevice_attribute, device: CUdevice);

    cuDevicePrimaryCtxRetain(context: *mut CUcontext, device: CUdevice);
    cuCtxSetCurrent(context: CUcontext);
    cuCtxSetLimit(which: CUlimit, value: usize);
    cuCtxSynchronize();

    cuTensorMapEncodeTiled(
        map: *mut CUtensorMap, ty: CUtensorMapDataType, rank: u32, address: *mut c_void,
        dims: *const u64, strides: *const u64, sides: *const u32, steps: *const u32,
        interleave: CUtensorMapInterleave, swizzle: CUtensorMapSwizzle,
        l2: CUtensorMapL2promotion, fill: CUtensorMapFloatOOBfill
    );
    cuTensorMapEncodeIm2col(
        map: *mut CUtensorMap, ty: CUtensorMapDataType, rank: u32, address: *mut c_void,
        dims: *const u64, strides: *const u64, lower: *const c_int, upper: *const c_int,
        channels: u32, pixels: u32, steps: *const u32,
        interleave: CUtensorMapInterleave, swizzle: CUtensorMapSwizzle,
        l2: CUtensorMapL2promotion, fill: CUtensorMapFloatOOBfill
    );
    cuTensorMapEncodeIm2colWide(
        map: *mut CUtensorMap, ty: CUtensorMapDataType, rank: u32, address: *mut c_void,
        dims: *const u64, strides: *const u64, lower: c_int, upper: c_int,
        channels: u32, pixels: u32, steps: *const u32,
        interleave: CUtensorMapInterleave, mode: CUtensorMapIm2ColWideMode,
        swizzle: CUtensorMapSwizzle, l2: CUtensorMapL2promotion, fill: CUtensorMapFloatOOBfill
    );

    cuModuleLoadDataEx(
        module: *mut CUmodule, image: *const c_void, count: c_uint,
        options: *const CUjit_option, values: *mut *mut c_void
    );
    cuModuleUnload(module: CUmodule);
    cuModuleGetFunction(kernel: *mut CUfunction, module: CUmodule, name: *const c_char);
    cuFuncGetAttribute(value: *mut c_int, which: CUfunction_attribute, kernel: CUfunction);
    cuFuncSetAttribute(kernel: CUfunction, which: CUfunction_attribute, value: c_int);
    cuLaunchKernelEx(
        config: *const CUlaunchConfig, kernel: CUfunction,
        arguments: *mut *mut c_void, extra: *mut *mut c_void
    );

    cuMemAlloc_v2(address: *mut CUdeviceptr, bytes: usize);
    cuMemFree_v2(address: CUdeviceptr);
    cuMemcpyHtoD_v2(to: CUdeviceptr, from: *const c_void, bytes: usize);
    cuMemcpyDtoH_v2(to: *mut c_void, from: CUdeviceptr, bytes: usize);

    cuEventCreate(event: *mut CUevent, flags: c_uint);
    cuEventDestroy_v2(event: CUevent);
    cuEventRecord(event: CUevent, stream: CUstream);
    cuEventElapsedTime(milliseconds: *mut f32, start: CUevent, end: CUevent);
}
