//! What differs between GPUs.

use ptx_explorer_ptx::Sm;

/// The GPUs whose tensor cores compute alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Generation {
    Volta,
    Turing,
    Ampere,
    Ada,
    Hopper,
    /// sm_100 to sm_110, which have tensor memory.
    Blackwell,
    /// sm_120 and sm_121.
    RtxBlackwell,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Architecture {
    pub sm: Sm,
    pub generation: Generation,
}

impl Architecture {
    pub fn of(sm: Sm) -> Self {
        let generation = match sm.number {
            ..75 => Generation::Volta,
            75..80 => Generation::Turing,
            80..89 => Generation::Ampere,
            89 => Generation::Ada,
            90..100 => Generation::Hopper,
            100..120 => Generation::Blackwell,
            120.. => Generation::RtxBlackwell,
        };
        Self { sm, generation }
    }
}
