//! A run on a GPU, in two steps with a queue each: [`prepare`] checks, simulates and lowers, and
//! [`Prepared::launch`] has the device to itself.

mod compiled;
mod devices;
mod launch;
mod marshal;
mod prepare;

pub use compiled::for_older_driver;
pub use devices::{describe, process};
pub use launch::{Preparation, Prepared};
pub use prepare::{Guard, Options, prepare, prepare_ptx, prepare_simulated_ptx};
