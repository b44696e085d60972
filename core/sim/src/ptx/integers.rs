//! Integer arithmetic and logic, on one number or on several that are packed into a word.

use super::decoder::{Decoder, Integer};
use crate::{
    bits::mask,
    code::CodeBuilder,
    program::{Binary, Op, Reg},
};
use ptx_explorer_ptx::Opcode;

/// The upper half of a product, with copies of its sign above it.
pub fn upper_product(ty: Integer, a: u64, b: u64) -> u64 {
    (ty.value(a).wrapping_mul(ty.value(b)) >> ty.bits) as u64
}

/// `mul`, `mad` and their 24-bit kin.
fn multiply(code: &mut CodeBuilder, decoder: &mut Decoder<'_>, ty: Integer) -> Option<()> {
    let adds = matches!(decoder.opcode(), Opcode::Mad | Opcode::Mad24);
    let is_short = matches!(decoder.opcode(), Opcode::Mul24 | Opcode::Mad24);
    let half = decoder.pick(&["lo", "hi", "wide"])?;
    let (to, [a, b, c]) = decoder.operands(2 + usize::from(adds))?;
    let from = [a, b, if adds { c } else { code.constant(0) }];
    let factor = Integer { bits: if is_short { 24 } else { ty.bits }, ..ty };
    let kept = mask(if half == "wide" { 2 * ty.bits } else { ty.bits });
    let shift = match half {
        "hi" if is_short => 16,
        "hi" => ty.bits,
        _ => 0,
    };
    match half {
        "wide" if ty.bits == 64 => return None,
        "lo" if !is_short && !adds => code.push(Op::Mul(Binary { to, a, b, mask: kept })),
        "lo" if factor.bits == 32 => code.pure(to, from, |[a, b, c]| {
            (a as u32).wrapping_mul(b as u32).wrapping_add(c as u32).into()
        }),
        "hi" if shift == 64 => {
            code.pure(to, from, move |[a, b, c]| upper_product(ty, a, b).wrapping_add(c));
        }
        "hi" if adds && ty == Integer::S32 && decoder.take("sat") => {
            code.pure(to, from, move |[a, b, c]| {
                let product = factor.value(a) * factor.value(b);
                ty.clamp((product >> shift) + ty.value(c)) as u64 & kept
            });
        }
        _ => code.pure(to, from, move |[a, b, c]| {
            (factor.extended(a).wrapping_mul(factor.extended(b)) >> shift).wrapping_add(c) & kept
        }),
    }
    Some(())
}

/// `dp4a` and `dp2a`.
fn dot(code: &mut CodeBuilder, decoder: &mut Decoder<'_>, first: Integer) -> Option<()> {
    let (second, (to, from)) = (Integer { bits: 8, ..decoder.integer()? }, decoder.operands(3)?);
    let (first, skipped) = match decoder.opcode() {
        Opcode::Dp4a => (Integer { bits: 8, ..first }, 0),
        _ => (
            Integer { bits: 16, ..first },
            if decoder.pick(&["lo", "hi"])? == "hi" { 16 } else { 0 },
        ),
    };
    code.pure(to, from, move |[a, b, c]| {
        let product = |at: u32| {
            let (a, b) = (a >> (at * first.bits), b >> (skipped + 8 * at));
            first.extended(a).wrapping_mul(second.extended(b))
        };
        (0..32 / first.bits).map(product).fold(c, u64::wrapping_add) & mask(32)
    });
    Some(())
}

/// `div` and `rem`. Both give all ones for a divisor of zero.
fn divide(code: &mut CodeBuilder, ty: Integer, [to, a, b]: [Reg; 3], wants_rest: bool) {
    code.pure(to, [a, b], move |[a, b]| {
        let (a, b) = (ty.extended(a), ty.extended(b));
        let quotient = match b {
            0 => return mask(ty.bits),
            _ if ty.signed => a.cast_signed().wrapping_div(b.cast_signed()).cast_unsigned(),
            _ => a / b,
        };
        mask(ty.bits) & if wants_rest { a.wrapping_sub(quotient.wrapping_mul(b)) } else { quotient }
    });
}

/// The amount is a 32-bit number, and does not wrap.
fn shift_right(code: &mut CodeBuilder, ty: Integer, [to, a, b]: [Reg; 3]) {
    match (ty.bits, ty.signed) {
        (64, false) => code.push(Op::Shr(Binary { to, a, b, mask: u64::MAX })),
        (64, true) => code
            .pure(to, [a, b], |[a, by]| (a.cast_signed() >> (by as u32).min(63)).cast_unsigned()),
        _ => code
            .pure(to, [a, b], move |[a, by]| ty.extended(a) >> (by as u32).min(32) & mask(ty.bits)),
    }
}

fn unary(code: &mut CodeBuilder, opcode: Opcode, ty: Integer, [to, a]: [Reg; 2]) -> Option<()> {
    let kept = mask(ty.bits);
    match opcode {
        Opcode::Not | Opcode::Neg => {
            let minuend = code.constant(if opcode == Opcode::Not { kept } else { 0 });
            code.push(Op::Sub(Binary { to, a: minuend, b: a, mask: kept }));
        }
        Opcode::Cnot => code.pure(to, [a], move |[a]| (a & kept == 0).into()),
        Opcode::Abs => code.pure(to, [a], move |[a]| ty.extended(a).cast_signed().unsigned_abs()),
        _ => return None,
    }
    Some(())
}

fn binary(
    code: &mut CodeBuilder,
    decoder: &mut Decoder<'_>,
    ty: Integer,
    all @ [to, a, b]: [Reg; 3],
) -> Option<()> {
    let (opcode, kept) = (decoder.opcode(), mask(ty.bits));
    let operands = Binary { to, a, b, mask: kept };
    match opcode {
        Opcode::Add | Opcode::Sub if decoder.take("sat") => {
            let sign = if opcode == Opcode::Add { 1 } else { -1 };
            code.pure(to, [a, b], move |[a, b]| {
                ty.clamp(ty.value(a) + sign * ty.value(b)) as u64 & kept
            });
        }
        Opcode::Add => code.push(Op::Add(operands)),
        Opcode::Sub => code.push(Op::Sub(operands)),
        Opcode::And => code.push(Op::And(operands)),
        Opcode::Or => code.push(Op::Or(operands)),
        Opcode::Xor => code.push(Op::Xor(operands)),
        Opcode::Shl => code.push(Op::Shl(operands)),
        Opcode::Shr => shift_right(code, ty, all),
        Opcode::Div | Opcode::Rem => divide(code, ty, all, opcode == Opcode::Rem),
        Opcode::Min | Opcode::Max => {
            let floor = if decoder.take("relu") { ty.rank(0) } else { 0 };
            let larger = opcode == Opcode::Max;
            code.pure(to, [a, b], move |[a, b]| {
                let (a, b) = (ty.rank(a), ty.rank(b));
                (if (a > b) == larger { a } else { b }).max(floor) ^ ty.sign()
            });
        }
        _ => return None,
    }
    Some(())
}

fn packed(
    code: &mut CodeBuilder,
    decoder: &mut Decoder<'_>,
    ty: Integer,
    lanes: u32,
) -> Option<()> {
    let (count, formula): (_, fn(i128, i128) -> i128) = match decoder.opcode() {
        Opcode::Add => (2, |a, b| a + b),
        Opcode::Sub => (2, |a, b| a - b),
        Opcode::Neg => (1, |a, _| -a),
        Opcode::Min => (2, i128::min),
        Opcode::Max => (2, i128::max),
        _ => return None,
    };
    let (saturates, floor) =
        (decoder.take("sat"), if decoder.take("relu") { 0 } else { i128::MIN });
    let (to, [a, b, _]) = decoder.operands(count)?;
    decoder.note_new(code);
    code.pure(to, [a, b], move |[a, b]| {
        (0..lanes).map(|lane| lane * ty.bits).fold(0, |word, shift| {
            let exact = formula(ty.value(a >> shift), ty.value(b >> shift)).max(floor);
            let result = if saturates { ty.clamp(exact) } else { exact };
            word | (result as u64 & mask(ty.bits)) << shift
        })
    });
    Some(())
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    if let Some((ty, lanes)) = decoder.packed_integer() {
        return packed(code, decoder, ty, lanes);
    }
    let ty = decoder.integer()?;
    match decoder.opcode() {
        Opcode::Mul | Opcode::Mad | Opcode::Mul24 | Opcode::Mad24 => multiply(code, decoder, ty),
        Opcode::Dp4a | Opcode::Dp2a => dot(code, decoder, ty),
        Opcode::Sad => {
            let (to, from) = decoder.operands(3)?;
            code.pure(to, from, move |[a, b, c]| {
                ty.rank(a).abs_diff(ty.rank(b)).wrapping_add(c) & mask(ty.bits)
            });
            Some(())
        }
        opcode => match decoder.registers() {
            Some(two) => unary(code, opcode, ty, two),
            None => decoder.registers().and_then(|three| binary(code, decoder, ty, three)),
        },
    }
}
