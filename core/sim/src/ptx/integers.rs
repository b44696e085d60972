//! Integer arithmetic and logic.

use super::line::{Integer, Line};
use crate::{compile::CodeBuilder, program::mask};

type Formula = Box<dyn Fn([i128; 3]) -> i128>;

/// `mul`, `mad` and their 24-bit kin.
fn multiply(code: &mut CodeBuilder, line: &mut Line<'_>, ty: Integer) -> Option<()> {
    let (adds, is_short) = (line.name.starts_with("mad"), line.name.ends_with("24"));
    let (half, (to, from)) =
        (line.pick(&["lo", "hi", "wide"])?, line.operands(2 + usize::from(adds))?);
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
fn dot(code: &mut CodeBuilder, line: &mut Line<'_>, first: Integer) -> Option<()> {
    let (second, (to, from)) = (Integer { bits: 8, ..line.integer()? }, line.operands(3)?);
    let (first, skipped) = match line.name {
        "dp4a" => (Integer { bits: 8, ..first }, 0),
        _ => {
            (Integer { bits: 16, ..first }, if line.pick(&["lo", "hi"])? == "hi" { 16 } else { 0 })
        }
    };
    code.pure(to, from, move |[a, b, c]| {
        let product =
            |at: u32| first.value(a >> (at * first.bits)) * second.value(b >> (skipped + 8 * at));
        ((0..32 / first.bits).map(product).sum::<i128>() as u64).wrapping_add(c) & mask(32)
    });
    Some(())
}

pub fn decode(code: &mut CodeBuilder, line: &mut Line<'_>) -> Option<()> {
    let ty = line.integer()?;
    let name = line.name;
    let (count, formula): (_, Formula) = match name {
        "mul" | "mad" | "mul24" | "mad24" => return multiply(code, line, ty),
        "dp4a" | "dp2a" => return dot(code, line, ty),
        "shl" | "shr" => {
            let (is_left, [to, value, by]) = (line.name == "shl", line.registers()?);
            code.pure(to, [value, by], move |[value, by]| {
                let (value, by) = (ty.value(value), (by as u32).min(64));
                (if is_left { value << by } else { value >> by }) as u64 & mask(ty.bits)
            });
            return Some(());
        }
        "add" if line.take("sat") => (2, Box::new(move |[a, b, _]| ty.clamp(a + b))),
        "sub" if line.take("sat") => (2, Box::new(move |[a, b, _]| ty.clamp(a - b))),
        "add" => (2, Box::new(|[a, b, _]| a + b)),
        "sub" => (2, Box::new(|[a, b, _]| a - b)),
        "div" => (2, Box::new(|[a, b, _]| a.checked_div(b).unwrap_or(-1))),
        "rem" => (2, Box::new(|[a, b, _]| a.checked_rem(b).unwrap_or(-1))),
        "min" | "max" => {
            let (pick, floor) = (
                if line.name == "min" { i128::min } else { i128::max },
                if line.take("relu") { 0 } else { i128::MIN },
            );
            (2, Box::new(move |[a, b, _]| pick(a, b).max(floor)))
        }
        "and" => (2, Box::new(|[a, b, _]| a & b)),
        "or" => (2, Box::new(|[a, b, _]| a | b)),
        "xor" => (2, Box::new(|[a, b, _]| a ^ b)),
        "not" => (1, Box::new(|[a, ..]| !a)),
        "cnot" => (1, Box::new(|[a, ..]| (a == 0).into())),
        "neg" => (1, Box::new(|[a, ..]| -a)),
        "abs" => (1, Box::new(|[a, ..]| a.abs())),
        "sad" => (3, Box::new(|[a, b, c]| (a - b).abs() + c)),
        _ => return None,
    };
    let (to, from) = line.operands(count)?;
    code.pure(to, from, move |all| formula(all.map(|one| ty.value(one))) as u64 & mask(ty.bits));
    Some(())
}
