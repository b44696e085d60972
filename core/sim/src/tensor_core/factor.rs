//! A or B as numbers, laid out so that eight strips are computed at once.

use super::elements::{Elements, WIDTH};
use crate::{
    bits::{mask, signed},
    float::{E2M1, E2M3, E3M2, E4M3, E5M2, Format, half_to_single, power_of_two},
};
use ptx_explorer_layout::warp::{Input, Scale};
use smallvec::SmallVec;
use std::{ops::Range, sync::LazyLock};

/// Stands for the exponent of zero.
pub const NO_EXPONENT: i16 = -2000;
/// Stands for the exponent of what a sparse A does not store. Unlike zero, it hides an infinity.
pub const ABSENT: i16 = NO_EXPONENT - 1;
/// Within these exponents every step of a sum is exact in single precision.
const ORDINARY_FACTOR: i16 = 48;
const ORDINARY_SCALE: i16 = 32;
pub const ORDINARY_SUM: i16 = 100;

#[derive(Clone, Copy)]
pub struct Number {
    pub value: f32,
    /// That of the smallest normal number, for a subnormal.
    pub exponent: i16,
}

/// The formats of up to eight bits, with the number for each byte.
static NARROW: LazyLock<[[Number; 256]; 5]> = LazyLock::new(|| {
    [E4M3, E5M2, E3M2, E2M3, E2M1].map(|format: Format| {
        let least = format.exponent_of(0) as i16;
        std::array::from_fn(|bits| Number::new((format.value(bits as u64) as f32).to_bits(), least))
    })
});

#[derive(Clone)]
pub struct Factor {
    pub(super) input: Input,
    pub(super) depth: usize,
    /// These two are in the order of [`Elements`].
    values: Vec<f32>,
    exponents: Vec<i16>,
    /// For each band: its numbers and its scales are finite, and far from the ends of the range.
    is_ordinary: SmallVec<[bool; 32]>,
    /// For each band and block. Empty if it has none.
    scales: Vec<[Number; WIDTH]>,
    /// The elements along K that share a scale.
    pub(super) block: usize,
}

/// Eight strips of a factor, over a stretch of K that is within one block.
#[derive(Clone, Copy)]
pub struct Band<'f> {
    pub values: &'f [[f32; WIDTH]],
    pub exponents: &'f [[i16; WIDTH]],
    pub scales: Option<&'f [Number; WIDTH]>,
    pub is_ordinary: bool,
}

impl Number {
    pub const ONE: Self = Self { value: 1.0, exponent: 0 };

    /// From the bits of an `f32`, and the least exponent of the format that it came from.
    #[inline(always)]
    fn new(single: u32, least: i16) -> Self {
        let exponent = (i16::from((single >> 23) as u8) - 127).max(least);
        Self {
            value: f32::from_bits(single),
            exponent: if single << 1 == 0 { NO_EXPONENT } else { exponent },
        }
    }

    #[inline(always)]
    pub fn single(bits: u32) -> Self {
        Self::new(bits, -126)
    }

    #[inline(always)]
    pub fn half(bits: u32) -> Self {
        Self::new(half_to_single(bits.into()) as u32, -14)
    }

    fn scale(scale: Scale, byte: u8) -> Self {
        match (scale, i16::from(byte) - 127) {
            (Scale::Ue4m3, _) => NARROW[0][usize::from(byte & 0x7f)],
            (Scale::Ue8m0, 128) => Self::single(f32::NAN.to_bits()),
            (Scale::Ue8m0, exponent) => {
                Self { value: power_of_two(exponent.into()) as f32, exponent }
            }
        }
    }

    /// An infinity or a NaN is not.
    #[inline(always)]
    pub fn is_within(self, most: i16) -> bool {
        (self.exponent == NO_EXPONENT) | (self.exponent.abs() <= most)
    }
}

impl Elements {
    #[inline(always)]
    fn decode_with(&self, input: Input, number: impl Fn(u32) -> Number) -> Factor {
        let (mut values, mut exponents) = (vec![0.0; self.bits.len()], vec![0; self.bits.len()]);
        let (length, mut is_ordinary) = (WIDTH * self.depth, SmallVec::new());
        let bands = values.chunks_exact_mut(length).zip(exponents.chunks_exact_mut(length));
        for ((values, exponents), bits) in bands.zip(self.bits.chunks_exact(length)) {
            let mut are_all = true;
            for ((value, exponent), &bits) in values.iter_mut().zip(exponents).zip(bits) {
                let number = number(bits);
                (*value, *exponent) = (number.value, number.exponent);
                are_all &= number.is_within(ORDINARY_FACTOR);
            }
            is_ordinary.push(are_all);
        }
        for (exponent, _) in exponents.iter_mut().zip(&self.absent).filter(|(_, absent)| **absent) {
            *exponent = ABSENT;
        }
        let depth = self.depth;
        Factor { input, depth, values, exponents, is_ordinary, scales: Vec::new(), block: depth }
    }

    /// Not for doubles, which have 64 bits, and which `chained` multiplies.
    pub fn decode(&self, input: Input) -> Factor {
        let narrow =
            |table: &[Number; 256]| self.decode_with(input, |bits| table[usize::from(bits as u8)]);
        let (whole, width) =
            (|value: i32| Number { value: value as f32, exponent: 0 }, input.bits());
        match input {
            Input::F16 => self.decode_with(input, Number::half),
            Input::Bf16 => self.decode_with(input, |bits| Number::single(bits << 16)),
            Input::Tf32 | Input::F64 => {
                self.decode_with(input, |bits| Number::single(bits >> 13 << 13))
            }
            Input::E4m3 => narrow(&NARROW[0]),
            Input::E5m2 => narrow(&NARROW[1]),
            Input::E3m2 => narrow(&NARROW[2]),
            Input::E2m3 => narrow(&NARROW[3]),
            Input::E2m1 => narrow(&NARROW[4]),
            Input::S8 | Input::S4 => {
                self.decode_with(input, |bits| whole(signed(bits.into(), width) as i32))
            }
            Input::U8 | Input::U4 | Input::B1 => {
                self.decode_with(input, |bits| whole((bits & mask(width) as u32).cast_signed()))
            }
        }
    }
}

impl Factor {
    pub fn negate(&mut self) {
        self.values.iter_mut().for_each(|value| *value = -*value);
    }

    /// Gives each `block` elements along K a scale. `byte` has it, for a strip and a block's number.
    /// A block is a multiple of 16 long.
    pub fn scale(&mut self, scale: Scale, block: usize, byte: impl Fn(usize, usize) -> u8) {
        (self.block, self.scales) = (block, Vec::new());
        for (band, is_ordinary) in self.is_ordinary.iter_mut().enumerate() {
            for at in 0..self.depth.div_ceil(block) {
                let number = |strip| Number::scale(scale, byte(WIDTH * band + strip, at));
                let scales: [_; WIDTH] = std::array::from_fn(number);
                *is_ordinary &=
                    scale == Scale::Ue8m0 && scales.iter().all(|it| it.is_within(ORDINARY_SCALE));
                self.scales.push(scales);
            }
        }
    }

    pub(super) fn is_scaled(&self) -> bool {
        !self.scales.is_empty()
    }

    pub(super) fn bands(&self) -> usize {
        self.is_ordinary.len()
    }

    #[inline(always)]
    pub(super) fn band(&self, band: usize, along: Range<usize>) -> Band<'_> {
        let rows = band * self.depth + along.start..band * self.depth + along.end;
        let scales = self.is_scaled().then(|| {
            &self.scales[band * self.depth.div_ceil(self.block) + along.start / self.block]
        });
        Band {
            values: &self.values.as_chunks().0[rows.clone()],
            exponents: &self.exponents.as_chunks().0[rows],
            scales,
            is_ordinary: self.is_ordinary[band],
        }
    }

    /// Eight of its strips, without scales.
    pub fn eight_strips(&self, band: usize) -> Self {
        let Band { values, exponents, is_ordinary, .. } = self.band(band, 0..self.depth);
        Self {
            values: values.as_flattened().into(),
            exponents: exponents.as_flattened().into(),
            is_ordinary: [is_ordinary].into_iter().collect(),
            scales: Vec::new(),
            ..*self
        }
    }

    /// As `f16`, with every other `run` along K first, and then the rest.
    pub(super) fn in_two_halves(&self, run: usize) -> Self {
        let mut halves = Self { input: Input::F16, ..self.clone() };
        for at in 0..self.values.len() / WIDTH {
            let k = at % self.depth;
            let to = at - k + k / run % 2 * (self.depth / 2) + k / (2 * run) * run + k % run;
            for strip in 0..WIDTH {
                let (from, to) = (WIDTH * at + strip, WIDTH * to + strip);
                let Number { value, exponent } = Number::new(self.values[from].to_bits(), -14);
                halves.values[to] = value;
                halves.exponents[to] = if value == 0.0 { self.exponents[from] } else { exponent };
            }
        }
        halves
    }
}

impl Band<'_> {
    pub fn scale(&self, strip: usize) -> Number {
        self.scales.map_or(Number::ONE, |scales| scales[strip])
    }
}
