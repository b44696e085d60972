//! `cvt`

use super::decoder::{Decoder, Integer, Kind};
use crate::{
    bits::mask,
    code::CodeBuilder,
    float::{BF16, F32, F64, Format, Rounding, TF32, Unit},
};

/// Saturates. A NaN is zero between narrow types, and otherwise has only its top bit set.
pub fn float_to_integer(from: Format, whole: f64, bits: u32, signed: bool) -> u64 {
    match whole.is_nan() {
        true if from == F64 || bits == 64 => 1 << (bits - 1),
        _ => Integer { bits, signed }.clamp(whole as i128) as u64,
    }
}

fn between_floats(
    code: &mut CodeBuilder,
    decoder: &mut Decoder<'_>,
    (to, lanes): (Format, u32),
    (from, from_lanes): (Format, u32),
) -> Option<()> {
    let (whole, rounding, flush) =
        (decoder.rounding("i"), decoder.rounding("").unwrap_or_default(), decoder.take("ftz"));
    let (saturates, rectifies, stays_finite) =
        (decoder.take("sat"), decoder.take("relu"), decoder.take("satfinite"));
    let source = Unit { flush: flush && from == F32, ..Unit::new(from) };
    let target = Unit { format: to, rounding, flush: flush && to == F32 };
    let convert = move |bits: u64| {
        let (bits, value) = (source.flushed(bits), source.value(bits));
        // The card has no instruction for this one, and the sequence for it treats a NaN as bits.
        if rounding == Rounding::Away && value.is_nan() {
            return (bits & !mask(13)) - (u64::from(stays_finite) << 13);
        }
        let mut result = match whole {
            _ if (from, to) == (BF16, F32) => bits << 16,
            Some(whole) if !value.is_nan() => to.nearest(whole.to_whole(value)),
            _ => from.convert(bits, to, rounding),
        };
        if stays_finite && !value.is_nan() {
            result = result & to.sign() | (result & !to.sign()).min(to.largest());
        }
        result = if saturates {
            target.saturated(result)
        } else if rectifies {
            target.rectified(result)
        } else {
            result
        };
        target.flushed(result) << if to == TF32 { 13 } else { 0 }
    };
    match (lanes, from_lanes) {
        (1, 1) => {
            decoder.registers().map(|[result, a]| code.pure(result, [a], move |[a]| convert(a)))
        }
        (2, 1) => decoder.registers().map(|[result, a, b]| {
            code.pure(result, [a, b], move |[a, b]| convert(a) << to.bits() | convert(b))
        }),
        (2, 2) => decoder.registers().map(|[result, a]| {
            code.pure(result, [a], move |[a]| convert(a >> from.bits()) << to.bits() | convert(a))
        }),
        _ => None,
    }
}

/// An integer result is sign-extended, since its register may be wider than its type.
pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let (to, from) = (decoder.kind()?, decoder.kind()?);
    if let (Kind::Float(to, lanes), Kind::Float(from, from_lanes)) = (to, from) {
        return between_floats(code, decoder, (to, lanes), (from, from_lanes));
    }
    let ([result, a], saturates, flush) =
        (decoder.registers()?, decoder.take("sat"), decoder.take("ftz"));
    match (to, from) {
        (Kind::Integer(to), Kind::Integer(from)) => {
            code.pure(result, [a], move |[a]| match saturates {
                true => to.clamp(from.value(a)) as u64,
                false => to.value(from.value(a) as u64) as u64,
            })
        }
        (Kind::Integer(to), Kind::Float(from, 1)) => {
            let (rounding, unit) = (decoder.rounding("i")?, Unit { flush, ..Unit::new(from) });
            code.pure(result, [a], move |[a]| {
                float_to_integer(from, rounding.to_whole(unit.value(a)), to.bits, to.signed)
            });
        }
        (Kind::Float(to, 1), Kind::Integer(from)) => {
            let rounding = decoder.rounding("")?;
            code.pure(result, [a], move |[a]| {
                let bits =
                    to.round_integer(from.value(a).unsigned_abs(), from.value(a) < 0, rounding);
                mask(to.bits()) & if saturates { Unit::new(to).saturated(bits) } else { bits }
            });
        }
        _ => return None,
    }
    Some(())
}
