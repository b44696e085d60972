//! The faults that reading alone does not show: names, types, flags and control flow. It is a part of what LLVM's
//! reader and verifier check, and leaves alone whatever one of 15 to 23 accepts.

mod constants;
mod dominators;
mod entities;
mod flags;
mod flow;
mod operations;
mod types;
mod verifier;
mod words;

use verifier::Verifier;
