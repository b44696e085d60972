//! Makes a launch for a kernel, from what its module and its author's files say. Nothing runs here.
//!
//! `outline` and `flow` read the kernel, and `signature` and `triton` what lies beside it. `start`
//! makes a [`Plan`] of all that, `given` puts in what the user has, `sizes` chooses the integers,
//! and `written` makes the launch. Trial runs change a plan where it holds a guess.

mod choice;
mod flow;
mod given;
mod memory;
mod outline;
mod plan;
mod signature;
mod sizes;
mod start;
mod tensor;
mod triton;
mod written;

pub use choice::Choice;
pub use flow::Traits;
pub use given::Given;
pub use memory::{Integers, Memory};
pub use plan::{Input, Plan, Role, Scalar, Value};
pub use start::Hints;
pub use tensor::Tensor;
pub use triton::Metadata;

use crate::names::Names;
use outline::Parsed;
use serde::{Deserialize, Serialize};

/// A kernel, as a form lists it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Listed {
    /// Short, and no other kernel's.
    pub name: String,
    /// What a launch calls it.
    pub spelling: String,
    /// Whether it is the one that was asked for.
    pub is_chosen: bool,
    /// Their names.
    pub parameters: Vec<String>,
}

/// The kernels of a module of IR or PTX. `chosen` is the `kernel` of a launch.
pub fn kernels(module: &str, chosen: Option<&str>, hints: &Hints) -> Vec<Listed> {
    let parsed = Parsed::new(module);
    let kernels = parsed.kernels();
    let names = Names::new(kernels.iter().map(|(symbol, _)| symbol.as_str()));
    let chosen = names.find(chosen).ok();
    let listed = kernels.iter().enumerate().map(|(at, &(_, number))| {
        // A form shows those of one kernel, and a module may have thousands.
        let outline = (chosen.unwrap_or(0) == at).then(|| hints.outline(&parsed, number));
        let parameters = outline.iter().flat_map(start::names).collect();
        let (name, spelling) = (names.title(at), names.spelling(at).into());
        Listed { name, spelling, is_chosen: chosen == Some(at), parameters }
    });
    listed.collect()
}
