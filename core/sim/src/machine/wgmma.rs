//! `wgmma`, from the PTX ISA alone: there is no recording of it.
//!
//! The product is computed at once. Its reads of shared memory stay in flight until a warp has
//! waited for its group. That covers the whole warpgroup's product, as kernels rely on that let one
//! thread hand a slot back.

use super::{
    Machine,
    matrix::SharedMatrix,
    meeting::{Party, require},
    watch::Accessor,
};
use crate::{
    program::{Queue, Wgmma},
    race::{Kind, Operation, Pool},
    stop::{Result, Stop},
    tensor_core::{Elements, Input},
    timeline::EventKind,
};
use ptx_explorer_layout::{
    descriptor::{Descriptor, Major, Reader},
    warp::{Product, Shape},
};
use ptx_explorer_source::{Code, Severity};
use std::ops::Range;

/// Of A and D, for each warp.
const ROWS: usize = 16;

/// What the operands after the matrices say.
struct Flags {
    adds: bool,
    negates: bool,
    a: Major,
    b: Major,
}

impl Machine<'_> {
    fn wgmma_flags(&self, party: &Party<'_>, wgmma: &Wgmma) -> Flags {
        let flag = |at| party.scalar(self, at) as i32;
        let (first, last) = (wgmma.first_flag(), party.instruction().inputs.len() - 1);
        let major = |at| if wgmma.can_transpose() && flag(at) != 0 { Major::Mn } else { Major::K };
        Flags {
            adds: flag(first) & 1 == 1,
            negates: wgmma.has_signs() && (flag(first + 1) < 0) != (flag(first + 2) < 0),
            a: major(last - 1),
            b: major(last),
        }
    }

    /// Reads some strips through the descriptor that an input has. The first lane of each of
    /// `readers` must be in order with them.
    fn read_for_wgmma(
        &mut self,
        (readers, operation): (&[Party<'_>], usize),
        (at, major, input): (usize, Major, Input),
        strips: Range<usize>,
        depth: usize,
    ) -> Result<Elements> {
        let descriptor = Descriptor::decode(Reader::Wgmma, readers[0].scalar(self, at))
            .map_err(|fault| Stop::fault(Code::Descriptor, fault))?;
        let matrix = SharedMatrix { descriptor, major, input, bits: input.bits(), rank: None };
        let (elements, spans) = self.read_matrix(readers[0].first(), &matrix, strips, depth)?;
        for reader in readers {
            self.watch(reader.warp, &spans, Kind::Read, &Accessor::asynchronous(operation))?;
        }
        Ok(elements)
    }

    fn require_wgmma_fence(&mut self, party: &Party<'_>) {
        if !self.warps[party.warp].wgmma_fenced {
            self.remark(party.first(), Severity::Error, Code::MissingWgmmaFence, |_| {
                let message = "a warp's first wgmma has no `wgmma.fence` before it";
                (message.into(), "the fence orders the writes of its registers before it")
            });
        }
    }

    fn note_wgmma(&mut self, party: &Party<'_>, product: &Product) {
        if product.a.is_integer() {
            return self.note_unrecorded_matrix(party);
        }
        self.remark(party.first(), Severity::Note, Code::WgmmaRounding, |_| {
            let message = "wgmma follows the PTX ISA here, and its rounding has not been compared \
                           with a card";
            let help = match product.sparsity {
                None => "it rounds as the published MMA-Sim model does; the last bits may differ",
                Some(_) => "it is taken to round as a dense one does; the last bits may differ",
            };
            (message.into(), help)
        });
    }

    pub(super) fn wgmma(&mut self, parties: &[Party<'_>], wgmma: &Wgmma) -> Result {
        require(parties, 128)?;
        let (product, first) = (&wgmma.product, &parties[0]);
        let (Shape { n, k, .. }, stored) = (product.shape, product.stored_depth());
        let (a_input, b_input) = (wgmma.sums.registers(), wgmma.b_input());
        let (flags, core) = (self.wgmma_flags(first, wgmma), self.tensor_core_for(product));
        let operation = self.new_operation(first.warp, Operation::Wgmma, None)?;
        let b =
            self.read_for_wgmma((parties, operation), (b_input, flags.b, product.b), 0..n, k)?;
        let b = b.decode(product.b);
        for (party, row) in parties.iter().zip((0..).step_by(ROWS)) {
            self.join_group(party.group(), Queue::Wgmma, operation)?;
            let a = match &wgmma.a {
                Some(wiring) => {
                    let input = (product.a, product.bits);
                    self.elements_in_registers(party, (a_input, wiring), [ROWS, stored], input)
                }
                None => {
                    let (own, a) = (std::slice::from_ref(party), (a_input, flags.a, product.a));
                    self.read_for_wgmma((own, operation), a, row..row + ROWS, stored)?
                }
            };
            let metadata = (b_input + 1, wgmma.metadata.as_ref());
            let mut a = self.spread(party, (product, row), a, metadata)?.decode(product.a);
            if flags.negates {
                a.negate();
            }
            self.require_wgmma_fence(party);
            if wgmma.a.is_some() || wgmma.metadata.is_some() {
                // It waits for the loads of its operands, and CUTLASS then frees their slot.
                let warp = &mut self.warps[party.warp];
                warp.views.drain(party.lanes, warp.live);
            }
            let mut sums = vec![0; ROWS * n];
            if flags.adds {
                self.unpack_inputs(party, (0, &wgmma.sums), |cell, bits| sums[cell] = bits as u32);
            }
            core.accumulate(&a, &b, &mut sums);
            self.pack_outputs(party, &wgmma.sums, |cell| sums[cell].into());
            for (group, own) in &party.parts {
                self.mark_accumulators(*group, &own.outputs, operation);
            }
            self.warp_event(party.group(), EventKind::Matrix, |_| {
                format!("issues a wgmma of 64×{n}×{k}")
            });
        }
        // CUTLASS lets one thread hand a slot back for its whole warpgroup.
        self.share(parties, Pool::signal);
        self.note_wgmma(first, product);
        self.steps += 32 * n as u64;
        Ok(())
    }
}
