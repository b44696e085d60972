//! What the text of a number or a string stands for.

use crate::{Type, evaluate::sign_extend};
use half::{bf16, f16};
use std::{borrow::Cow, fmt::Write};

/// The bytes of a string's contents, with `\\` and `\5C` resolved.
pub fn unescape(contents: &str) -> Cow<'_, [u8]> {
    if !contents.contains('\\') {
        return contents.as_bytes().into();
    }
    let digit = |byte: u8| char::from(byte).to_digit(16).unwrap_or(0) as u8;
    let (mut rest, mut bytes) = (contents.as_bytes(), Vec::new());
    loop {
        let (byte, after) = match rest {
            [b'\\', b'\\', after @ ..] => (b'\\', after),
            [b'\\', a, b, after @ ..] if a.is_ascii_hexdigit() && b.is_ascii_hexdigit() => {
                (digit(*a) << 4 | digit(*b), after)
            }
            [byte, after @ ..] => (*byte, after),
            [] => return bytes.into(),
        };
        bytes.push(byte);
        rest = after;
    }
}

pub(crate) fn unescaped_text(contents: &str) -> Cow<'_, str> {
    match unescape(contents) {
        Cow::Borrowed(_) => contents.into(),
        // Names that differ only in bytes that are not UTF-8 are still two names.
        Cow::Owned(bytes) => {
            let mut text = String::with_capacity(bytes.len());
            for chunk in bytes.utf8_chunks() {
                text += chunk.valid();
                chunk.invalid().iter().for_each(|byte| _ = write!(text, "\\{byte:02X}"));
            }
            text.into()
        }
    }
}

/// Cut to `bits`, and read as signed.
pub(crate) fn integer(text: &str, bits: u32) -> Option<i128> {
    let value = match text.split_once("0x") {
        Some((sign, digits)) => {
            let value = u128::from_str_radix(digits, 16).ok()?;
            // `s0x` takes its highest set bit for the sign.
            let spare = if sign == "s" { value.leading_zeros() % 128 } else { 0 };
            (value << spare).cast_signed() >> spare
        }
        None => text.parse().or_else(|_| text.parse().map(u128::cast_signed)).ok()?,
    };
    Some(sign_extend(value.cast_unsigned(), bits))
}

/// Reads what follows `0x` in `0x1.8p3`.
fn hexadecimal_float(text: &str) -> Option<f64> {
    let (digits, power) = text.split_once(['p', 'P'])?;
    let (whole, fraction) = digits.split_once('.')?;
    let mantissa = u64::from_str_radix(&format!("{whole}{fraction}"), 16).ok()?;
    let power = power.parse::<i32>().ok()?.checked_sub(4 * i32::try_from(fraction.len()).ok()?)?;
    // In two steps, since the power alone may be out of range where the product is not.
    Some(mantissa as f64 * 2f64.powi(power / 2) * 2f64.powi(power - power / 2))
}

/// The bits that a literal has in `ty`, and whether `ty` holds it without rounding.
pub(crate) fn float(text: &str, ty: &Type) -> Option<(u64, bool)> {
    let (exponent, fraction) = ty.float_widths()?;
    let hex = |digits: &str| u64::from_str_radix(digits, 16).ok();
    let body = text.trim_start_matches(['+', '-']);
    let sign = u64::from(text.starts_with('-'));
    let (infinity, quiet) = (((1 << exponent) - 1) << fraction, 1u64 << (fraction - 1));
    let special = |sign: u64, payload: u64| {
        sign << (exponent + fraction) | infinity | (payload % (quiet * 2))
    };
    let payload = |prefix| hex(body.strip_prefix(prefix)?.strip_suffix(')')?);
    let value = if let Some(digits) = body.strip_prefix("f0x") {
        let bits = hex(digits).filter(|bits| bits >> 1 >> (exponent + fraction) == 0)?;
        return Some((bits, true));
    } else if let Some(digits) = body.strip_prefix("0xH").or(body.strip_prefix("0xR")) {
        let own = if body.starts_with("0xH") { Type::Half } else { Type::BFloat };
        return hex(digits).filter(|&bits| own == *ty && bits >> 16 == 0).map(|bits| (bits, true));
    } else if let Some(payload) = payload("nan(0x").or((body == "qnan").then_some(0)) {
        return Some((special(sign, quiet | payload), true));
    } else if let Some(payload) = payload("snan(0x") {
        return Some((special(sign, payload), true));
    } else if let Some(digits) = body.strip_prefix("0x") {
        hexadecimal_float(digits).or_else(|| hex(digits).map(f64::from_bits))?
    } else {
        body.parse().ok()?
    };
    let wide = value.to_bits() ^ sign << 63;
    let value = f64::from_bits(wide);
    if value.is_nan() {
        let dropped = 52 - fraction;
        return Some((special(wide >> 63, wide >> dropped), wide.trailing_zeros() >= dropped));
    }
    // By way of a double, a decimal `float` would be rounded twice.
    let direct = text.parse::<f32>().ok().filter(|_| *ty == Type::Float);
    let (bits, kept) = round(direct.map_or(value, f64::from), ty);
    Some((bits, kept == value))
}

/// The bits of the nearest number of a floating-point type, and that number.
pub(crate) fn round(value: f64, ty: &Type) -> (u64, f64) {
    match ty {
        Type::Half => (f16::from_f64(value).to_bits().into(), f16::from_f64(value).to_f64()),
        Type::BFloat => (bf16::from_f64(value).to_bits().into(), bf16::from_f64(value).to_f64()),
        Type::Float => ((value as f32).to_bits().into(), f64::from(value as f32)),
        _ => (value.to_bits(), value),
    }
}

/// The bits of a decimal that its type does not hold. `None` if it is out of range, which no release
/// takes, or so near to a tie that rounding in two steps may differ from LLVM's one.
pub(crate) fn safely_rounded(text: &str, ty: &Type) -> Option<u64> {
    let near: f32 = text.parse().ok()?;
    // Not `round`: from a double, `half` drops the low bits that tell a number from a tie.
    let narrowed = |value: f32| match ty {
        Type::Half => (f16::from_f32(value).to_bits().into(), f16::from_f32(value).to_f32()),
        Type::BFloat => (bf16::from_f32(value).to_bits().into(), bf16::from_f32(value).to_f32()),
        _ => (u64::from(near.to_bits()), near),
    };
    let (bits, value) = narrowed(near.next_up());
    (bits == narrowed(near.next_down()).0 && value.is_finite() && value != 0.0).then_some(bits)
}

/// The spelling that every release reads.
pub(crate) fn portable(bits: u64, ty: &Type) -> String {
    match ty {
        Type::Half => format!("0xH{bits:04X}"),
        Type::BFloat => format!("0xR{bits:04X}"),
        // A conversion might quieten a NaN.
        Type::Float if f32::from_bits(bits as u32).is_nan() => {
            format!("0x{:016X}", (bits >> 31) << 63 | 0x7FF << 52 | (bits & 0x7F_FFFF) << 29)
        }
        Type::Float => format!("0x{:016X}", f64::from(f32::from_bits(bits as u32)).to_bits()),
        _ => format!("0x{bits:016X}"),
    }
}
