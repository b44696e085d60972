//! Floating-point arithmetic, on one number or a packed pair.

use super::decoder::{Decoder, Kind};
use crate::{
    bits::mask,
    code::CodeBuilder,
    float::{self, Arithmetic, BF16, F16, F32, F64, Rounding, Unit, power_of_two},
    program::Reg,
};
use ptx_explorer_ptx::Opcode;

/// What a tensor copy fills in for a 16-bit element that is out of bounds.
const OUT_OF_BOUNDS: u64 = 0x7ff7;

/// What an instruction computes in each lane.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Function {
    Exact(Arithmetic),
    /// `div.approx`
    QuickDiv,
    Rcp,
    Rsqrt,
    Ex2,
    Lg2,
    Sin,
    Cos,
    Tanh,
    Extreme {
        larger: bool,
        nan_wins: bool,
    },
    Abs,
    Neg,
    Copysign,
}

/// What the modifiers do round the function.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Extras {
    saturates: bool,
    rectifies: bool,
    /// `.abs`: the operands lose their signs.
    takes_magnitudes: bool,
    xors_signs: bool,
    /// `.oob`: a factor that is [`OUT_OF_BOUNDS`] makes the result zero.
    zeroes_out_of_bounds: bool,
    /// `rcp` and `rsqrt` with `.approx.ftz.f64` read and write only the upper word.
    is_coarse: bool,
}

impl Function {
    /// With the number of its operands.
    fn decode(decoder: &mut Decoder<'_>, accuracy: Option<&str>) -> Option<(Self, usize)> {
        let is_approximate = accuracy == Some("approx");
        Some(match decoder.opcode() {
            Opcode::Add => (Self::Exact(Arithmetic::Add), 2),
            Opcode::Sub => (Self::Exact(Arithmetic::Sub), 2),
            Opcode::Mul => (Self::Exact(Arithmetic::Mul), 2),
            Opcode::Div if is_approximate => (Self::QuickDiv, 2),
            Opcode::Div => (Self::Exact(Arithmetic::Div), 2),
            Opcode::Fma | Opcode::Mad => (Self::Exact(Arithmetic::Fma), 3),
            Opcode::Sqrt => (Self::Exact(Arithmetic::Sqrt), 1),
            Opcode::Rcp => (Self::Rcp, 1),
            Opcode::Rsqrt if is_approximate => (Self::Rsqrt, 1),
            Opcode::Ex2 if is_approximate => (Self::Ex2, 1),
            Opcode::Lg2 if is_approximate => (Self::Lg2, 1),
            Opcode::Sin if is_approximate => (Self::Sin, 1),
            Opcode::Cos if is_approximate => (Self::Cos, 1),
            Opcode::Tanh if is_approximate => (Self::Tanh, 1),
            opcode @ (Opcode::Min | Opcode::Max) => {
                let (larger, nan_wins) = (opcode == Opcode::Max, decoder.take("NaN"));
                (
                    Self::Extreme { larger, nan_wins },
                    if decoder.arguments.len() == 4 { 3 } else { 2 },
                )
            }
            Opcode::Abs => (Self::Abs, 1),
            Opcode::Neg => (Self::Neg, 1),
            Opcode::Copysign => (Self::Copysign, 2),
            _ => return None,
        })
    }

    #[inline(always)]
    fn apply(self, unit: Unit, all @ [a, b, _]: [u64; 3]) -> u64 {
        let sign = unit.format.sign();
        match self {
            Self::Exact(operation) => unit.compute(operation, all),
            // It multiplies by the reciprocal, and takes one that is subnormal for zero.
            Self::QuickDiv if unit.value(b).abs() > power_of_two(126) => {
                unit.compute(Arithmetic::Mul, [a, b & sign, 0])
            }
            Self::QuickDiv => unit.compute(Arithmetic::Div, all),
            Self::Rcp => unit.compute(Arithmetic::Div, [unit.round(1.0), a, 0]),
            Self::Rsqrt => unit.round(1.0 / unit.value(a).sqrt()),
            Self::Ex2 => unit.round(float::exp2(unit.value(a))),
            Self::Lg2 => unit.round(float::log2(unit.value(a))),
            Self::Sin => unit.round(unit.value(a).sin()),
            Self::Cos => unit.round(unit.value(a).cos()),
            Self::Tanh => unit.round(unit.value(a).tanh()),
            Self::Extreme { larger, nan_wins } => unit.extreme(a, b, larger, nan_wins),
            Self::Abs => unit.change_sign(a, true),
            Self::Neg => unit.change_sign(a, false),
            Self::Copysign => a & sign | b & (sign - 1),
        }
    }
}

impl Extras {
    fn decode(
        decoder: &mut Decoder<'_>,
        function: Function,
        unit: Unit,
        is_approximate: bool,
    ) -> Self {
        let is_extreme = matches!(function, Function::Extreme { .. });
        let is_fma = function == Function::Exact(Arithmetic::Fma);
        Self {
            saturates: decoder.take("sat"),
            rectifies: decoder.take("relu"),
            takes_magnitudes: is_extreme && decoder.take("abs"),
            xors_signs: is_extreme && decoder.take("xorsign"),
            zeroes_out_of_bounds: is_fma && unit.format.bits() == 16 && decoder.take("oob"),
            is_coarse: unit.format == F64 && unit.flush && is_approximate,
        }
    }

    /// One lane's result. Its operands have nothing above their bits.
    fn apply(self, function: Function, unit: Unit, all @ [a, b, _]: [u64; 3]) -> u64 {
        let format = unit.format;
        let dropped = match self {
            Self { takes_magnitudes: true, .. } => format.sign(),
            Self { is_coarse: true, .. } => mask(32),
            _ => 0,
        };
        let operands = all.map(|bits| unit.flushed(bits) & !dropped);
        let result = unit.flushed(function.apply(unit, operands));
        let is_nan = || format.value(result).is_nan();
        match self {
            Self { zeroes_out_of_bounds: true, .. } if [a, b].contains(&OUT_OF_BOUNDS) => 0,
            Self { is_coarse: true, .. } if is_nan() => format.nan() & !dropped,
            Self { is_coarse: true, .. } => (result + (1 << 31)) & !dropped,
            Self { xors_signs: true, .. } if !is_nan() => result | (a ^ b) & format.sign(),
            Self { saturates: true, .. } => unit.saturated(result),
            Self { rectifies: true, .. } => unit.rectified(result),
            _ => result,
        }
    }
}

/// Gives a common form a closure of its own, in which the function and the unit are constants.
/// Answers `None` for any other.
fn emit_common(
    code: &mut CodeBuilder,
    function: Function,
    unit: Unit,
    to: Reg,
    [a, b, c]: [Reg; 3],
) -> Option<()> {
    use {Arithmetic::*, Function::*};
    const SINGLE: Unit = Unit::new(F32);
    const FLUSHING: Unit = Unit { flush: true, ..SINGLE };
    const DOUBLE: Unit = Unit::new(F64);
    const MIN: Function = Extreme { larger: false, nan_wins: false };
    const MAX: Function = Extreme { larger: true, nan_wins: false };
    macro_rules! forms {
        ($function:expr, $operands:expr, $($unit:ident)*) => {
            $(if (function, unit) == ($function, $unit) {
                code.pure(to, $operands, |given| $function.apply($unit, padded(given)));
                return Some(());
            })*
        };
    }
    forms!(Exact(Add), [a, b], SINGLE FLUSHING DOUBLE);
    forms!(Exact(Sub), [a, b], SINGLE FLUSHING DOUBLE);
    forms!(Exact(Mul), [a, b], SINGLE FLUSHING DOUBLE);
    forms!(Exact(Div), [a, b], SINGLE FLUSHING DOUBLE);
    forms!(Exact(Fma), [a, b, c], SINGLE FLUSHING DOUBLE);
    forms!(Exact(Sqrt), [a], SINGLE FLUSHING DOUBLE);
    forms!(MIN, [a, b], SINGLE FLUSHING DOUBLE);
    forms!(MAX, [a, b], SINGLE FLUSHING DOUBLE);
    forms!(Abs, [a], SINGLE FLUSHING DOUBLE);
    forms!(Neg, [a], SINGLE FLUSHING DOUBLE);
    forms!(QuickDiv, [a, b], SINGLE FLUSHING);
    forms!(Rcp, [a], SINGLE FLUSHING);
    forms!(Rsqrt, [a], SINGLE FLUSHING);
    forms!(Ex2, [a], SINGLE FLUSHING);
    forms!(Lg2, [a], SINGLE FLUSHING);
    None
}

#[inline(always)]
fn padded<const N: usize>(given: [u64; N]) -> [u64; 3] {
    let at = |index: usize| if index < N { given[index] } else { 0 };
    [at(0), at(1), at(2)]
}

fn emit(
    code: &mut CodeBuilder,
    (function, extras): (Function, Extras),
    (unit, lanes): (Unit, u32),
    to: Reg,
    from: [Reg; 3],
) {
    let is_plain = lanes == 1 && extras == Extras::default();
    if is_plain && emit_common(code, function, unit, to, from).is_some() {
        return;
    }
    let bits = unit.format.bits();
    code.pure(to, from, move |all| {
        (0..lanes).map(|lane| lane * bits).fold(0, |packed, shift| {
            let operands = all.map(|operand| operand >> shift & mask(bits));
            packed | extras.apply(function, unit, operands) << shift
        })
    });
}

/// ptxas is free to make one `fma` of a product and its sum, if neither names its rounding.
fn note_contraction(code: &mut CodeBuilder, function: Function, to: Reg, terms: &[Reg]) {
    match function {
        Function::Exact(Arithmetic::Mul) => _ = code.loose_products.insert(to),
        Function::Exact(Arithmetic::Add | Arithmetic::Sub)
            if terms.iter().any(|term| code.loose_products.contains(term)) =>
        {
            let message = "ptxas may fuse this with its multiplication, as neither names a rounding; here each is rounded";
            code.may_differ(message.into());
        }
        _ => {}
    }
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let Kind::Float(format @ (F16 | BF16 | F32 | F64), lanes) = decoder.kind()? else {
        return None;
    };
    let (rounding, flush) = (decoder.rounding(""), decoder.take("ftz"));
    let unit = Unit { format, rounding: rounding.unwrap_or_default(), flush };
    let accuracy = decoder.pick(&["approx", "full"]);
    let (function, count) = Function::decode(decoder, accuracy)?;
    let extras = Extras::decode(decoder, function, unit, accuracy.is_some());
    let (to, mut from) = decoder.operands(count)?;
    if format == F64 && (accuracy.is_some() || flush) {
        matches!(function, Function::Rcp | Function::Rsqrt).then_some(())?;
    }
    // With a second type, all operands but the last are of that narrower one.
    if let Some(kind) = decoder.kind() {
        decoder.note_new(code);
        let Kind::Float(narrow @ (F16 | BF16), 1) = kind else { return None };
        let mixes = matches!(decoder.opcode(), Opcode::Add | Opcode::Sub | Opcode::Fma);
        (mixes && (format, lanes) == (F32, 1)).then_some(())?;
        for operand in &mut from[..count - 1] {
            *operand =
                code.derive([*operand], move |[bits]| narrow.convert(bits, F32, Rounding::Nearest));
        }
    }
    if (format, lanes) == (F32, 2) {
        decoder.note_new(code);
    }
    if accuracy.is_some() {
        code.approximate(format!("`{}`", decoder.name));
    }
    if rounding.is_none() {
        note_contraction(code, function, to, &from[..count]);
    }
    if extras.zeroes_out_of_bounds {
        decoder.note_unrecorded(code, "PTX does not say whether the addend is tested too");
    }
    if let (Function::Extreme { .. }, 3) = (function, count) {
        decoder.note_new(code);
        let first_two = code.register();
        emit(code, (function, extras), (unit, lanes), first_two, from);
        from = [first_two, from[2], from[2]];
    }
    emit(code, (function, extras), (unit, lanes), to, from);
    Some(())
}
