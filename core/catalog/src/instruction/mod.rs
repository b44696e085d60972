//! Answers about PTX instructions, from the grammar that was measured from ptxas.
//!
//! The grammar is always an argument, so that the page can use these types without its data.

mod answer;
mod difference;
mod forms;
mod index;
mod makers;
mod name;
mod picking;
mod rows;
mod sass;

pub use answer::{Asm, InstructionAnswer, InstructionQuestion};
pub use difference::{Gain, Gained, NewForms, Side, SideError, TargetDiff};
pub use forms::{FORM, FormOption, InstructionOperand};
pub use index::{InstructionHit, InstructionIndex, entry_named};
pub use makers::{Maker, Makers};
pub use name::{PREFIX, as_entry, is_instruction, opcodes_of};
pub use picking::{ModifierOption, ModifierPicker};
pub use rows::{ListRow, merged_rows};
pub use sass::{InstructionSass, SassRow};
