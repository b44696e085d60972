//! Takes matrices from a warp's registers, and puts them back.

use super::super::{Machine, meeting::Party};
use crate::{
    bits::mask,
    program::Wiring,
    stop::{Result, Stop},
    tensor_core::{Elements, Input},
};
use ptx_explorer_layout::warp::{Product, Selected};
use ptx_explorer_source::Code;

/// That an operand which selects lanes or bytes is one of its `choices`.
pub fn require_choice(
    (code, what): (Code, &str),
    value: u64,
    choices: impl Iterator<Item = usize> + Clone,
) -> Result<usize> {
    choices.clone().find(|&choice| choice as u64 == value).ok_or_else(|| {
        let mut choices: Vec<_> = choices.map(|choice| choice.to_string()).collect();
        let last = choices.pop().unwrap_or_default();
        let others = if choices.is_empty() { String::new() } else { choices.join(", ") + " or " };
        let message = format!("{what} is {value}, and must be {others}{last} for this instruction");
        Stop::fault(code, message).help("the PTX ISA leaves any other value undefined")
    })
}

impl Machine<'_> {
    /// Gives `put` every cell of the inputs from `first` on.
    #[inline(always)]
    pub fn unpack_inputs(
        &self,
        party: &Party<'_>,
        (first, wiring): (usize, &Wiring),
        mut put: impl FnMut(usize, u64),
    ) {
        for register in 0..wiring.registers() {
            wiring.unpack(register, &party.input(self, first + register), &mut put);
        }
    }

    #[inline(always)]
    pub fn pack_outputs(&mut self, party: &Party<'_>, wiring: &Wiring, get: impl Fn(usize) -> u64) {
        for register in 0..wiring.registers() {
            party.output(self, register, &wiring.pack(register, &get));
        }
    }

    /// The factor that the inputs from `first` on hold, with `bits` to an element.
    pub fn elements_in_registers(
        &self,
        party: &Party<'_>,
        inputs: (usize, &Wiring),
        [strips, depth]: [usize; 2],
        (input, bits): (Input, u32),
    ) -> Elements {
        let mut elements = Elements::new(strips, depth);
        let cells = elements.cells();
        self.unpack_inputs(party, inputs, |cell, bits| cells[cell] = bits as u32);
        if (input, bits) == (Input::E2m1, 8) {
            cells.iter_mut().for_each(|byte| *byte >>= 2);
        }
        elements
    }

    /// The matrix, row after row, that the lanes which `selector` names give from `first_byte` on.
    pub(super) fn selected(
        &self,
        party: &Party<'_>,
        (input, Selected { fragment, lanes }): (usize, &Selected),
        selector: usize,
        first_byte: usize,
    ) -> Vec<u8> {
        let (words, mut all) =
            (party.input(self, input), vec![0; fragment.rows * fragment.columns]);
        for place in &fragment.places {
            let word = words[usize::from(place.thread) + selector * lanes] >> (8 * first_byte);
            all[usize::from(place.row) * fragment.columns + usize::from(place.column)] =
                (word >> place.shift & mask(fragment.bits)) as u8;
        }
        all
    }

    /// A whole A from what is stored of it. The selector is the input after the metadata.
    pub fn spread(
        &self,
        party: &Party<'_>,
        (product, first_row): (&Product, usize),
        stored: Elements,
        (input, metadata): (usize, Option<&Selected>),
    ) -> Result<Elements> {
        let (Some(sparsity), Some(metadata)) = (product.sparsity, metadata) else {
            return Ok(stored);
        };
        let selector = party.scalar(self, input + 1) & mask(32);
        let selector = require_choice(
            (Code::SparseMetadata, "the sparsity selector"),
            selector,
            0..metadata.choices(),
        )?;
        let all = self.selected(party, (input, metadata), selector, 0);
        let group = |row, group| all[row * metadata.fragment.columns + group];
        stored.spread(sparsity, product.is_ordered, first_row, group)
    }
}
