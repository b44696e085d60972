//! `cvt` between floats, of one number or of several that are packed into a register.

use super::decoder::{Decoder, Integer};
use crate::{
    bits::mask,
    code::CodeBuilder,
    float::{
        BF16, E2M1, E2M3, E3M2, E4M3, E5M2, F16, F32, F64, Format, Rounding, TF32, Unit,
        power_of_two,
    },
    program::Reg,
};
use ptx_explorer_launch::float::{POWER_BIAS, POWER_NAN, power_value};
use ptx_explorer_ptx::{Element, ScalarType};

/// The bits of `s2f6`, which count 64ths.
const FIXED: Integer = Integer { bits: 8, signed: true };
/// The zeros below a `tf32` in its register.
const TF32_PADDING: u32 = 13;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Float(Format),
    /// `ue8m0`: a power of two.
    Power,
    /// `s2f6`
    Fixed,
}

/// One side of a conversion.
#[derive(Debug, Clone, Copy)]
struct Packing {
    encoding: Encoding,
    lanes: u32,
    /// From one lane to the next, in bits.
    stride: u32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Modifiers {
    rounding: Rounding,
    /// The value is first rounded to a whole number.
    whole: Option<Rounding>,
    /// `.rs`: a last operand has random bits.
    is_stochastic: bool,
    /// A last operand has a `ue8m0` for each lane.
    is_scaled: bool,
    flush: bool,
    saturates: bool,
    rectifies: bool,
    stays_finite: bool,
}

#[derive(Debug, Clone, Copy)]
struct Conversion {
    to: Packing,
    from: Packing,
    modifiers: Modifiers,
}

impl Encoding {
    /// Whether it came after Hopper.
    fn is_new(self) -> bool {
        matches!(self, Self::Power | Self::Fixed | Self::Float(E3M2 | E2M3 | E2M1))
    }

    fn value(self, bits: u64) -> f64 {
        match self {
            Self::Float(format) => format.value(bits),
            Self::Power => power_value(bits),
            Self::Fixed => FIXED.value(bits) as f64 / 64.0,
        }
    }
}

impl Packing {
    fn named(word: &str) -> Option<Self> {
        let ty = ScalarType::parse(word).filter(|ty| ty.bits() <= 64)?;
        let encoding = match ty.element {
            Element::F16 => Encoding::Float(F16),
            Element::Bf16 => Encoding::Float(BF16),
            Element::Tf32 => Encoding::Float(TF32),
            Element::F32 => Encoding::Float(F32),
            Element::F64 => Encoding::Float(F64),
            Element::E4m3 => Encoding::Float(E4M3),
            Element::E5m2 => Encoding::Float(E5M2),
            Element::E3m2 => Encoding::Float(E3M2),
            Element::E2m3 => Encoding::Float(E2M3),
            Element::E2m1 => Encoding::Float(E2M1),
            Element::Ue8m0 => Encoding::Power,
            Element::S2f6 => Encoding::Fixed,
            _ => return None,
        };
        Some(Self { encoding, lanes: ty.lanes, stride: ty.bits() / ty.lanes })
    }
}

impl Conversion {
    /// A lane's share of the random bits, from 0 up to 1. Lane 0 is the lowest.
    fn chance(self, lane: u32, random: u64) -> f64 {
        let (bits, width) = match (self.to.lanes, self.to.encoding) {
            (2, Encoding::Float(F16)) => (random >> (16 * lane), 13),
            (2, _) => (random >> (16 * lane), 16),
            _ => {
                let shared = match self.to.encoding {
                    Encoding::Float(E2M1) => {
                        let bytes = random >> (8 * (lane / 2));
                        bytes >> 8 & 0xff00 | bytes & 0xff
                    }
                    _ => random >> (16 * (lane / 2)),
                } as u16;
                // Two lanes share 16 bits, and read them from opposite ends.
                ((if lane % 2 == 1 { shared.reverse_bits() } else { shared }).into(), 16)
            }
        };
        (bits & mask(width)) as f64 * power_of_two(-(width as i32))
    }

    /// The power of two below or above a magnitude.
    fn power(self, value: f64) -> u64 {
        let below = F64.exponent_of(value.to_bits());
        let goes_up = self.modifiers.rounding == Rounding::Up && value.abs() > power_of_two(below);
        let most = POWER_NAN - u64::from(self.modifiers.stays_finite && !value.is_nan());
        ((below + i32::from(goes_up) + POWER_BIAS).max(0) as u64).min(most)
    }

    /// A NaN becomes the largest number.
    fn fixed(self, value: f64) -> u64 {
        let floor = if self.modifiers.rectifies { 0.0 } else { -128.0 };
        (value * 64.0).round_ties_even().min(127.0).max(floor) as i64 as u64 & mask(FIXED.bits)
    }

    /// Applies the modifiers that limit a rounded result.
    fn limited(self, to: Format, mut result: u64) -> u64 {
        let Modifiers { flush, saturates, rectifies, stays_finite, .. } = self.modifiers;
        let unit = Unit { flush: flush && to == F32, ..Unit::new(to) };
        if stays_finite && to.value(result).is_infinite() {
            result = result & to.sign() | to.largest();
        }
        if saturates {
            result = unit.saturated(result);
        } else if rectifies {
            result = unit.rectified(result);
        }
        unit.flushed(result) << if to == TF32 { TF32_PADDING } else { 0 }
    }

    /// Converts the lowest element of `bits`. `last` is the operand with scales or random bits.
    fn lane(self, lane: u32, bits: u64, last: u64) -> u64 {
        let (Modifiers { rounding, whole, flush, .. }, from) = (self.modifiers, self.from.encoding);
        let bits = match from {
            Encoding::Float(F32) => Unit { flush, ..Unit::new(F32) }.flushed(bits),
            _ => bits & mask(self.from.stride),
        };
        let is_scaled = self.modifiers.is_scaled;
        let scale = if is_scaled { Encoding::Power.value(last >> (8 * lane)) } else { 1.0 };
        let value = from.value(bits);
        let to = match self.to.encoding {
            Encoding::Power => return self.power(value),
            Encoding::Fixed => return self.fixed(value / scale),
            Encoding::Float(to) => to,
        };
        // The card has no instruction for this one, and the sequence for it treats a NaN as bits.
        if (to, rounding) == (TF32, Rounding::Away) && value.is_nan() {
            let step = u64::from(self.modifiers.stays_finite) << TF32_PADDING;
            return (bits & !mask(TF32_PADDING)).wrapping_sub(step);
        }
        let rounded = match (from, whole) {
            _ if self.modifiers.is_stochastic => to.round_by_chance(value, self.chance(lane, last)),
            (_, Some(whole)) if !value.is_nan() => to.nearest(whole.to_whole(value)),
            (Encoding::Float(BF16), _) if to == F32 => bits << 16,
            (Encoding::Float(from), _) if !is_scaled => from.convert(bits, to, rounding),
            _ => to.round(value * scale, rounding),
        };
        self.limited(to, rounded)
    }

    /// Gives a common form a closure of its own. Answers `None` for any other.
    fn emit_common(self, code: &mut CodeBuilder, result: Reg, sources: &[Reg]) -> Option<()> {
        let (Encoding::Float(to), Encoding::Float(from)) = (self.to.encoding, self.from.encoding)
        else {
            return None;
        };
        (self.modifiers == Modifiers::default() && self.from.lanes == 1).then_some(())?;
        let half = |bits| F32.convert(bits, F16, Rounding::Nearest);
        let bfloat = |bits| F32.convert(bits, BF16, Rounding::Nearest);
        match (to, from, sources) {
            (F16, F32, &[a]) => code.pure(result, [a], move |[a]| half(a)),
            (F16, F32, &[a, b]) => code.pure(result, [a, b], move |[a, b]| half(a) << 16 | half(b)),
            (BF16, F32, &[a]) => code.pure(result, [a], move |[a]| bfloat(a)),
            (BF16, F32, &[a, b]) => {
                code.pure(result, [a, b], move |[a, b]| bfloat(a) << 16 | bfloat(b));
            }
            (F32, F16, &[a]) => {
                code.pure(result, [a], |[a]| F16.convert(a, F32, Rounding::Nearest))
            }
            (F32, BF16, &[a]) => code.pure(result, [a], |[a]| (a & mask(16)) << 16),
            _ => return None,
        }
        Some(())
    }

    fn doubt(self) -> Option<&'static str> {
        match (self.to.encoding, self.from.encoding) {
            _ if self.modifiers.is_stochastic && self.to.lanes == 4 => {
                Some("PTX does not say how two lanes share their random bits")
            }
            (Encoding::Float(F16), _) if self.modifiers.is_stochastic => {
                Some("PTX does not say how a subnormal result takes its random bits")
            }
            (Encoding::Fixed, _) => Some("PTX does not say where a negative number saturates"),
            _ => None,
        }
    }
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let (to, from) = (decoder.find(Packing::named)?, decoder.find(Packing::named)?);
    let modifiers = Modifiers {
        rounding: decoder.rounding("").unwrap_or_default(),
        whole: decoder.rounding("i"),
        is_stochastic: to.lanes > 1 && decoder.take("rs"),
        is_scaled: decoder.take("scaled::n2::ue8m0"),
        flush: decoder.take("ftz"),
        saturates: decoder.take("sat"),
        rectifies: decoder.take("relu"),
        stays_finite: decoder.take("satfinite"),
    };
    let conversion = Conversion { to, from, modifiers };
    let (result, sources) = decoder.arguments.split_first()?;
    let sources = sources.iter().map(|one| one.registers()).collect::<Option<Vec<_>>>()?;
    let (result, mut sources) = (result.register()?, sources.concat());
    let has_last = modifiers.is_stochastic || modifiers.is_scaled;
    let last = if has_last { sources.pop()? } else { code.constant(0) };
    (sources.len() * from.lanes as usize == to.lanes as usize).then_some(())?;
    if conversion.emit_common(code, result, &sources).is_some() {
        return Some(());
    }
    if let Some(doubt) = conversion.doubt() {
        decoder.note_unrecorded(code, doubt);
    } else if modifiers.is_stochastic || to.encoding.is_new() || from.encoding.is_new() {
        decoder.note_new(code);
    }
    // The first source is the highest.
    let places = sources.iter().rev().flat_map(|&one| (0..from.lanes).map(move |at| (one, at)));
    let mut parts = Vec::new();
    for (lane, (source, at)) in (0..).zip(places) {
        let part = if to.lanes == 1 { result } else { code.register() };
        code.pure(part, [source, last], move |[bits, last]| {
            conversion.lane(lane, bits >> (at * from.stride), last)
        });
        parts.push((part, to.stride));
    }
    if to.lanes > 1 {
        code.repack(&[(result, to.lanes * to.stride)], &parts);
    }
    Some(())
}
