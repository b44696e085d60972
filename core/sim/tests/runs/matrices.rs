//! `mma`, `wgmma`, and the instructions that move their fragments.
