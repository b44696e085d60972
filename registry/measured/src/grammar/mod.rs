//! What the survey measured of ptxas alone: the grammar of PTX, in `registry/data/ptx`.

mod choices;
mod entry;
mod fact;
mod file;
mod kind;
mod operand;
mod register;
mod sass;

pub use choices::Choices;
pub use entry::{Entry, Form, Misfit, Part, Pattern, Pick, longest_stem};
pub use fact::Fact;
pub use file::{GrammarFile, GrammarStage};
pub use kind::{Kind, Kinds};
pub use operand::{OperandRule, Usual, Values};
pub use register::SpecialRegister;
pub use sass::{Compiled, SassEntry};
