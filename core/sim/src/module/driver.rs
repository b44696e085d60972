//! What the driver supplies to a module: a few functions, and the values of some special registers.

use super::runtime;
use crate::{
    address::RESERVED_SHARED,
    bits::mask,
    code::CodeBuilder,
    image::Image,
    program::Reg,
    stop::{Result, Stop},
};
use std::collections::HashSet;

const ENVIRONMENT_REGISTERS: usize = 32;
/// A size and a counter, at which cooperative groups synchronise a grid.
const GRID_WORKSPACE_BYTES: usize = 8;
/// What `%reserved_smem_offset_0` points to. It lies at the end, after the part of `…_1`.
const FIRST_RESERVED_BYTES: usize = 64;

/// Those of the special registers among `words` that are the same for every thread and every run.
pub fn environment(image: &mut Image, words: &HashSet<&str>) -> Vec<(String, u64)> {
    let mut values = [0; ENVIRONMENT_REGISTERS];
    if words.contains("%envreg1") {
        let address = image.add("the grid's barrier", vec![0; GRID_WORKSPACE_BYTES], true, false);
        (values[1], values[2]) = (address >> 32, address & mask(32));
    }
    let numbered = values.iter().enumerate().map(|(at, &value)| (format!("%envreg{at}"), value));
    let (start, end) = (RESERVED_SHARED.start, RESERVED_SHARED.end);
    let reserved = [
        ("begin", start),
        ("end", end),
        ("cap", end),
        ("0", end - FIRST_RESERVED_BYTES),
        ("1", start),
    ]
    .map(|(name, offset)| (format!("%reserved_smem_offset_{name}"), offset as u64));
    numbered.chain(reserved).filter(|(name, _)| words.contains(name.as_str())).collect()
}

/// Calls a function that the module only declares.
pub fn call(code: &mut CodeBuilder, name: &str, arguments: &[Reg], results: &[Reg]) -> Result {
    match (name, arguments, results) {
        ("vprintf", &[format, values], &[to]) => runtime::printf(code, to, format, values),
        ("__assertfail", &[message, ..], _) => runtime::fail_assertion(code, message),
        ("malloc", &[bytes], &[to]) => runtime::heap(code, to, Some(bytes)),
        ("free", &[pointer], []) => runtime::heap(code, pointer, None),
        _ => {
            let stop = Stop::unsupported(format!("`{name}`, which this module does not define"));
            return Err(stop.help("compile the function into the same module"));
        }
    }
    Ok(())
}
