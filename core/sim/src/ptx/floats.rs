//! Floating-point arithmetic, on one number or a packed pair.

use super::line::{Kind, Line};
use crate::{
    compile::CodeBuilder,
    float::{Arithmetic, F32, F64, Rounding, Unit},
    program::mask,
};

type Formula = Box<dyn Fn([u64; 3]) -> u64>;

fn approximation(name: &str) -> Option<fn(f64) -> f64> {
    Some(match name {
        "sin" => f64::sin,
        "cos" => f64::cos,
        "tanh" => f64::tanh,
        "ex2" => f64::exp2,
        "lg2" => f64::log2,
        "rsqrt" => |a| 1.0 / a.sqrt(),
        _ => return None,
    })
}

fn extreme(line: &mut Line<'_>, unit: Unit) -> Formula {
    let (larger, nan_wins, format) = (line.name == "max", line.take("NaN"), unit.format);
    let sign = if line.take("xorsign") && line.take("abs") { format.sign() } else { 0 };
    Box::new(move |[a, b, _]| match unit.extreme(a & !sign, b & !sign, larger, nan_wins) {
        nan if format.value(nan).is_nan() => nan,
        number => number | (a ^ b) & sign,
    })
}

pub fn decode(code: &mut CodeBuilder, line: &mut Line<'_>) -> Option<()> {
    let Kind::Float(format, lanes) = line.kind()? else { return None };
    // With a second type, all operands but the last are of that narrower one.
    let narrow = match line.kind() {
        Some(Kind::Float(narrow, 1))
            if (format, lanes) == (F32, 1) && matches!(line.name, "add" | "sub" | "fma") =>
        {
            Some(narrow)
        }
        Some(_) => return None,
        None => None,
    };
    let (rounding, flush) = (line.rounding("").unwrap_or_default(), line.take("ftz"));
    let (unit, sign) = (Unit { format, rounding, flush }, format.sign());
    let is_approximate = line.pick(&["approx", "full"]).is_some();
    let compute = |operation| -> Formula { Box::new(move |all| unit.compute(operation, all)) };
    let unless_nan = |change: fn(u64, u64) -> u64| -> Formula {
        Box::new(move |[a, ..]| match format != F64 && format.value(a).is_nan() {
            true => format.nan(),
            false => change(unit.flushed(a), sign),
        })
    };
    let (count, formula): (_, Formula) = match line.name {
        "add" => (2, compute(Arithmetic::Add)),
        "sub" => (2, compute(Arithmetic::Sub)),
        "mul" => (2, compute(Arithmetic::Mul)),
        "div" => (2, compute(Arithmetic::Div)),
        "fma" | "mad" => (3, compute(Arithmetic::Fma)),
        "sqrt" => (1, compute(Arithmetic::Sqrt)),
        "rcp" => {
            (1, Box::new(move |[a, ..]| unit.compute(Arithmetic::Div, [format.nearest(1.0), a, 0])))
        }
        "min" | "max" => (2, extreme(line, unit)),
        "abs" => (1, unless_nan(|a, sign| a & !sign)),
        "neg" => (1, unless_nan(|a, sign| a ^ sign)),
        "copysign" => (2, Box::new(move |[a, b, _]| a & sign | b & !sign)),
        name => {
            let exact = approximation(name).filter(|_| is_approximate)?;
            (1, Box::new(move |[a, ..]| unit.round(exact(unit.value(a)))))
        }
    };
    if is_approximate {
        code.approximate(format!("`{}`", line.opcode));
    }
    let (saturates, rectifies, bits, (to, mut from)) =
        (line.take("sat"), line.take("relu"), format.bits(), line.operands(count)?);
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
