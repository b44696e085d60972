//! What lanes do as one. A comment lists the inputs, and after `→` the outputs.

mod matrix;
mod wiring;

pub use matrix::{MatrixRows, Multiply, Wgmma};
pub use wiring::Wiring;

use super::{
    action::{Exchange, Tally},
    tcgen05,
};
use crate::order::Scope;

/// What the threads of a collective do.
#[derive(Debug, Clone)]
pub enum Together {
    /// `syncs` is false for the forms of before Volta.
    Exchange {
        exchange: Exchange,
        syncs: bool,
    },
    Synchronise,
    /// number, perhaps a count of threads, and for a tally a predicate → result
    Barrier {
        waits: bool,
        has_count: bool,
        tally: Option<Tally>,
    },
    /// count
    SetRegisters {
        increases: bool,
    },
    /// address → words…
    LoadMatrices(Box<MatrixRows>),
    /// address, words…
    StoreMatrices(Box<MatrixRows>),
    /// word → word, with the wiring of each
    Transpose(Box<[Wiring; 2]>),
    /// A…, B…, C…, perhaps metadata and its selector, perhaps scales with a byte id and a thread id
    /// for A and for B → D…
    Multiply(Box<Multiply>),
    /// accumulators…, A…, B's descriptor, perhaps metadata and its selector, flags… → accumulators…
    Wgmma(Box<Wgmma>),
    WgmmaFence,
    WgmmaCommit,
    /// how many groups may stay pending
    WgmmaWait,
    /// to, from
    PublishMap(Scope),
    TensorMemory(tcgen05::ByWarp),
}
