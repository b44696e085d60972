//! Asynchronous operations, which are over for whoever knows of a witness.

use super::{Agent, Stamp};
use crate::lanes::Lanes;
use ptx_explorer_launch::tensor_map::Swizzle;
use smallvec::SmallVec;
use std::num::NonZeroU64;

/// The reads of an asynchronous operation, or its writes: each completes by itself. Lanes that
/// issue one together share it.
pub struct AsyncAccess {
    pub operation: Operation,
    /// Lane 0 of the warp that issued it.
    pub issuer: Agent,
    /// The mbarrier that it completes on.
    pub barrier: Option<usize>,
    /// For the writes of a store in bulk: a hash of where its bytes come from and go to.
    pub route: Option<NonZeroU64>,
    /// For the writes of a TMA load.
    pub layout: Option<BoxLayout>,
    /// Each with the lanes for whose part it holds.
    pub witnesses: SmallVec<[(Lanes, Witness); 1]>,
}

/// How the rows of a box lie in shared memory.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BoxLayout {
    pub swizzle: Swizzle,
    /// The bytes from one row to the next.
    pub pitch: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Witness {
    Stamp(Stamp),
    /// The epoch in which each lane waited for its own part.
    Issuer(u32),
    /// The epoch in which some lane of the issuing warp waited for all of it.
    AnyLane(u32),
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
    /// It stores its address at once.
    Tcgen05Alloc,
    Tcgen05Mma,
    Tcgen05Copy,
    Tcgen05Shift,
    Tcgen05Commit,
    Tcgen05Load,
    Tcgen05Store,
    /// The answer to a request to cancel a cluster.
    Cancel,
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
            Self::Tcgen05Alloc => "tcgen05.alloc",
            Self::Tcgen05Mma => "tcgen05.mma",
            Self::Tcgen05Copy => "tcgen05.cp",
            Self::Tcgen05Shift => "tcgen05.shift",
            Self::Tcgen05Commit => "tcgen05.commit",
            Self::Tcgen05Load => "tcgen05.ld",
            Self::Tcgen05Store => "tcgen05.st",
            Self::Cancel => "try_cancel",
        }
    }

    pub fn uses_async_proxy(self) -> bool {
        !matches!(
            self,
            Self::Copy | Self::RemoteStore | Self::RemoteReduction | Self::Tcgen05Commit
        )
    }

    /// Those of one thread run in order, and a commit tells of their end.
    pub fn is_in_pipe(self) -> bool {
        matches!(self, Self::Tcgen05Mma | Self::Tcgen05Copy | Self::Tcgen05Shift)
    }

    /// Between tensor memory and registers. Those of one warp run in order.
    pub fn moves_cells(self) -> bool {
        matches!(self, Self::Tcgen05Load | Self::Tcgen05Store)
    }

    pub fn is_tcgen05(self) -> bool {
        self.is_in_pipe() || self.moves_cells()
    }
}
