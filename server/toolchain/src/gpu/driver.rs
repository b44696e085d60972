//! What the driver is asked, step by step. [`start`] comes first: it turns away a driver older
//! than the newest call here.

#![allow(unsafe_code)]

use super::{
    ffi,
    job::{Blob, Card, Driver, GpuJob, MapFields, Trouble, Window},
};
use crate::limits::LOG_BYTES;
use cudarc::driver::sys::{
    self, CUdevice_attribute::*, CUfunction_attribute::*, CUjit_option::*, CUlimit::*,
    CUtensorMapDataType::*, CUtensorMapFloatOOBfill::*, CUtensorMapIm2ColWideMode::*,
    CUtensorMapInterleave::*, CUtensorMapL2promotion::*, CUtensorMapSwizzle::*,
};
use std::{
    ffi::{CStr, CString, c_void},
    fs, mem,
    ptr::{null_mut, without_provenance_mut},
};

/// Tensor maps came with CUDA 12.0.
const OLDEST_CUDA: u32 = 12_000;
const PORTABLE_CLUSTER_BLOCKS: u32 = 8;
/// What the driver gives a thread unless it is asked for more.
const USUAL_STACK_BYTES: u64 = 1 << 10;

const DATA_TYPES: [sys::CUtensorMapDataType; 16] = [
    CU_TENSOR_MAP_DATA_TYPE_UINT8,
    CU_TENSOR_MAP_DATA_TYPE_UINT16,
    CU_TENSOR_MAP_DATA_TYPE_UINT32,
    CU_TENSOR_MAP_DATA_TYPE_INT32,
    CU_TENSOR_MAP_DATA_TYPE_UINT64,
    CU_TENSOR_MAP_DATA_TYPE_INT64,
    CU_TENSOR_MAP_DATA_TYPE_FLOAT16,
    CU_TENSOR_MAP_DATA_TYPE_FLOAT32,
    CU_TENSOR_MAP_DATA_TYPE_FLOAT64,
    CU_TENSOR_MAP_DATA_TYPE_BFLOAT16,
    CU_TENSOR_MAP_DATA_TYPE_FLOAT32_FTZ,
    CU_TENSOR_MAP_DATA_TYPE_TFLOAT32,
    CU_TENSOR_MAP_DATA_TYPE_TFLOAT32_FTZ,
    CU_TENSOR_MAP_DATA_TYPE_16U4_ALIGN8B,
    CU_TENSOR_MAP_DATA_TYPE_16U4_ALIGN16B,
    CU_TENSOR_MAP_DATA_TYPE_16U6_ALIGN16B,
];
const INTERLEAVES: [sys::CUtensorMapInterleave; 3] =
    [CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_INTERLEAVE_16B, CU_TENSOR_MAP_INTERLEAVE_32B];
const SWIZZLES: [sys::CUtensorMapSwizzle; 7] = [
    CU_TENSOR_MAP_SWIZZLE_NONE,
    CU_TENSOR_MAP_SWIZZLE_32B,
    CU_TENSOR_MAP_SWIZZLE_64B,
    CU_TENSOR_MAP_SWIZZLE_128B,
    CU_TENSOR_MAP_SWIZZLE_128B_ATOM_32B,
    CU_TENSOR_MAP_SWIZZLE_128B_ATOM_32B_FLIP_8B,
    CU_TENSOR_MAP_SWIZZLE_128B_ATOM_64B,
];
const FILLS: [sys::CUtensorMapFloatOOBfill; 2] =
    [CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NAN_REQUEST_ZERO_FMA];

type Result<T> = std::result::Result<T, Trouble>;

/// Every use passes pointers to values that outlive the call and are as long as the driver's
/// reference says, and handles that the driver gave and that are still alive.
macro_rules! call {
    ($function:ident($($argument:expr),*)) => {
        // SAFETY: as above.
        unsafe { ffi::$function($($argument),*) }
    };
}

fn text(bytes: &[u8]) -> String {
    CStr::from_bytes_until_nul(bytes).unwrap_or_default().to_string_lossy().trim().into()
}

/// The driver would stop reading there too.
fn c_string(text: &str) -> CString {
    CString::new(text.split('\0').next().unwrap_or_default()).unwrap_or_default()
}

/// Gives the driver's CUDA version.
pub fn start() -> Result<u32> {
    let mut cuda = 0;
    call!(cuInit(0))?;
    call!(cuDriverGetVersion(&mut cuda))?;
    let cuda = cuda.unsigned_abs();
    if cuda < OLDEST_CUDA { Err(Trouble::OldDriver(cuda)) } else { Ok(cuda) }
}

fn card(index: usize) -> Result<(sys::CUdevice, Card)> {
    let (mut device, mut name, mut memory) = (0, [0u8; 256], 0);
    call!(cuDeviceGet(&mut device, index as i32))?;
    call!(cuDeviceGetName(name.as_mut_ptr().cast(), name.len() as i32 - 1, device))?;
    call!(cuDeviceTotalMem_v2(&mut memory, device))?;
    let attribute = |which| {
        let mut value = 0;
        call!(cuDeviceGetAttribute(&mut value, which, device)).map(|()| value.unsigned_abs())
    };
    let capability = attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)? * 10
        + attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?;
    let shared_bytes = attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)?;
    let (name, capability, memory_bytes) = (text(&name), capability as u16, memory as u64);
    Ok((device, Card { name, capability, memory_bytes, shared_bytes }))
}

pub fn describe(cuda: u32) -> Result<Driver> {
    let mut count = 0;
    call!(cuDeviceGetCount(&mut count))?;
    let cards = (0..count as usize).map(|index| Ok(card(index)?.1)).collect::<Result<_>>()?;
    let release = fs::read_to_string("/sys/module/nvidia/version").ok();
    Ok(Driver { cuda, release: release.map(|release| release.trim().into()), cards })
}

/// Makes a device's context this thread's, for the rest of the process.
pub fn enter(index: usize) -> Result<Card> {
    let ((device, card), mut context) = (card(index)?, null_mut());
    call!(cuDevicePrimaryCtxRetain(&mut context, device))?;
    call!(cuCtxSetCurrent(context))?;
    Ok(card)
}

/// The driver refuses this once a kernel that prints has run on the device.
pub fn reserve_printf(bytes: u64) -> Result<()> {
    call!(cuCtxSetLimit(CU_LIMIT_PRINTF_FIFO_SIZE, bytes as usize))
}

/// Gives the bytes that each thread got. The driver sets them aside for all the threads that the
/// GPU can hold, so it may refuse, and is then asked for half.
pub fn reserve_stack(wanted: Option<u64>) -> Result<u64> {
    let mut bytes = wanted.unwrap_or(USUAL_STACK_BYTES);
    loop {
        match call!(cuCtxSetLimit(CU_LIMIT_STACK_SIZE, bytes as usize)) {
            Err(Trouble::Refused { .. }) if bytes > USUAL_STACK_BYTES => bytes /= 2,
            outcome => return outcome.map(|()| bytes),
        }
    }
}

/// The 128 bytes of a `CUtensorMap`.
pub fn encode(fields: &MapFields, address: u64) -> Result<Vec<u8>> {
    // The type has the alignment that the driver demands.
    let mut map = sys::CUtensorMap { opaque: [0; 16] };
    let (ty, interleave) = (DATA_TYPES[fields.data_type], INTERLEAVES[fields.interleave]);
    let (swizzle, fill) = (SWIZZLES[fields.swizzle], FILLS[fields.oob_fill]);
    let (rank, address) = (fields.rank.min(5), without_provenance_mut(address as usize));
    let (dims, strides) = (fields.dims.as_ptr(), fields.strides.as_ptr());
    let (steps, l2) = (fields.element_strides.as_ptr(), CU_TENSOR_MAP_L2_PROMOTION_NONE);
    #[rustfmt::skip]
    let encoded = match &fields.window {
        Window::Tile(sides) => call!(cuTensorMapEncodeTiled(
            &mut map, ty, rank, address, dims, strides, sides.as_ptr(), steps,
            interleave, swizzle, l2, fill
        )),
        Window::Im2col { lower, upper, channels, pixels } => call!(cuTensorMapEncodeIm2col(
            &mut map, ty, rank, address, dims, strides, lower.as_ptr(), upper.as_ptr(),
            *channels, *pixels, steps, interleave, swizzle, l2, fill
        )),
        &Window::Wide { lower, upper, channels, pixels } => {
            let (pixels, mode) = match pixels {
                Some(pixels) => (pixels, CU_TENSOR_MAP_IM2COL_WIDE_MODE_W),
                None => (128, CU_TENSOR_MAP_IM2COL_WIDE_MODE_W128),
            };
            call!(cuTensorMapEncodeIm2colWide(
                &mut map, ty, rank, address, dims, strides, lower, upper, channels, pixels, steps,
                interleave, mode, swizzle, l2, fill
            ))
        }
    };
    encoded.map(|()| map.opaque.into_iter().flat_map(u64::to_ne_bytes).collect())
}

pub struct Module(sys::CUmodule);

pub struct Kernel(sys::CUfunction);

impl Module {
    /// With the compiler's log, whether it succeeds or not.
    pub fn compile(ptx: &str) -> (Result<Self>, String) {
        let size = LOG_BYTES as usize;
        let (mut notes, mut errors) = (vec![0u8; size + 1], vec![0u8; size + 1]);
        // An option that is a number is passed in the pointer's place.
        let (options, mut values): (Vec<_>, Vec<*mut c_void>) = [
            (CU_JIT_INFO_LOG_BUFFER, notes.as_mut_ptr().cast()),
            (CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, without_provenance_mut(size)),
            (CU_JIT_ERROR_LOG_BUFFER, errors.as_mut_ptr().cast()),
            (CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, without_provenance_mut(size)),
            (CU_JIT_LOG_VERBOSE, without_provenance_mut(1)),
        ]
        .into_iter()
        .unzip();
        let (mut module, ptx, count) = (null_mut(), c_string(ptx), options.len() as u32);
        let (options, values) = (options.as_ptr(), values.as_mut_ptr());
        let loaded =
            call!(cuModuleLoadDataEx(&mut module, ptx.as_ptr().cast(), count, options, values));
        let log = format!("{}\n{}", text(&errors), text(&notes)).trim().into();
        (loaded.map(|()| Self(module)), log)
    }

    /// More than 48 KB of shared memory, and more than 8 blocks to a cluster, have to be asked for.
    pub fn kernel(&self, job: &GpuJob, card: &Card) -> Result<Kernel> {
        let (mut function, mut own, name) = (null_mut(), 0, c_string(&job.kernel));
        call!(cuModuleGetFunction(&mut function, self.0, name.as_ptr()))?;
        call!(cuFuncGetAttribute(&mut own, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, function))?;
        let (own, most) = (own.unsigned_abs(), card.shared_bytes);
        if own.saturating_add(job.shared_bytes) > most {
            return Err(Trouble::SharedMemory { own, most });
        }
        let set =
            |attribute, value: u32| call!(cuFuncSetAttribute(function, attribute, value as i32));
        if job.shared_bytes > 0 {
            set(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, job.shared_bytes)?;
        }
        if job.cluster.is_some_and(|sides| sides.iter().product::<u32>() > PORTABLE_CLUSTER_BLOCKS)
        {
            set(CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 1)?;
        }
        Ok(Kernel(function))
    }
}

impl Drop for Module {
    fn drop(&mut self) {
        let _ = call!(cuModuleUnload(self.0));
    }
}

impl Kernel {
    pub fn launch(&self, job: &GpuJob, arguments: &[Vec<u8>]) -> Result<()> {
        // SAFETY: zero is a valid attribute, the one that is ignored.
        let mut cluster: sys::CUlaunchAttribute = unsafe { mem::zeroed() };
        let [x, y, z] = job.cluster.unwrap_or_default();
        cluster.id = sys::CUlaunchAttributeID::CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION;
        cluster.value.clusterDim = sys::CUlaunchAttributeValue_union__bindgen_ty_1 { x, y, z };
        let config = sys::CUlaunchConfig {
            gridDimX: job.grid[0],
            gridDimY: job.grid[1],
            gridDimZ: job.grid[2],
            blockDimX: job.block[0],
            blockDimY: job.block[1],
            blockDimZ: job.block[2],
            sharedMemBytes: job.shared_bytes,
            hStream: null_mut(),
            attrs: &mut cluster,
            numAttrs: job.cluster.is_some().into(),
        };
        let mut pointers: Vec<*mut c_void> =
            arguments.iter().map(|bytes| bytes.as_ptr().cast_mut().cast()).collect();
        let pointers = if pointers.is_empty() { null_mut() } else { pointers.as_mut_ptr() };
        call!(cuLaunchKernelEx(&config, self.0, pointers, null_mut()))
    }
}

pub struct Allocation {
    address: sys::CUdeviceptr,
    length: usize,
}

impl Allocation {
    /// The driver aligns it to 256 bytes, and refuses a size of 0.
    pub fn new(length: usize) -> Result<Self> {
        let mut address = 0;
        call!(cuMemAlloc_v2(&mut address, length.max(1)))?;
        Ok(Self { address, length })
    }

    pub fn address(&self) -> u64 {
        self.address
    }

    pub fn write(&self, Blob(bytes): &Blob) -> Result<()> {
        match bytes.len().min(self.length) {
            0 => Ok(()),
            length => call!(cuMemcpyHtoD_v2(self.address, bytes.as_ptr().cast(), length)),
        }
    }

    pub fn read(&self) -> Result<Blob> {
        let mut bytes = vec![0; self.length];
        if self.length > 0 {
            call!(cuMemcpyDtoH_v2(bytes.as_mut_ptr().cast(), self.address, self.length))?;
        }
        Ok(Blob(bytes))
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        let _ = call!(cuMemFree_v2(self.address));
    }
}

/// Two events.
pub struct Timer([sys::CUevent; 2]);

impl Timer {
    pub fn new() -> Result<Self> {
        let mut events = [null_mut(); 2];
        events.iter_mut().try_for_each(|event| call!(cuEventCreate(event, 0)))?;
        Ok(Self(events))
    }

    /// Waits for the work, and gives its milliseconds. A kernel's fault shows here.
    pub fn time(&self, launch: impl FnOnce() -> Result<()>) -> Result<f32> {
        let ([start, end], mut milliseconds) = (self.0, 0.0);
        call!(cuEventRecord(start, null_mut()))?;
        launch()?;
        call!(cuEventRecord(end, null_mut()))?;
        call!(cuCtxSynchronize())?;
        call!(cuEventElapsedTime(&mut milliseconds, start, end))?;
        Ok(milliseconds)
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        for event in self.0 {
            let _ = call!(cuEventDestroy_v2(event));
        }
    }
}
