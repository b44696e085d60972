//! What a search gives.

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Results {
    /// Best first.
    pub hits: Vec<Hit>,
    /// An alias's note, which typo was forgiven, or that the hits are only near misses. There can
    /// be one with no hits: `atomicAdd` is plain IR.
    pub note: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hit {
    /// Into the release's `intrinsics`.
    pub index: usize,
    /// Why it matched, when not by name: `CUDA __syncthreads`, a PTX opcode, a family.
    pub via: Option<String>,
}
