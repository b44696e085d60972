//! What the GPU's process is asked, and what it tells.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blob(#[serde(with = "hex")] pub Vec<u8>);

/// Its arguments have the sizes of the kernel's parameters: the driver reads as many bytes as those
/// have.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct GpuJob {
    pub device: usize,
    pub ptx: String,
    pub kernel: String,
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub cluster: Option<[u32; 3]>,
    pub shared_bytes: u32,
    pub buffers: Vec<Blob>,
    pub arguments: Vec<GpuArgument>,
    pub repeats: u32,
    /// For each thread. `None` where the driver can tell from the PTX.
    pub stack_bytes: Option<u64>,
}

/// So many bytes into the buffer of this index.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Address {
    pub buffer: usize,
    pub offset: u64,
}

/// The bytes of one parameter. Those that no part covers are zero.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct GpuArgument {
    pub size: usize,
    /// Each with its offset.
    pub parts: Vec<(usize, ArgumentPart)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum ArgumentPart {
    Bytes(Blob),
    Address(Address),
    TensorMap(Box<MapFields>),
}

/// With the numbers that `cuda.h` gives to types, interleaves, swizzles and fills. What lies beyond
/// the rank is not read.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct MapFields {
    pub address: Address,
    pub data_type: usize,
    pub rank: u32,
    pub dims: [u64; 5],
    pub strides: [u64; 5],
    pub element_strides: [u32; 5],
    pub window: Window,
    pub interleave: usize,
    pub swizzle: usize,
    pub oob_fill: usize,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Window {
    Tile([u32; 5]),
    Im2col {
        lower: [i32; 5],
        upper: [i32; 5],
        channels: u32,
        pixels: u32,
    },
    /// Without `pixels`, it is the mode that takes 128.
    Wide {
        lower: i32,
        upper: i32,
        channels: u32,
        pixels: Option<u32>,
    },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Driver {
    /// 12080 for CUDA 12.8.
    pub cuda: u32,
    /// Of the kernel module, such as `580.178`.
    pub release: Option<String>,
    pub cards: Vec<Card>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Card {
    pub name: String,
    /// 90 for compute capability 9.0.
    pub capability: u16,
    pub memory_bytes: u64,
    pub shared_bytes: u32,
}

/// Every way that the GPU's process can fall short.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trouble {
    NoDriver,
    /// Its CUDA version.
    OldDriver(u32),
    Refused {
        call: String,
        code: u32,
        name: String,
    },
    /// The kernel's own shared memory leaves no room for the launch's.
    SharedMemory {
        own: u32,
        most: u32,
    },
    KernelTime,
    CompileTime,
    Memory,
    Output,
    /// The process could not be started, or died.
    Lost(String),
}

#[derive(Debug, Clone, Default)]
pub struct GpuReply {
    pub log: String,
    /// As the first launch left them. `None` if it did not finish.
    pub buffers: Option<Vec<Blob>>,
    pub printed: String,
    pub milliseconds: Vec<f32>,
    /// A later launch left other bytes.
    pub varies: bool,
    /// What each thread got, if that is less than the job asks for.
    pub smaller_stack: Option<u64>,
    /// With `buffers`, it came of a later launch.
    pub trouble: Option<Trouble>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Request {
    Describe,
    Run(Box<GpuJob>),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Event {
    Described(Driver),
    Compiled(String),
    SmallerStack(u64),
    Launching,
    Finished,
    Ran(Vec<Blob>),
    Timed { milliseconds: f32, same: bool },
    Done,
    Failed(Trouble),
}

/// The first argument with which the program of a `GpuProcess` must call `serve_gpu`.
pub const GPU_COMMAND: &str = "gpu-worker";
