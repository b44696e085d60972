//! Runs a kernel's IR or PTX as a Hopper GPU would, and explains why it hangs, races or faults.
//!
//! Internal to PTX Explorer. Does no I/O. `compile` turns IR into a flat `program`; an intrinsic
//! becomes its measured PTX on the way, so that `ptx` alone gives meaning to NVIDIA's instructions.
//! `module` does the same for a whole PTX module. A `machine` runs the program, and `race` watches its memory.
//!
//! The files form layers, each of which uses only those after it: `debug`, `run`, `compile` and
//! `module`, `ptx` and `image`, `code`, then `machine` and `program` together, then `race`, `timeline` and the single files.

mod address;
mod analysis;
mod bits;
mod code;
mod compile;
mod cores;
mod counts;
pub mod debug;
mod float;
mod image;
mod job;
mod lanes;
pub mod limits;
mod machine;
mod module;
mod occupancy;
mod order;
mod program;
mod ptx;
mod race;
mod run;
mod span;
mod stop;
mod stored_map;
mod tensor_core;
mod timeline;
mod update;
mod words;

pub use job::{Host, Job, Options, Progress};
pub use words::{counted, grouped};
