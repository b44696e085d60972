//! Runs a kernel's IR or PTX as a GPU would, and explains why it hangs, races or faults.
//!
//! Internal to PTX Explorer. Does no I/O. `compile` turns IR into a flat `program`, and `module`
//! does so for PTX. An intrinsic becomes its measured PTX on the way, so that `ptx` alone gives
//! meaning to NVIDIA's instructions. `analysis` studies the program, a `machine` runs it a warp at
//! a time, and `race` and `counts` watch its accesses.
//!
//! The files form layers, each of which uses only those after it: `debug`, `probe`, `run`, `cores`,
//! then `compile` and `module`, `ptx`, `code`, then `analysis` and `machine`, `program`, `race`,
//! `timeline` and the single files.

mod address;
mod analysis;
mod architecture;
mod bits;
mod code;
mod compile;
mod cores;
mod counts;
pub mod debug;
mod float;
pub mod footprint;
mod image;
mod job;
mod lanes;
pub mod limits;
mod machine;
mod module;
mod names;
mod occupancy;
mod order;
mod probe;
mod program;
mod ptx;
mod race;
pub mod remarks;
mod run;
mod span;
mod stop;
mod stored_map;
mod tensor_core;
mod timeline;
mod update;
mod words;

pub use job::{Host, Job, Options, Progress};
pub use probe::Probe;
pub use words::{counted, grouped, listed};
