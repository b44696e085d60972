//! What the survey measured of each LLVM release, and the files that hold it.
//!
//! Internal to PTX Explorer. Does no I/O and embeds no data. The serde types here are the stored
//! format, which `docs/registry.md` describes: a change to one needs a new [`FORMAT`].

mod assembly;
mod cells;
mod file;
mod lowering;
mod numbers;
mod release;
mod signature;
mod targets;
mod template;

pub use assembly::{Assembler, Assembly, HoleVerdicts, Rejection, Verdicts};
pub use cells::{Cell, Cells, Run};
pub use file::{FORMAT, ReadError, Stage, StageWriter};
pub use lowering::{Choice, Form, Hole, Lowering, Spelling, Variant, VariantKey};
pub use numbers::Numbers;
pub use release::{Intrinsic, PREFIX, Release};
pub use signature::{Immediate, OverloadKind, Signature};
pub use targets::{SmSupport, Targets};
pub use template::{Slot, Template};
