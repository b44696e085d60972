//! The shapes in which a warp reaches tensor memory.

use super::size::COLUMNS;
use crate::{Figure, Fragment, Operand};
use std::ops::Range;

/// The lanes and the bits of each that one repeat of `tcgen05.ld` or `tcgen05.st` moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    L32B32,
    L16B64,
    L16B128,
    L16B256,
    /// Two accesses of 16 lanes, one for each half of the warp.
    L16B32Twice,
}

/// What a `tcgen05.ld` or a `tcgen05.st` moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Movement {
    pub shape: Shape,
    /// Its `.x1` to `.x128`.
    pub repeats: usize,
    /// A register has the low halves of two columns.
    pub is_packed: bool,
}

impl Shape {
    pub fn parse(modifier: &str) -> Option<Self> {
        Some(match modifier {
            "32x32b" => Self::L32B32,
            "16x64b" => Self::L16B64,
            "16x128b" => Self::L16B128,
            "16x256b" => Self::L16B256,
            "16x32bx2" => Self::L16B32Twice,
            _ => return None,
        })
    }

    pub fn lanes(self) -> usize {
        if self == Self::L32B32 { 32 } else { 16 }
    }

    /// Of each thread, for one repeat.
    fn registers(self) -> usize {
        match self {
            Self::L16B128 => 2,
            Self::L16B256 => 4,
            _ => 1,
        }
    }

    /// The lane and the column of a thread's register, unpacked and with no split.
    fn cell(self, thread: usize, register: usize) -> (usize, usize) {
        let (quad, within) = (thread / 4, thread % 4);
        match self {
            Self::L32B32 => (thread, register),
            Self::L16B32Twice => (thread % 16, register),
            Self::L16B64 => (quad + 8 * (thread % 2), 2 * register + within / 2),
            Self::L16B128 => (quad + 8 * (register % 2), 4 * (register / 2) + within),
            Self::L16B256 => {
                (quad + 8 * (register / 2 % 2), 8 * (register / 4) + 2 * within + register % 2)
            }
        }
    }
}

impl Movement {
    /// From the modifiers of an instruction. It looks only at its own.
    pub fn parse<'m>(modifiers: impl Iterator<Item = &'m str> + Clone) -> Option<Self> {
        let shape = modifiers.clone().find_map(Shape::parse)?;
        let repeats: usize =
            modifiers.clone().find_map(|word| word.strip_prefix('x')?.parse().ok())?;
        let is_packed = modifiers.clone().any(|word| word.ends_with("pack::16b"));
        let exists = repeats.is_power_of_two() && repeats <= 128 / shape.registers();
        exists.then_some(Self { shape, repeats, is_packed })
    }

    /// Of each thread.
    pub fn registers(self) -> usize {
        self.shape.registers() * self.repeats
    }

    /// The cells that one register has a part of.
    pub fn parts(self) -> usize {
        if self.is_packed { 2 } else { 1 }
    }

    /// The lane and the column of one of a thread's parts, counted from the address. In
    /// `.16x32bx2`, the second half of the warp starts `split` columns later.
    #[inline]
    pub fn cell(self, split: usize, thread: usize, part: usize) -> (usize, usize) {
        let (register, half) = if self.is_packed { (part / 2, part % 2) } else { (part, 0) };
        let (lane, column) = self.shape.cell(thread, register);
        let later = if self.shape == Shape::L16B32Twice && thread >= 16 { split } else { 0 };
        (lane, later + column * self.parts() + half)
    }

    /// All the columns of [`Self::cell`].
    pub fn columns(self, split: usize) -> impl Iterator<Item = Range<usize>> {
        let (is_split, each) = (self.shape == Shape::L16B32Twice, self.registers() * self.parts());
        let width = if is_split { each } else { 32 * each / self.shape.lanes() };
        [0].into_iter().chain(is_split.then_some(split)).map(move |first| first..first + width)
    }

    /// A row is a lane of tensor memory.
    fn fragment(self, split: usize) -> Fragment {
        let columns = self.columns(split).last().map_or(0, |columns| columns.end);
        let (bits, parts) = (32 / self.parts() as u32, self.registers() * self.parts());
        Fragment::new([self.shape.lanes(), columns], bits, [32, parts], |thread, part| {
            self.cell(split, thread, part)
        })
    }
}

/// Of a `tcgen05.ld` or `st`. The `offset` between the halves of `.16x32bx2` counts if they then lie
/// apart, and fit.
pub fn figure_with_offset(name: &str, offset: Option<u32>) -> Option<Figure> {
    let rest = name.strip_prefix("tcgen05.ld.").or_else(|| name.strip_prefix("tcgen05.st."))?;
    let movement = Movement::parse(rest.split('.'))?;
    let least = movement.registers() * movement.parts();
    let offset = offset.map(|it| it as usize).filter(|it| (least..=COLUMNS - least).contains(it));
    let split = offset.unwrap_or(least);
    let mut remarks = vec![
        "Lanes and columns of tensor memory count from the address. Warp w reaches only the 32 \
         lanes from 32 × (w mod 4)."
            .to_string(),
    ];
    if movement.shape == Shape::L16B32Twice {
        remarks.push(format!("It is drawn with an offset of {split} between the two halves."));
    }
    if movement.is_packed {
        remarks.push("Only the low 16 bits of each column are moved.".into());
    }
    let is_split = movement.shape == Shape::L16B32Twice;
    let position = if name.starts_with("tcgen05.ld") { 0 } else { 1 + usize::from(is_split) };
    let fragment = movement.fragment(split);
    let operand = Operand::new("Tensor memory", &[position], ["lane", "column"], fragment);
    Some(Figure { operands: vec![operand], remarks })
}
