//! The signatures stage: types from TableGen, then attributes and value names from LLVM itself.

mod printed;
mod tablegen;

use crate::{Result, Tools, prober::Prober};
use ptx_explorer_registry::Signature;
use ptx_explorer_toolchain::intrinsic_records;

/// Sorted by name.
pub fn measure(tools: &Tools, prober: &Prober) -> Result<Vec<Signature>> {
    let mut signatures = tablegen::signatures(&intrinsic_records(&tools.tblgen, &tools.include)?)?;
    for batch in signatures.chunks_mut(200) {
        printed::add_attributes(prober, batch)?;
    }
    signatures.iter_mut().try_for_each(|signature| printed::add_value_names(prober, signature))?;
    Ok(signatures)
}
