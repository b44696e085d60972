//! The constants that ptxas refuses in a block's barriers, whose operands are not immediates.

use super::CallShape;
use crate::{callees::is_numbered_barrier, finding::Finding, flow::Origin};
use ptx_explorer_measured::Intrinsic;
use ptx_explorer_source::Code;

const BARRIERS: i128 = 16;
const WARP: i128 = 32;

/// With the position of the operand.
pub fn fault(intrinsic: &Intrinsic, shape: &CallShape) -> Option<(usize, Finding)> {
    let name = intrinsic.name();
    let has_count = name == "barrier" || name.ends_with(".cnt") || name.ends_with(".count");
    let number =
        |at: usize| match shape.operands.get(at).filter(|_| is_numbered_barrier(intrinsic))?.1 {
            Origin::Integer(value) => Some(value),
            _ => None,
        };
    let (position, message) = match (number(0), number(1)) {
        (Some(id), _) if !(0..BARRIERS).contains(&id) => {
            (0, format!("{id} is out of range: a block has the barriers 0 to {}", BARRIERS - 1))
        }
        (_, Some(count)) if has_count && count % WARP != 0 => (
            1,
            format!("a barrier counts whole warps, and {count} threads are no multiple of {WARP}"),
        ),
        _ => return None,
    };
    // These two pass a constant in a register, where ptxas does not look at it.
    let finding = match name {
        "barrier" | "barrier.n" => Finding::warning,
        _ => Finding::late_error,
    };
    Some((position, finding(Code::OutOfRange, message)))
}
