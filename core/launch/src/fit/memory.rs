//! The buffer behind a pointer or a tensor map.

use super::{choice::Choice, flow::MemoryUse};
use crate::{Buffer, Element, Fill};
use std::rc::Rc;

/// The elements of a buffer until a run has shown what it needs: a square of the usual size.
const ROOMY_COUNT: u64 = 1 << 16;

#[derive(Debug, Clone)]
pub struct Memory {
    pub element: Choice<Element>,
    /// Those of a pointer's buffer, once it has been sized.
    pub bytes: Option<Choice<u64>>,
    /// What the user gave, which decides all else.
    pub given: Option<Rc<Buffer>>,
    pub is_read: bool,
    pub is_written: bool,
}

/// What buffers of integers hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Integers {
    /// 0, 1, 2 and so on, which serves as indices and as offsets.
    Ascending,
    Small,
    Zeros,
}

impl Memory {
    /// `declared` is the type in the kernel's signature.
    pub(super) fn new(declared: Option<Element>, used: MemoryUse) -> Self {
        // A signature often has bytes for what the kernel reads as something else.
        let is_bytes = |it: Element| it.bytes() == 1 && !it.is_float() && used.widest.is_some();
        let is_overruled = |it: &Element| {
            is_bytes(*it) && !used.is_indirect && used.element.is_some_and(Element::is_float)
        };
        let element = match (declared.filter(|it| !is_overruled(it)), used.element) {
            (Some(element), _) => Choice::known(element),
            (_, Some(element)) if !used.is_indirect && element.is_float() => Choice::known(element),
            (_, Some(element)) if used.is_indirect => {
                Choice::guessed(element, "its bits seem to be that elsewhere in memory")
            }
            (_, Some(element)) => Choice::guessed(element, "the kernel computes with it as that"),
            (_, None) => {
                let element = match used.widest {
                    Some(1) => Element::U8,
                    Some(2) => Element::U16,
                    Some(8) => Element::U64,
                    _ => Element::U32,
                };
                Choice::guessed(element, "no instruction gives its bits a type")
            }
        };
        let MemoryUse { is_read, is_written, .. } = used;
        Self { element, bytes: None, given: None, is_read, is_written }
    }

    /// Of a pointer's buffer.
    pub fn size(&self) -> u64 {
        match (&self.given, &self.bytes) {
            (Some(buffer), _) => buffer.size(),
            (_, Some(bytes)) => bytes.value,
            _ => self.element.value.size_of(ROOMY_COUNT),
        }
    }

    /// Floats lie between 0 and 1, where sums, roots and powers stay finite. So do bytes below 64,
    /// whichever narrow float or scale they turn out to be.
    pub(super) fn buffer(&self, bytes: u64, seed: u64, integers: Integers) -> Buffer {
        if let Some(given) = &self.given {
            return Buffer::clone(given);
        }
        let element = self.element.value;
        let up_to = |max: i64| Fill::Random { seed, min: Some(0.into()), max: Some(max.into()) };
        let fill = match integers {
            _ if self.is_written && !self.is_read => Fill::default(),
            _ if element.is_float() => Fill::Random { seed, min: None, max: None },
            Integers::Zeros => Fill::default(),
            Integers::Small => up_to(3),
            Integers::Ascending if element.bytes() == 1 => up_to(63),
            Integers::Ascending => Fill::Ramp { start: 0.into(), step: 1.into() },
        };
        Buffer::new(element, (8 * bytes).div_ceil(element.width() as u64), fill)
    }
}
