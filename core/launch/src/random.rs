//! Random elements. Stored launches rest on these very values, so nothing here may change.
//!
//! That is why the generator is written out: a library may change its own from version to version.

use crate::{
    Element, Number,
    float::{Format, POWER_NAN, Rounding, power_of_two, power_value},
};

/// What the elements are drawn from, with both ends.
#[derive(Clone, Copy)]
pub(crate) enum Range {
    /// Integers, or the bits of `ue8m0`.
    Whole { least: i128, most: i128 },
    /// Both ends are values of the format.
    Real { format: Format, least: f64, most: f64 },
}

/// Output number `at` of SplitMix64.
fn draw(seed: u64, at: u64) -> u64 {
    let state = seed.wrapping_add((at + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

impl Range {
    pub fn new(element: Element, ends: [Option<&Number>; 2]) -> Result<Self, String> {
        if element.is_float() {
            Self::of_floats(element, ends)
        } else {
            Self::of_whole(element, ends)
        }
    }

    fn of_whole(element: Element, [min, max]: [Option<&Number>; 2]) -> Result<Self, String> {
        let first = if element.is_signed() { -(1 << (element.width() - 1)) } else { 0 };
        let last = first + (1i128 << element.width()) - 1;
        let end = |name, given: Option<&Number>, default| {
            let Some(given) = given else { return Ok(default) };
            given.integer().filter(|value| (first..=last).contains(value)).ok_or_else(|| {
                format!("`{name}` is {given}, and {element} has the whole numbers from {first} to {last}")
            })
        };
        let (least, most) = (end("min", min, first)?, end("max", max, last)?);
        if least > most {
            return Err(format!("`min` is {least}, which is above `max`, {most}"));
        }
        Ok(Self::Whole { least, most })
    }

    fn of_floats(element: Element, [min, max]: [Option<&Number>; 2]) -> Result<Self, String> {
        let end = |name, given: Option<&Number>, default: f64| {
            let Some(given) = given else { return Ok(default) };
            let finite = given.real().filter(|value| value.is_finite());
            finite.ok_or_else(|| format!("`{name}` is {given}, and must be a finite number"))
        };
        let [first, last] = if element == Element::Ue8m0 { [0.25, 4.0] } else { [0.0, 1.0] };
        let (min, max) = (end("min", min, first)?, end("max", max, last)?);
        if min > max {
            return Err(format!("`min` is {min:?}, which is above `max`, {max:?}"));
        }
        let is_inside = |value: f64| (min..=max).contains(&value);
        let range = match element.format() {
            Some(format) => {
                let least = format.value(format.round(min, Rounding::Up));
                let most = format.value(format.round(max, Rounding::Down));
                is_inside(least).then_some(Self::Real { format, least, most })
            }
            None => {
                let powers = (0..POWER_NAN).filter(|&bits| is_inside(power_value(bits)));
                let ends = powers.clone().min().zip(powers.max());
                ends.map(|(least, most)| Self::Whole { least: least.into(), most: most.into() })
            }
        };
        range.ok_or_else(|| format!("{element} has no value from {min:?} to {max:?}"))
    }

    /// Of one element. It does not depend on how many there are.
    pub fn bits(self, seed: u64, at: u64) -> u64 {
        let drawn = draw(seed, at);
        match self {
            Self::Whole { least, most } => {
                let step = (u128::from(drawn) * (most - least + 1) as u128) >> 64;
                (least + step as i128) as u64
            }
            Self::Real { format, least, most } => {
                let share = (drawn >> 11) as f64 * power_of_two(-53);
                format.nearest((least * (1.0 - share) + most * share).clamp(least, most))
            }
        }
    }
}
