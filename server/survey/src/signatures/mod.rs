//! The signatures stage: types from TableGen, then attributes and value names from LLVM itself.

mod printed;
mod tablegen;

pub use printed::split_outside;

use crate::{Error, Result, Tools, prober::Prober};
use ptx_explorer_measured::{Feature, Signature, Stage};
use ptx_explorer_toolchain::intrinsic_records;

/// Sorted by name.
pub fn measure(tools: &Tools, prober: &Prober) -> Result<Vec<Signature>> {
    let lacks = Error::Lacks { stage: Stage::Signatures, what: "this LLVM's `.td` files" };
    let (tblgen, include) = tools.tablegen.as_ref().ok_or(lacks)?;
    let mut signatures = tablegen::signatures(&intrinsic_records(tblgen, include)?)?;
    for batch in signatures.chunks_mut(200) {
        printed::add_attributes(prober, batch)?;
    }
    signatures.iter_mut().try_for_each(|signature| printed::add_value_names(prober, signature))?;
    Ok(signatures)
}

/// None for an LLVM that has no `.td` files.
pub fn generic(tools: &Tools) -> Result<Vec<Feature>> {
    let Some((tblgen, include)) = &tools.tablegen else { return Ok(Vec::new()) };
    tablegen::generic(&intrinsic_records(tblgen, include)?)
}
