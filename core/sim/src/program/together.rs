//! What lanes do as one. A comment lists the inputs, and after `→` the outputs.

use super::{
    action::{Exchange, Tally},
    tcgen05,
};
use crate::{float::Format, order::Scope};

/// What the threads of a collective do.
#[derive(Debug, Clone, Copy)]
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
    LoadMatrices {
        transposes: bool,
    },
    /// address, words…
    StoreMatrices {
        transposes: bool,
    },
    /// word → word
    Transpose,
    /// A…, B…, C… → D…, with so many eights along K.
    Multiply {
        formats: Formats,
        steps: usize,
    },
    /// accumulators…, A…, B's descriptor, flags… → accumulators…
    Wgmma(Wgmma),
    WgmmaFence,
    WgmmaCommit,
    /// how many groups may stay pending
    WgmmaWait,
    /// to, from
    PublishMap(Scope),
    TensorMemory(tcgen05::ByWarp),
}

#[derive(Debug, Clone, Copy)]
pub struct Formats {
    /// Of C and D.
    pub result: Format,
    /// Of A and B.
    pub factor: Format,
}

#[derive(Debug, Clone, Copy)]
pub struct Wgmma {
    pub formats: Formats,
    pub columns: usize,
    /// 4 for A in registers, 1 for its descriptor.
    pub a_inputs: usize,
}

impl Wgmma {
    /// In registers of one thread.
    pub fn accumulators(&self) -> usize {
        self.columns * self.formats.result.bits() as usize / 64
    }
}
