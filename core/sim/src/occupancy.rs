//! How many registers ptxas gives each thread of a kernel.

use crate::limits::{QUARTER_REGISTERS, THREAD_REGISTERS};

/// ptxas gives a kernel that uses `setmaxnreg` all the registers that its attributes allow, but no
/// more than the `largest` increase. `occupancy` is the threads of a block with the blocks on an SM,
/// and `most` is its `maxnreg`.
pub fn registers_at_entry(
    occupancy: Option<(u64, u32)>,
    most: Option<u32>,
    largest: Option<u64>,
) -> Option<u32> {
    const QUARTER_WARPS: u64 = 16;
    let warps = occupancy
        .map(|(threads, blocks)| threads.div_ceil(32).saturating_mul(blocks.into()).div_ceil(4));
    let room = warps
        .filter(|warps| (1..=QUARTER_WARPS).contains(warps))
        .map(|warps| QUARTER_REGISTERS / warps as u32 / 8 * 8);
    let asked = most.map(|most| most.min(THREAD_REGISTERS).next_multiple_of(8));
    let largest = largest.and_then(|count| count.try_into().ok()).unwrap_or(THREAD_REGISTERS);
    Some(room.into_iter().chain(asked).min()?.min(largest).min(THREAD_REGISTERS))
}
