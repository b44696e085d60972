//! What a device and its driver can take, and how its result compares with the simulator's.

mod compare;
mod errors;
mod fit;
mod stack;

pub use compare::{Comparison, Difference, first_difference};
pub use errors::explain;
pub use fit::{newest_ptx, runs_on};
pub use stack::has_unbounded_stack;
