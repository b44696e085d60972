//! Checks a PTX module in one pass, as ptxas reads it. The grammar judges each instruction; the
//! rules about names, declarations and calls are here, and a test holds them against ptxas.

mod calls;
mod characters;
mod cursor;
mod debug;
mod examine;
mod facts;
mod functions;
mod header;
mod initial;
mod instructions;
mod labels;
mod matrix;
mod memory;
mod names;
mod needs;
mod reader;
mod scopes;
mod statements;
mod symbol;
mod tuning;
mod variables;

pub use examine::examine;
pub use matrix::{Driver, Reason, SmRow, TargetMatrix, target_matrix};
