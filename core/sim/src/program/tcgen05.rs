//! What the `tcgen05` instructions do.

#[derive(Debug, Clone, Copy)]
pub enum ByWarp {}

#[derive(Debug, Clone, Copy)]
pub enum ByThread {}
