//! Blackwell's tensor core, and its memory.

use super::{Machine, ThreadId, meeting::Party};
use crate::{
    program::tcgen05::{ByThread, ByWarp},
    stop::Result,
};

impl Machine<'_> {
    pub(super) fn use_tensor_memory(&mut self, _: &Party<'_>, action: ByWarp) -> Result {
        match action {}
    }

    pub(super) fn use_tensor_core(&mut self, _: ThreadId, action: ByThread, _: &[u64]) -> Result {
        match action {}
    }

    pub(super) fn cancel_cluster(&mut self, _: ThreadId, _: u64, _: u64, _: bool) -> Result {
        Err(crate::stop::Stop::unsupported("cluster launch control"))
    }
}
