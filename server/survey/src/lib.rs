//! Measures one LLVM into registry data. `docs/maintainers/survey.md` gives the method.
//!
//! Internal to PTX Explorer.

mod assembly;
mod audit;
mod check;
mod checkpoints;
mod constructs;
mod error;
mod features;
mod folder;
mod lowering;
mod operations;
mod optimizer;
mod prober;
mod remedies;
mod signatures;
mod stages;
mod targets;
mod tools;
mod upgrades;

pub use audit::{Audit, audit, random_pick};
pub use check::{Difference, check};
pub use checkpoints::write_whole;
pub use error::Error;
pub use features::{probe::Probe, probes::all as feature_probes};
pub use folder::{open_release, read_release, survey};
pub use stages::measure_targets;
pub use tools::{Progress, Tools};

use error::Result;
