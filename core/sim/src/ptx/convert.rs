//! `cvt` from or to an integer. `reformat` has those between floats.

use super::{
    decoder::{Decoder, Integer, Kind},
    reformat,
};
use crate::{
    bits::mask,
    code::CodeBuilder,
    float::{F32, F64, Format, Rounding, Unit},
    program::Reg,
};
use ptx_explorer_ptx::{ScalarType, TypeKind};

/// Saturates. A NaN is zero between narrow types, and otherwise has only its top bit set.
#[inline]
pub fn float_to_integer(from: Format, whole: f64, bits: u32, signed: bool) -> u64 {
    let most = mask(bits - 1).cast_signed();
    match whole.is_nan() {
        true if from == F64 || bits == 64 => 1 << (bits - 1),
        _ if signed => (whole as i64).max(-most - 1).min(most).cast_unsigned(),
        _ => (whole as u64).min(mask(bits)),
    }
}

/// `cvt.pack`: two saturated numbers, below what is left of a third operand.
fn pack(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let ty = decoder.find(|word| {
        let (sign, bits) = word.split_at_checked(1)?;
        let bits = bits.parse().ok().filter(|bits| [2, 4, 8, 16].contains(bits))?;
        ["s", "u"].contains(&sign).then_some(Integer { bits, signed: sign == "s" })
    })?;
    decoder.require("sat").and(decoder.require("s32"))?;
    let has_third = ty.bits < 16 && decoder.take("b32");
    let (to, from) =
        decoder.operands(2 + usize::from(has_third)).filter(|_| has_third || ty.bits == 16)?;
    code.pure(to, from, move |[a, b, rest]| {
        let narrow = |word: u64| ty.clamp(Integer::S32.value(word)) as u64 & mask(ty.bits);
        ((rest << ty.bits | narrow(a)) << ty.bits | narrow(b)) & mask(32)
    });
    Some(())
}

fn from_float(code: &mut CodeBuilder, to: Integer, unit: Unit, [result, a]: [Reg; 2]) {
    match (to, unit.format, unit.rounding) {
        (Integer::S32, F32, Rounding::Zero) => {
            code.pure(result, [a], |[a]| {
                i64::from(f32::from_bits(a as u32) as i32).cast_unsigned()
            });
        }
        _ => code.pure(result, [a], move |[a]| {
            let whole = unit.rounding.to_whole(unit.value(a));
            to.extended(float_to_integer(unit.format, whole, to.bits, to.signed))
        }),
    }
}

fn to_float(code: &mut CodeBuilder, unit: Unit, from: Integer, [result, a]: [Reg; 2]) {
    // A double holds every integer of 32 bits.
    let exact = move |a: u64| from.extended(a).cast_signed() as f64;
    match (unit.format, unit.rounding, from.bits) {
        (F32, Rounding::Nearest, ..=32) => {
            code.pure(result, [a], move |[a]| F32.round(exact(a), Rounding::Nearest));
        }
        (F64, _, ..=32) => code.pure(result, [a], move |[a]| exact(a).to_bits()),
        _ => code.pure(result, [a], move |[a]| {
            let value = from.value(a);
            unit.format.round_integer(value.unsigned_abs(), value < 0, unit.rounding)
        }),
    }
}

/// An integer result is sign-extended, since its register may be wider than its type.
pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    if decoder.take("pack") {
        return pack(code, decoder);
    }
    let is_float = |ty: ScalarType| matches!(ty.kind(), TypeKind::Float | TypeKind::ReducedFloat);
    if decoder.name.types().all(is_float) {
        return reformat::decode(code, decoder);
    }
    let (to, from) = (decoder.kind()?, decoder.kind()?);
    let (both @ [result, a], saturates, flush) =
        (decoder.registers()?, decoder.take("sat"), decoder.take("ftz"));
    match (to, from) {
        (Kind::Integer(to), Kind::Integer(from)) if saturates => {
            code.pure(result, [a], move |[a]| to.clamp(from.value(a)) as u64);
        }
        (Kind::Integer(to), Kind::Integer(from)) => {
            code.pure(result, [a], move |[a]| to.extended(from.extended(a)));
        }
        (Kind::Integer(to), Kind::Float(format, 1)) => {
            from_float(code, to, Unit { format, rounding: decoder.rounding("i")?, flush }, both);
        }
        (Kind::Float(format, 1), Kind::Integer(from)) => {
            let unit = Unit { format, rounding: decoder.rounding("")?, flush };
            to_float(code, unit, from, both);
            if saturates {
                code.pure(result, [result], move |[bits]| unit.saturated(bits));
            }
        }
        _ => return None,
    }
    Some(())
}
