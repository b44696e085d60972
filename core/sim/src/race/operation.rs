//! Asynchronous operations, which are over for whoever knows of a witness.

use super::{Agent, Stamp};

/// The reads of an asynchronous operation, or its writes: each completes by itself.
pub struct AsyncAccess {
    pub operation: Operation,
    pub issuer: Agent,
    /// The mbarrier that it completes on.
    pub barrier: Option<usize>,
    pub witnesses: Vec<Stamp>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    /// `cp.async` that is not bulk, and `st.async`: these use the generic proxy.
    Copy,
    RemoteStore,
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
            Self::BulkLoad => "bulk load",
            Self::BulkStore => "bulk store",
            Self::BulkSend => "bulk copy",
            Self::TensorLoad => "TMA load",
            Self::TensorStore => "TMA store",
            Self::Wgmma => "wgmma",
        }
    }

    pub fn uses_async_proxy(self) -> bool {
        !matches!(self, Self::Copy | Self::RemoteStore)
    }
}
