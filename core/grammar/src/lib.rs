//! Judges and describes a PTX instruction by the grammar that was measured from ptxas.
//!
//! Internal to PTX Explorer. Does no I/O. A fault is something that ptxas was measured to refuse;
//! what was not tried passes. [`shipped`] brings its data into whatever calls it, so the page asks
//! its worker.

mod example;
mod grammar;
mod judge;
mod nearest;
mod sass;
mod words;

pub use example::{Example, Placed, example};
pub use grammar::{Grammar, shipped};
pub use judge::{Binding, Fault, FaultKind, Guess, Judgement, Requirement, judge};
pub use nearest::{allowed, nearest};
pub use ptx_explorer_measured::grammar::{
    Choices, Entry, Fact, Form, Kind, Kinds, OperandRule, Part, Pattern, Pick, SpecialRegister,
    Usual, Values,
};
pub use sass::{Sass, sass};
pub use words::{describe, either};
