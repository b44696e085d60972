//! Runs a kernel's IR or PTX as a Hopper GPU would, and explains why it hangs, races or faults.
//!
//! Internal to PTX Explorer. Does no I/O. `compile` turns IR into a flat `program`; an intrinsic
//! becomes its measured PTX on the way, so that `ptx` alone gives meaning to NVIDIA's instructions.
//! `module` does the same for a whole PTX module. A `machine` runs the program, and `race` watches its memory.
//!
//! The files form layers, each of which uses only those after it: `debug`, `run`, `compile` and
//! `module`, `ptx` and `image`, `code`, then `machine` and `program` together, then `race`, `timeline` and the single files.

mod address;
mod bits;
mod code;
mod compile;
pub mod debug;
mod float;
mod image;
mod job;
pub mod limits;
mod machine;
mod module;
mod occupancy;
mod order;
mod program;
mod ptx;
mod race;
mod run;
mod stop;
mod stored_map;
mod timeline;
mod update;
mod words;

pub use job::{Job, Options};
pub use words::{counted, grouped};
