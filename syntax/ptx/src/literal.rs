//! The values of numbers as PTX writes them.

fn split_sign(text: &str) -> (bool, &str) {
    text.strip_prefix('-').map_or((false, text), |digits| (true, digits))
}

/// Decimal, `0x`, `0b` or octal, perhaps with `U`. A negative one is in two's complement.
pub fn integer(text: &str) -> Option<u64> {
    let (is_negative, digits) = split_sign(text.strip_suffix('U').unwrap_or(text));
    let (digits, radix) = match digits.split_at_checked(2) {
        Some(("0x" | "0X", rest)) => (rest, 16),
        Some(("0b" | "0B", rest)) => (rest, 2),
        _ if digits.starts_with('0') => (digits, 8),
        _ => (digits, 10),
    };
    let value = u64::from_str_radix(digits, radix).ok()?;
    Some(if is_negative { value.wrapping_neg() } else { value })
}

/// The bits of `0f…`, `0d…` or a decimal fraction. The last has the type of its instruction, which
/// `is_double` tells.
pub fn float_bits(text: &str, is_double: bool) -> Option<u64> {
    let (is_negative, digits) = split_sign(text);
    if let Some(("0f" | "0F" | "0d" | "0D", hex)) = digits.split_at_checked(2) {
        let bits = u64::from_str_radix(hex, 16).ok()?;
        return Some(bits ^ u64::from(is_negative) << (4 * hex.len().min(16) - 1));
    }
    let value: f64 = text.parse().ok().filter(|_| text.contains(['.', 'e', 'E']))?;
    Some(if is_double { value.to_bits() } else { (value as f32).to_bits().into() })
}
