//! Asynchronous operations, which are over for whoever knows of a witness.

use super::{Agent, Stamp};
use crate::lanes::Lanes;
use smallvec::SmallVec;

/// The reads of an asynchronous operation, or its writes: each completes by itself. Lanes that
/// issue one together share it.
pub struct AsyncAccess {
    pub operation: Operation,
    /// Lane 0 of the warp that issued it.
    pub issuer: Agent,
    /// The mbarrier that it completes on.
    pub barrier: Option<usize>,
    /// Each with the lanes for whose part it holds.
    pub witnesses: SmallVec<[(Lanes, Witness); 1]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Witness {
    Stamp(Stamp),
    /// The epoch in which each lane waited for its own part.
    Issuer(u32),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    /// `cp.async` that is not bulk, `st.async` and `red.async`: these use the generic proxy.
    Copy,
    RemoteStore,
    RemoteReduction,
    BulkLoad,
    BulkStore,
    /// From one block's shared memory to another's.
    BulkSend,
    TensorLoad,
    TensorStore,
    Wgmma,
}

impl Operation {
    pub fn name(self) -> &'static str {
        match self {
            Self::Copy => "cp.async",
            Self::RemoteStore => "st.async",
            Self::RemoteReduction => "red.async",
            Self::BulkLoad => "bulk load",
            Self::BulkStore => "bulk store",
            Self::BulkSend => "bulk copy",
            Self::TensorLoad => "TMA load",
            Self::TensorStore => "TMA store",
            Self::Wgmma => "wgmma",
        }
    }

    pub fn uses_async_proxy(self) -> bool {
        !matches!(self, Self::Copy | Self::RemoteStore | Self::RemoteReduction)
    }
}
