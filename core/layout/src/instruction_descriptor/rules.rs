//! The shapes and types that go together.

use super::{InstructionDescriptor, Issue, Kind, Side};
use crate::descriptor::Major;
use ptx_explorer_ptx::Element;

impl InstructionDescriptor {
    /// Fails with the first rule of shapes and types that it breaks.
    pub fn check(&self, issue: Issue) -> Result<(), String> {
        let Self { kind, m, n, a, b, .. } = *self;
        let heights: &[u32] = match issue {
            Issue::WeightStationary => &[32, 64, 128],
            Issue::OneBlock if kind.is_scaled() => &[128],
            Issue::OneBlock => &[64, 128],
            Issue::Pair if kind.is_scaled() && self.is_sparse => &[256],
            Issue::Pair => &[128, 256],
        };
        if !heights.contains(&m) {
            let heights = Vec::from_iter(heights.iter().map(u32::to_string)).join(" or ");
            return Err(format!("M is {m}, and must be {heights} for this instruction"));
        }
        let is_narrow_transposed = kind.slot_bits() == 8 && b.major == Major::Mn;
        let (step, most) = match issue {
            Issue::WeightStationary => (64, if self.is_sparse { 128 } else { 256 }),
            Issue::Pair if kind == Kind::I8 || is_narrow_transposed => (32, 256),
            Issue::Pair => (16, 256),
            Issue::OneBlock if kind == Kind::I8 && n > 32 || is_narrow_transposed => (16, 256),
            Issue::OneBlock => (8, 256),
        };
        let either = |test: fn(Side) -> bool| test(a) || test(b);
        let broken = if n == 0 || n > most || !n.is_multiple_of(step) {
            return Err(format!("N is {n}, and must be a multiple of {step}, up to {most}"));
        } else if issue == Issue::WeightStationary && !n.is_power_of_two() {
            "N must be a power of two with `.ws`"
        } else if self.result == Element::F16 && either(|side| side.element == Element::Bf16) {
            "a product of bf16 needs an f32 result"
        } else if kind == Kind::I8 && either(|side| side.is_negated) {
            "integers cannot be negated"
        } else if kind.slot_bits() == 4 && either(|side| side.major == Major::Mn) {
            "packed fp4 cannot be transposed"
        } else if self.is_deep && self.is_sparse {
            "K cannot be 96 for a sparse product"
        } else if self.is_sparse && self.selector != 0 && kind.slot_bits() <= 8 {
            "the sparsity selector must be 0 for types of 8 bits"
        } else {
            return Ok(());
        };
        Err(broken.into())
    }
}
