//! Floating-point arithmetic, on one number or a packed pair.

use super::decoder::{Decoder, Kind};
use crate::{
    bits::mask,
    code::CodeBuilder,
    float::{Arithmetic, F32, F64, Rounding, Unit},
};
use ptx_explorer_ptx::Opcode;

type Formula = Box<dyn Fn([u64; 3]) -> u64>;

fn approximation(opcode: Opcode) -> Option<fn(f64) -> f64> {
    Some(match opcode {
        Opcode::Sin => f64::sin,
        Opcode::Cos => f64::cos,
        Opcode::Tanh => f64::tanh,
        Opcode::Ex2 => f64::exp2,
        Opcode::Lg2 => f64::log2,
        Opcode::Rsqrt => |a| 1.0 / a.sqrt(),
        _ => return None,
    })
}

fn extreme(decoder: &mut Decoder<'_>, unit: Unit) -> Formula {
    let (larger, nan_wins, format) =
        (decoder.opcode() == Opcode::Max, decoder.take("NaN"), unit.format);
    let sign = if decoder.take("xorsign") && decoder.take("abs") { format.sign() } else { 0 };
    Box::new(move |[a, b, _]| match unit.extreme(a & !sign, b & !sign, larger, nan_wins) {
        nan if format.value(nan).is_nan() => nan,
        number => number | (a ^ b) & sign,
    })
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let Kind::Float(format, lanes) = decoder.kind()? else { return None };
    // With a second type, all operands but the last are of that narrower one.
    let narrow = match decoder.kind() {
        Some(Kind::Float(narrow, 1))
            if (format, lanes) == (F32, 1)
                && matches!(decoder.opcode(), Opcode::Add | Opcode::Sub | Opcode::Fma) =>
        {
            Some(narrow)
        }
        Some(_) => return None,
        None => None,
    };
    let (rounding, flush) = (decoder.rounding("").unwrap_or_default(), decoder.take("ftz"));
    let (unit, sign) = (Unit { format, rounding, flush }, format.sign());
    let is_approximate = decoder.pick(&["approx", "full"]).is_some();
    let compute = |operation| -> Formula { Box::new(move |all| unit.compute(operation, all)) };
    let unless_nan = |change: fn(u64, u64) -> u64| -> Formula {
        Box::new(move |[a, ..]| match format != F64 && format.value(a).is_nan() {
            true => format.nan(),
            false => change(unit.flushed(a), sign),
        })
    };
    let (count, formula): (_, Formula) = match decoder.opcode() {
        Opcode::Add => (2, compute(Arithmetic::Add)),
        Opcode::Sub => (2, compute(Arithmetic::Sub)),
        Opcode::Mul => (2, compute(Arithmetic::Mul)),
        Opcode::Div => (2, compute(Arithmetic::Div)),
        Opcode::Fma | Opcode::Mad => (3, compute(Arithmetic::Fma)),
        Opcode::Sqrt => (1, compute(Arithmetic::Sqrt)),
        Opcode::Rcp => {
            (1, Box::new(move |[a, ..]| unit.compute(Arithmetic::Div, [format.nearest(1.0), a, 0])))
        }
        Opcode::Min | Opcode::Max => (2, extreme(decoder, unit)),
        Opcode::Abs => (1, unless_nan(|a, sign| a & !sign)),
        Opcode::Neg => (1, unless_nan(|a, sign| a ^ sign)),
        Opcode::Copysign => (2, Box::new(move |[a, b, _]| a & sign | b & !sign)),
        opcode => {
            let exact = approximation(opcode).filter(|_| is_approximate)?;
            (1, Box::new(move |[a, ..]| unit.round(exact(unit.value(a)))))
        }
    };
    if is_approximate {
        code.approximate(format!("`{}`", decoder.name));
    }
    let (saturates, rectifies, bits, (to, mut from)) =
        (decoder.take("sat"), decoder.take("relu"), format.bits(), decoder.operands(count)?);
    if let Some(narrow) = narrow {
        for operand in &mut from[..count - 1] {
            *operand =
                code.derive([*operand], move |[bits]| narrow.convert(bits, F32, Rounding::Nearest));
        }
    }
    let lane = move |all: [u64; 3], shift: u32| {
        let result = formula(all.map(|packed| packed >> shift & mask(bits)));
        (if saturates {
            unit.saturated(result)
        } else if rectifies {
            unit.rectified(result)
        } else {
            result
        }) << shift
    };
    code.pure(to, from, move |all| (0..lanes).fold(0, |packed, at| packed | lane(all, at * bits)));
    Some(())
}
