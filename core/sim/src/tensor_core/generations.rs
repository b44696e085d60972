//! How each generation and each instruction sums its products.
//!
//! The widths of the adders are those of the published MMA-Sim model, whose results the tests hold
//! these against. Where ptxas makes other instructions of an `mma`, this follows its code. A sparse
//! product is in neither: it is taken to sum its stored elements as a dense one does.

use super::{adder::Adder, chained, factor::Factor, fused, grouped};
use crate::{
    architecture::Generation,
    float::{F16, F32, Format},
};
use ptx_explorer_layout::warp::Input;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Instruction {
    Mma,
    Wmma,
    Wgmma,
    Tcgen05,
}

/// What the sums are. An `f16` is in the low bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Output {
    F16,
    F32,
    /// C is `f16`, and D is `f32`.
    F32FromF16,
    S32,
    SaturatedS32,
    /// An `s32` that counts the bits in which A and B differ.
    Differences,
}

/// One use of a tensor core.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TensorCore {
    pub generation: Generation,
    pub instruction: Instruction,
    /// A has been spread, and is as deep as B.
    pub is_sparse: bool,
    pub output: Output,
}

/// For packed fp4 with scales.
const WIDE_ADDER: Adder = Adder { kept: 35, least: -139, result: F32, fraction: 23 };
/// What the fp8 adders of Ada and of `wgmma` keep, of their terms and of their result.
const SHORT_BITS: u32 = 13;

impl TensorCore {
    /// Adds the product to `sums`, which has a row for each strip of A, with an element for each
    /// strip of B.
    pub fn accumulate(&self, a: &Factor, b: &Factor, sums: &mut [u32]) {
        self.add::<false>([a, b], sums);
    }

    /// The same, but slower. Gives whether nothing was rounded.
    pub fn accumulate_checked(&self, a: &Factor, b: &Factor, sums: &mut [u32]) -> bool {
        self.add::<true>([a, b], sums)
    }

    fn add<const CHECKS: bool>(&self, factors: [&Factor; 2], sums: &mut [u32]) -> bool {
        match self.output {
            Output::F16 => return self.add_floats::<CHECKS>(factors, sums, [F16, F16]),
            Output::F32 => return self.add_floats::<CHECKS>(factors, sums, [F32, F32]),
            Output::F32FromF16 => return self.add_floats::<CHECKS>(factors, sums, [F16, F32]),
            Output::S32 => grouped::add_integers(factors, sums, i32::wrapping_add),
            Output::SaturatedS32 => grouped::add_integers(factors, sums, i32::saturating_add),
            Output::Differences => grouped::count_differences(factors, sums),
        }
        true
    }

    fn add_floats<const CHECKS: bool>(
        &self,
        factors @ [a, b]: [&Factor; 2],
        sums: &mut [u32],
        [given, result]: [Format; 2],
    ) -> bool {
        use Generation::*;
        let (spread, bits) = (if self.is_sparse { 2 } else { 1 }, a.input.bits().max(8));
        let (stored, is_mma) = (a.depth / spread, self.instruction == Instruction::Mma);
        if a.input == Input::E2m1 && stored >= 64 && result == F32 {
            return grouped::add_scaled((&WIDE_ADDER, 16 * spread), factors, sums);
        }
        let generation = match self.generation {
            // Volta's `m8n8k4` keeps its adder on Turing, and runs on the float units after that.
            Volta | Turing if (bits, stored) == (16, 4) => Volta,
            _ if (bits, stored) == (16, 4) => {
                return chained::add_singles(factors, sums, [given, result]);
            }
            // For fp8 these have no `mma`: ptxas makes two of `f16`, and adds C last.
            Hopper | Blackwell if is_mma && bits == 8 && !a.is_scaled() => {
                let [a, b] = [a, b].map(|factor| factor.in_two_halves(2 * spread));
                let (adder, mut products) = (adder(Hopper, result), vec![0; sums.len()]);
                let halves = (&adder, a.depth / 2);
                let is_exact = fused::accumulate::<CHECKS>(halves, [&a, &b], &mut products, result);
                return chained::add_last(&products, sums, result) && is_exact;
            }
            generation => generation,
        };
        let mut adder = adder(generation, result);
        if bits == 8 && (generation == Ada || self.instruction == Instruction::Wgmma) {
            (adder.kept, adder.fraction) = (SHORT_BITS as i32, SHORT_BITS);
        }
        let step_bits = match generation {
            Volta => 64,
            Turing | Ampere | Ada => 128,
            // ptxas makes `m16n8k4` of a `wmma` on tf32.
            _ if self.instruction == Instruction::Wmma && bits == 32 => 128,
            Hopper | Blackwell | RtxBlackwell => 256,
        };
        let step = spread * (step_bits / bits) as usize;
        fused::accumulate::<CHECKS>((&adder, step), factors, sums, given)
    }
}

fn adder(generation: Generation, result: Format) -> Adder {
    let kept = match generation {
        Generation::Volta => 23,
        Generation::Turing | Generation::Ampere | Generation::Ada => 24,
        Generation::Hopper | Generation::Blackwell | Generation::RtxBlackwell => 25,
    };
    let least = if result == F16 { 4 - kept } else { -108 - kept };
    Adder { kept: kept.into(), least, result, fraction: 23 }
}
