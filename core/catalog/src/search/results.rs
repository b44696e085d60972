//! What a search gives.

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Results {
    /// Best first.
    pub hits: Vec<Hit>,
    /// An alias's note, which typo was forgiven, or that the hits are only near misses. There can
    /// be one with no hits: `atomicAdd` is plain IR.
    pub note: Option<String>,
    /// The hits match the query as it was typed, and are no guesses.
    pub is_exact: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hit {
    /// Into the release's `intrinsics`.
    pub index: usize,
    /// Why it matched, when not by name: `CUDA __syncthreads`, a PTX opcode, a family.
    pub via: Option<String>,
    /// The constants that the CUDA name passes, by the operands' names.
    pub operands: &'static [(String, String)],
}

impl Hit {
    pub fn new(index: usize) -> Self {
        Self { index, via: None, operands: &[] }
    }
}
