//! `wgmma`, from the PTX ISA alone: there is no recording of it.
//!
//! The product is computed at once. Its reads of shared memory stay in flight until a warp has
//! waited for its group. That covers the whole warpgroup's product, as kernels rely on that let one
//! thread hand a slot back.

use super::{
    Machine,
    meeting::{Party, require},
    watch::Accessor,
};
use crate::{
    address::Space,
    bits::mask,
    float::Format,
    program::{Queue, Wgmma},
    race::{Kind, Operation, Pool},
    span::Span,
    stop::{Result, Stop},
    tensor_core::{self, DEPTH, Elements, Factor},
    timeline::EventKind,
};
use ptx_explorer_launch::tensor_map::Swizzle;
use ptx_explorer_source::{Code, Severity};
use std::ops::Range;

/// It reads so many bytes at a time.
const CHUNK: usize = 16;

/// A matrix in shared memory.
struct Descriptor {
    start: u64,
    leading: u64,
    stride: u64,
    swizzle: Swizzle,
    /// Neighbours in memory lie along M or N, not along K.
    transposed: bool,
}

impl Descriptor {
    fn new(bits: u64, transposed: bool) -> Result<Self> {
        if bits >> 49 & 7 != 0 {
            return Err(Stop::unsupported("a wgmma descriptor with a base offset"));
        }
        let [start, leading, stride] = [0, 16, 32].map(|shift| (bits >> shift & mask(14)) << 4);
        let swizzle =
            [Swizzle::None, Swizzle::B128, Swizzle::B64, Swizzle::B32][(bits >> 62) as usize];
        Ok(Self { start, leading, stride, swizzle, transposed })
    }

    /// Of element `k` of a row of A or a column of B.
    fn address(&self, strip: u64, k: u64) -> u64 {
        let Self { leading, stride, .. } = *self;
        let offset = match (self.transposed, self.swizzle.span()) {
            (false, None) => strip / 8 * stride + strip % 8 * 16 + k / 8 * leading + k % 8 * 2,
            (false, Some(span)) => strip / 8 * stride + strip % 8 * span + k * 2,
            (true, None) => strip / 8 * stride + strip % 8 * 2 + k / 8 * leading + k % 8 * 16,
            (true, Some(span)) => {
                ((strip * 2) >> span.ilog2()) * leading
                    + ((strip * 2) & (span - 1))
                    + k / 8 * stride
                    + k % 8 * span
            }
        };
        Space::Shared.to_generic(self.swizzle.apply(self.start + offset))
    }
}

impl Machine<'_> {
    /// Reads some strips. The first lane of each of `readers` must be in order with them.
    fn read_factor(
        &mut self,
        descriptor: &Descriptor,
        readers: &[Party<'_>],
        operation: usize,
        strips: Range<usize>,
        format: Format,
    ) -> Result<Factor> {
        let (mut factor, mut spans) =
            (Elements::new(strips.len()), Vec::with_capacity(2 * strips.len()));
        let (across, along) = if descriptor.transposed { (8, 1) } else { (1, 8) };
        for strip in (0..strips.len()).step_by(across) {
            for k in (0..DEPTH).step_by(along) {
                let address = descriptor.address((strips.start + strip) as u64, k as u64);
                let location = self.locate_bytes(readers[0].first(), address, CHUNK)?;
                spans.push(Span::new(0, location, CHUNK));
                let elements = self.bytes(readers[0].first(), location, CHUNK).as_chunks().0;
                for (at, &bytes) in elements.iter().enumerate() {
                    let (strip, k) =
                        if descriptor.transposed { (strip + at, k) } else { (strip, k + at) };
                    factor.set(strip, k, u16::from_le_bytes(bytes));
                }
            }
        }
        for reader in readers {
            self.watch(reader.warp, &spans, Kind::Read, &Accessor::asynchronous(operation))?;
        }
        Ok(factor.decode(format))
    }

    pub(super) fn wgmma(&mut self, parties: &[Party<'_>], wgmma: Wgmma) -> Result {
        require(parties, 128)?;
        let (Wgmma { formats, columns, a_inputs }, first) = (wgmma, &parties[0]);
        let (a_at, b_at) = (wgmma.accumulators(), wgmma.accumulators() + a_inputs);
        let flags =
            (b_at + 1..first.instruction().inputs.len()).map(|at| first.scalar(self, at) as i32);
        let flags: Vec<_> = flags.collect();
        let (adds, transposes_a, transposes_b) =
            (flags[0] & 1 == 1, flags[3] != 0, flags[flags.len() - 1] != 0);
        let operation = self.new_operation(first.warp, Operation::Wgmma, None)?;
        let b = Descriptor::new(first.scalar(self, b_at), transposes_b)?;
        let b = self.read_factor(&b, parties, operation, 0..columns, formats.factor)?;
        for (number, party) in parties.iter().enumerate() {
            self.join_group(party.group(), Queue::Wgmma, operation)?;
            let mut a = if a_inputs == 1 {
                let descriptor = Descriptor::new(party.scalar(self, a_at), transposes_a)?;
                let (own, rows) = (std::slice::from_ref(party), 16 * number..16 * number + 16);
                self.read_factor(&descriptor, own, operation, rows, formats.factor)?
            } else {
                self.factor(party, a_at..b_at, 2, formats.factor)
            };
            if (flags[1] < 0) != (flags[2] < 0) {
                a.negate();
            }
            if !self.warps[party.warp].wgmma_fenced {
                self.remark(party.first(), Severity::Error, Code::MissingWgmmaFence, |_| {
                    let message = "a warp's first wgmma has no `wgmma.fence` before it";
                    (message.into(), "the fence orders the writes of its registers before it")
                });
            }
            self.with_sums(party, adds.then_some(0), formats.result, |sums| {
                tensor_core::accumulate::<false>(&a, &b, sums, formats.result)
            });
            for (group, own) in &party.parts {
                self.mark_accumulators(*group, &own.outputs, operation);
            }
            self.warp_event(party.group(), EventKind::Matrix, |_| {
                format!("issues a wgmma of 64×{columns}×16")
            });
        }
        // CUTLASS lets one thread hand a slot back for its whole warpgroup.
        self.share(parties, Pool::signal);
        self.remark(first.first(), Severity::Note, Code::WgmmaRounding, |_| {
            (
                "wgmma follows the PTX ISA here, and its rounding has not been compared with a card".into(),
                "products of small whole numbers are exact; the last bits of others may differ",
            )
        });
        self.steps += 32 * columns as u64;
        Ok(())
    }
}
