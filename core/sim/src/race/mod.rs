//! Finds races by happens-before, whether or not this schedule showed them.
//!
//! Threads and barriers are agents with vector clocks. An asynchronous operation has no clock: it
//! is over for whoever knows of one of its *witnesses*, such as the phase that it completed on.
//!
//! What this can miss: a race on a path that this run did not take; one that a lock's order in this
//! run hides; one between writes of equal bytes, which is only noted; and one with a finished
//! block's read, when many blocks read the same bytes and only some are ordered.

mod access;
mod channel;
mod clock;
mod report;
mod shadow;

pub use access::{Access, Kind, Lack, Record};
pub use channel::{Change, Channel, Memory, Spaces};
pub use clock::{Agent, Clock, Memo, Pool, Stamp, View};
pub use shadow::{Conflict, Found, Shadow};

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
