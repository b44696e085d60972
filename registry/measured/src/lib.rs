//! What the survey measured of each LLVM release, and the files that hold it.
//!
//! Internal to PTX Explorer. Does no I/O and embeds no data. The serde types here are the stored
//! format, which `docs/maintainers/registry.md` describes: a change to one needs a new [`FORMAT`].

mod assembly;
mod cells;
mod contract;
mod feature;
mod feature_name;
mod file;
pub mod grammar;
mod id;
mod json_line;
mod lazy;
mod lowering;
mod numbers;
mod open;
mod operation;
mod packed;
mod records;
mod release;
mod signature;
mod stage;
mod targets;
mod template;
mod upgrade;
mod validate;

pub use assembly::{Assembler, Assembly, HoleVerdicts, Rejection, Verdicts};
pub use cells::{Cells, Run};
pub use contract::{Contract, Freedom};
pub use feature::Feature;
pub use feature_name::FeatureName;
pub use file::{FORMAT, ReadError, StageWriter};
pub use id::{BadReleaseId, ReleaseId, version_numbers};
pub use json_line::StoredLines;
pub use lazy::Lazy;
pub use lowering::{CRASHES, Choice, Form, Hole, Lowering, Spelling, Variant, VariantKey};
pub use numbers::Numbers;
pub use open::keep_lines;
pub use operation::{Fault, FaultKind, Faults, Operation};
pub use records::Records;
pub use release::{Intrinsic, PREFIX, Release, full_name, is_construct};
pub use signature::{Immediate, OverloadKind, Pattern, Signature};
pub use stage::Stage;
pub use targets::{Cell, SmSupport, Targets};
pub use template::{Slot, Template};
pub use upgrade::{Outcome, Reading, Replacement, Snippet, UNKNOWN_NAME, Upgrade};
