//! What a run touched, from which a launch can be made to fit.

pub use ptx_explorer_layout::warp::Input;

use ptx_explorer_launch::tensor_map::Swizzle;
use std::{collections::BTreeMap, ops::Range};

#[derive(Debug, Clone, Default)]
pub struct Footprint {
    /// By their names. A buffer that nothing touched is missing.
    pub buffers: BTreeMap<String, Touched>,
    /// The bytes of dynamic shared memory, up to the last that was used.
    pub dynamic_shared: u64,
    /// What the access that ended the run was just outside of.
    pub miss: Option<Miss>,
    /// The first copies by tensor maps.
    pub boxes: Vec<BoxCopy>,
    /// The first different matrices that descriptors led to.
    pub factors: Vec<Factor>,
    /// Where in shared memory the mbarriers and the ends of variables are.
    pub landmarks: Vec<u64>,
}

/// Each from the first byte through the last. An atomic update only writes.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Touched {
    pub read: Range<u64>,
    pub written: Range<u64>,
    /// The largest coordinate of a box along each axis, if it is a tensor.
    pub reach: Vec<u64>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Miss {
    /// With the size that would have done.
    Buffer(String, u64),
    Shared,
}

#[derive(Debug, Clone)]
pub struct BoxCopy {
    /// That of the tensor.
    pub buffer: String,
    pub corner: Vec<i64>,
    /// The box's address in shared memory.
    pub shared: u64,
    pub direction: Direction,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// `lacking` are the bytes that this phase of the mbarrier still expected when the run ended.
    Load { barrier: usize, phase: u64, lacking: u64 },
    /// Threads had written so many bytes in a row from the box's address on.
    Store { prepared: u64 },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Factor {
    pub shared: u64,
    pub input: Input,
    /// What an element takes in shared memory.
    pub bits: u32,
    pub swizzle: Swizzle,
}

pub(crate) fn widen(hull: &mut Range<u64>, bytes: Range<u64>) {
    if hull.is_empty() {
        *hull = bytes;
    } else if !bytes.is_empty() {
        *hull = hull.start.min(bytes.start)..hull.end.max(bytes.end);
    }
}

impl Touched {
    pub(crate) fn reach_to(&mut self, corner: &[u64]) {
        self.reach.resize(self.reach.len().max(corner.len()), 0);
        self.reach.iter_mut().zip(corner).for_each(|(own, &at)| *own = at.max(*own));
    }

    pub fn join(&mut self, other: &Self) {
        widen(&mut self.read, other.read.clone());
        widen(&mut self.written, other.written.clone());
        self.reach_to(&other.reach);
    }

    /// The size that the buffer needs.
    pub fn end(&self) -> u64 {
        self.read.end.max(self.written.end)
    }
}
