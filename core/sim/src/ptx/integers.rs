//! Integer arithmetic and logic.

use super::decoder::{Decoder, Integer};
use crate::{bits::mask, code::CodeBuilder};
use ptx_explorer_ptx::Opcode;

type Formula = Box<dyn Fn([i128; 3]) -> i128>;

/// `mul`, `mad` and their 24-bit kin.
fn multiply(code: &mut CodeBuilder, decoder: &mut Decoder<'_>, ty: Integer) -> Option<()> {
    let adds = matches!(decoder.opcode(), Opcode::Mad | Opcode::Mad24);
    let is_short = matches!(decoder.opcode(), Opcode::Mul24 | Opcode::Mad24);
    let (half, (to, from)) =
        (decoder.pick(&["lo", "hi", "wide"])?, decoder.operands(2 + usize::from(adds))?);
    let factor = Integer { bits: if is_short { 24 } else { ty.bits }, ..ty };
    let shift = if half != "hi" {
        0
    } else if is_short {
        16
    } else {
        ty.bits
    };
    let kept = mask(if half == "wide" { 2 * ty.bits } else { ty.bits });
    code.pure(to, from, move |[a, b, c]| {
        let product = (factor.value(a).wrapping_mul(factor.value(b)) >> shift) as u64;
        product.wrapping_add(if adds { c } else { 0 }) & kept
    });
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
        let product =
            |at: u32| first.value(a >> (at * first.bits)) * second.value(b >> (skipped + 8 * at));
        ((0..32 / first.bits).map(product).sum::<i128>() as u64).wrapping_add(c) & mask(32)
    });
    Some(())
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let ty = decoder.integer()?;
    let (count, formula): (_, Formula) = match decoder.opcode() {
        Opcode::Mul | Opcode::Mad | Opcode::Mul24 | Opcode::Mad24 => {
            return multiply(code, decoder, ty);
        }
        Opcode::Dp4a | Opcode::Dp2a => return dot(code, decoder, ty),
        Opcode::Shl | Opcode::Shr => {
            let (is_left, [to, value, by]) =
                (decoder.opcode() == Opcode::Shl, decoder.registers()?);
            code.pure(to, [value, by], move |[value, by]| {
                let (value, by) = (ty.value(value), (by as u32).min(64));
                (if is_left { value << by } else { value >> by }) as u64 & mask(ty.bits)
            });
            return Some(());
        }
        Opcode::Add if decoder.take("sat") => (2, Box::new(move |[a, b, _]| ty.clamp(a + b))),
        Opcode::Sub if decoder.take("sat") => (2, Box::new(move |[a, b, _]| ty.clamp(a - b))),
        Opcode::Add => (2, Box::new(|[a, b, _]| a + b)),
        Opcode::Sub => (2, Box::new(|[a, b, _]| a - b)),
        Opcode::Div => (2, Box::new(|[a, b, _]| a.checked_div(b).unwrap_or(-1))),
        Opcode::Rem => (2, Box::new(|[a, b, _]| a.checked_rem(b).unwrap_or(-1))),
        Opcode::Min | Opcode::Max => {
            let pick = if decoder.opcode() == Opcode::Min { i128::min } else { i128::max };
            let floor = if decoder.take("relu") { 0 } else { i128::MIN };
            (2, Box::new(move |[a, b, _]| pick(a, b).max(floor)))
        }
        Opcode::And => (2, Box::new(|[a, b, _]| a & b)),
        Opcode::Or => (2, Box::new(|[a, b, _]| a | b)),
        Opcode::Xor => (2, Box::new(|[a, b, _]| a ^ b)),
        Opcode::Not => (1, Box::new(|[a, ..]| !a)),
        Opcode::Cnot => (1, Box::new(|[a, ..]| (a == 0).into())),
        Opcode::Neg => (1, Box::new(|[a, ..]| -a)),
        Opcode::Abs => (1, Box::new(|[a, ..]| a.abs())),
        Opcode::Sad => (3, Box::new(|[a, b, c]| (a - b).abs() + c)),
        _ => return None,
    };
    let (to, from) = decoder.operands(count)?;
    code.pure(to, from, move |all| formula(all.map(|one| ty.value(one))) as u64 & mask(ty.bits));
    Some(())
}
