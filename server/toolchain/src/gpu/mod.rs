//! Runs kernels through the CUDA driver, in a process of its own: a fault spoils the driver for the
//! rest of a process, and nothing but a process's end stops a kernel.

#[cfg(unix)]
mod child;
#[cfg(unix)]
mod driver;
#[cfg(unix)]
mod ffi;
mod job;
#[cfg(unix)]
mod process;
#[cfg(not(unix))]
#[path = "unavailable.rs"]
mod process;

#[cfg(unix)]
pub use child::serve_gpu;
pub use job::{
    Address, ArgumentPart, Blob, Card, Driver, GPU_COMMAND, GpuArgument, GpuJob, GpuReply,
    MapFields, Trouble, Window,
};
pub use process::GpuProcess;
#[cfg(not(unix))]
pub use process::serve_gpu;
