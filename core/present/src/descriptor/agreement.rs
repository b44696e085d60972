//! Whether a descriptor reads each element from where a box has it, and why not.

use super::{
    bits::{BASE_OFFSET, BitField, LEADING, START, STRIDE, SWIZZLE},
    operand::Element,
    tile::Tile,
};
use crate::grouped;
use ptx_explorer_launch::tensor_map::Swizzle;
use ptx_explorer_layout::descriptor::{CHUNK_BYTES, Descriptor, LARGEST_OFFSET, Major};

/// A field of the descriptor that is not what the box needs.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    pub field: &'static str,
    pub text: String,
}

impl Tile {
    pub fn is_misread(&self, descriptor: &Descriptor, element: Element) -> bool {
        self.address(element) != Some(self.operand.address(descriptor, element))
    }

    pub fn misread(&self, descriptor: &Descriptor) -> impl Iterator<Item = Element> {
        self.operand.elements(1).filter(move |&element| self.is_misread(descriptor, element))
    }

    /// Under the same swizzle, a chunk's first element tells where the others are.
    fn is_read_by(&self, value: u64) -> bool {
        Descriptor::decode(self.operand.reader, value).is_ok_and(|descriptor| {
            self.operand.chunks().all(|chunk| !self.is_misread(&descriptor, chunk))
        })
    }

    /// The value that reads the operand from this box. Fails with why there is none.
    pub fn wanted(&self) -> Result<u64, String> {
        let Self { operand, swizzle, rows, row_bytes, .. } = *self;
        let (descriptor, last_row) = (self.descriptor(), self.reach()[1]);
        let Some(value) = descriptor.encode(operand.reader) else {
            return Err(format!("This instruction has no swizzle `{}`.", swizzle.name()));
        };
        if let Some(refusal) = operand.refusal(swizzle) {
            return Err(refusal.into());
        }
        let span = swizzle.span().unwrap_or(CHUNK_BYTES);
        let largest = descriptor.start.max(descriptor.leading).max(descriptor.stride);
        Err(if self.is_read_by(value) {
            return Ok(value);
        } else if last_row >= rows {
            let [_, axis] = operand.axes();
            format!("The operand goes up to {axis} {last_row}, and the box has only {rows} rows.")
        } else if largest > LARGEST_OFFSET {
            format!(
                "It would take {} bytes, and a field ends at {}.",
                grouped(largest),
                grouped(LARGEST_OFFSET)
            )
        } else if row_bytes > span {
            format!(
                "With no swizzle, the instruction reads 8 rows of 16 bytes as one piece, and the \
                 box's rows have {row_bytes} bytes. Swizzle the box, or make it 16 bytes wide."
            )
        } else if row_bytes < span {
            format!(
                "The box's rows have {row_bytes} bytes, and the swizzle's have {span}, so the \
                 operand runs into the gap after each. Make the two as wide."
            )
        } else {
            format!(
                "The operand starts at {} of the box, which is inside a row of {span} bytes, and \
                 the instruction cannot follow it from there.",
                operand.name(self.origin)
            )
        })
    }

    /// What a distance in the descriptor spans, under the box's swizzle.
    fn role(&self, field: &str) -> String {
        let axis = self.operand.axis();
        match (field, self.operand.major, self.swizzle.span()) {
            (LEADING, Major::K, span) => format!("{} bytes along k", span.unwrap_or(CHUNK_BYTES)),
            (_, Major::K, _) => format!("8 values of {axis}"),
            (LEADING, Major::Mn, Some(span)) => format!("{span} bytes along {axis}"),
            (STRIDE, Major::Mn, None) => format!("16 bytes along {axis}"),
            _ if self.swizzle == Swizzle::B128Atom32 => "4 values of k".into(),
            _ => "8 values of k".into(),
        }
    }

    fn explained(&self, field: &BitField, given: u64, wanted: u64) -> String {
        let (name, is, should) = (field.name, field.meaning(given), field.meaning(wanted));
        let said = format!("`{name}` is {is}, and should be {should}");
        let why = match name {
            SWIZZLE => "that of the map".into(),
            START => {
                format!("where the box has {} before its swizzle", self.operand.name(self.origin))
            }
            BASE_OFFSET => "since TMA swizzles by the address, wherever the box lands".into(),
            LEADING if self.descriptor().leading_is_address => {
                "where k goes on after its row".into()
            }
            LEADING | STRIDE => {
                format!("the bytes from one group of {} to the next", self.role(name))
            }
            _ => return said + ".",
        };
        let (code, right) = (field.code(given), field.code(wanted));
        let slip = if ![START, LEADING, STRIDE].contains(&name) {
            ""
        } else if code == right * CHUNK_BYTES {
            " Its bits count 16 bytes each, so divide by 16."
        } else if code * CHUNK_BYTES == right {
            " It may have been divided by 16 twice."
        } else {
            ""
        };
        format!("{said}, {why}.{slip}")
    }

    /// The fields of `given` that are wrong. One that the instruction does not use is never among them.
    pub fn faults(&self, given: u64, wanted: u64) -> Vec<Fault> {
        let fields = BitField::of_matrix(self.operand.reader);
        let is_wrong = |field: &&BitField| {
            // Under another swizzle, the first rows may still agree.
            let is_other_swizzle = field.name == SWIZZLE && field.code(given) != field.code(wanted);
            is_other_swizzle || !self.is_read_by(field.with_code(wanted, field.code(given)))
        };
        let fault = |field: &BitField| Fault {
            field: field.name,
            text: self.explained(field, given, wanted),
        };
        fields.iter().rev().filter(is_wrong).map(fault).collect()
    }
}
