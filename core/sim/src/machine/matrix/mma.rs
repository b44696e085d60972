//! `mma` and `wmma.mma`.

use super::{
    super::{
        Machine,
        meeting::{Party, require},
    },
    registers::require_choice,
};
use crate::{
    bits::mask,
    program::Multiply,
    stop::Result,
    tensor_core::{self, Factor, Input},
};
use ptx_explorer_layout::warp::{Family, Product, Scaling, Selected, Shape};
use ptx_explorer_source::{Code, Severity};

/// Whether the recordings from a card have this form.
fn is_recorded(product: &Product) -> bool {
    product.family == Family::Mma
        && product.shape == Shape { m: 16, n: 8, k: 16 }
        && product.bits == 16
        && product.sparsity.is_none()
}

impl Machine<'_> {
    /// The byte id and the thread id are the two inputs after the scales.
    fn scale_factor(
        &self,
        party: &Party<'_>,
        (factor, name): (&mut Factor, char),
        (input, scales): (usize, &Selected),
        (Scaling { scale, blocks }, depth): (Scaling, usize),
    ) -> Result {
        let [byte, thread] = [1, 2].map(|after| party.scalar(self, input + after) & mask(16));
        let (code, what) =
            (Code::ScaleSelector, |id| format!("the {id} id for the scales of {name}"));
        let byte = require_choice((code, &what("byte")), byte, (0..4).step_by(blocks))?;
        let thread = require_choice((code, &what("thread")), thread, 0..scales.choices())?;
        let all = self.selected(party, (input, scales), thread, byte);
        factor.scale(scale, depth / blocks, |strip, block| all[strip * blocks + block]);
        Ok(())
    }

    fn factors(&self, party: &Party<'_>, multiply: &Multiply) -> Result<[Factor; 2]> {
        let Multiply { product, a, b, metadata, scales, .. } = multiply;
        let (Shape { m, n, k }, count) = (product.shape, product.matrices());
        let (extents_a, extents_b) = ([count * m, product.stored_depth()], [count * n, k]);
        let stored =
            self.elements_in_registers(party, (0, a), extents_a, (product.a, product.bits));
        let b = (a.registers(), b);
        let b = self.elements_in_registers(party, b, extents_b, (product.b, product.bits));
        let extra = multiply.first_extra();
        let a = self.spread(party, (product, 0), stored, (extra, metadata.as_ref()))?;
        let (mut a, mut b) = (a.decode(product.a), b.decode(product.b));
        if let (Some(scaling), Some([of_a, of_b])) = (product.scaling, scales) {
            let first = extra + if metadata.is_some() { 2 } else { 0 };
            self.scale_factor(party, (&mut a, 'A'), (first, of_a), (scaling, k))?;
            self.scale_factor(party, (&mut b, 'B'), (first + 3, of_b), (scaling, k))?;
        }
        Ok([a, b])
    }

    fn multiply_doubles(&mut self, party: &Party<'_>, multiply: &Multiply) {
        let (Shape { m, n, k }, mut first) = (multiply.product.shape, 0);
        let matrices = [(&multiply.a, m * k), (&multiply.b, n * k), (&multiply.c, m * n)];
        let [a, b, mut sums] = matrices.map(|(wiring, size)| {
            let mut matrix = vec![0; size];
            self.unpack_inputs(party, (first, wiring), |cell, bits| matrix[cell] = bits);
            first += wiring.registers();
            matrix
        });
        tensor_core::add_doubles([&a, &b], k, &mut sums, multiply.rounding);
        self.pack_outputs(party, &multiply.d, |cell| sums[cell]);
    }

    fn multiply_on_tensor_core(&mut self, party: &Party<'_>, multiply: &Multiply) -> Result {
        let (product, [a, b]) = (&multiply.product, self.factors(party, multiply)?);
        let size = product.shape.m * product.shape.n;
        let mut sums = vec![0; product.matrices() * size];
        let c = (multiply.a.registers() + multiply.b.registers(), &multiply.c);
        self.unpack_inputs(party, c, |cell, bits| sums[cell] = bits as u32);
        let (core, mut is_exact) = (self.tensor_core_for(product), true);
        if product.is_four_products() {
            for (at, sums) in sums.chunks_exact_mut(size).enumerate() {
                is_exact &= core.accumulate_checked(&a.eight_strips(at), &b.eight_strips(at), sums);
            }
        } else if self.findings.iter().any(|it| it.code == Code::MmaRounding) {
            core.accumulate(&a, &b, &mut sums);
        } else {
            is_exact = core.accumulate_checked(&a, &b, &mut sums);
        }
        self.pack_outputs(party, &multiply.d, |cell| sums[cell].into());
        if !is_exact {
            self.remark(party.first(), Severity::Note, Code::MmaRounding, |_| {
                let message =
                    "this `mma` rounds, and only exact products were compared with a card";
                (message.into(), "the last bits may differ from a GPU's")
            });
        }
        Ok(())
    }

    pub fn multiply(&mut self, party: &Party<'_>, multiply: &Multiply) -> Result {
        require(std::slice::from_ref(party), 32)?;
        let product = &multiply.product;
        match product.a {
            Input::F64 => self.multiply_doubles(party, multiply),
            _ => self.multiply_on_tensor_core(party, multiply)?,
        }
        if !is_recorded(product) {
            self.note_unrecorded_matrix(party);
        }
        self.steps += (product.shape.m * product.shape.n / 2) as u64;
        self.pass_on(party);
        Ok(())
    }
}
