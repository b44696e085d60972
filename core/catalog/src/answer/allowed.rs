//! Puts the values that an immediate may have into words.

use ptx_explorer_measured::{Intrinsic, Numbers};
use ptx_explorer_written::OperandDoc;

fn one_of(mut items: Vec<String>) -> String {
    match (items.pop(), items.is_empty()) {
        (None, _) => "no value that lowers".into(),
        (Some(last), true) => last,
        (Some(last), false) => format!("{} or {last}", items.join(", ")),
    }
}

fn numbers_in_words(numbers: &Numbers) -> String {
    if let [(first, _), (second, _), _, .., (last, _)] = numbers.0[..] {
        let step = second.saturating_sub(first);
        let evenly =
            numbers.0.windows(2).all(|pair| pair[1].0.checked_sub(pair[0].0) == Some(step));
        if evenly && numbers.0.iter().all(|(low, high)| low == high) {
            return format!("{first} to {last} in steps of {step}");
        }
    }
    let interval = |&(low, high): &(i64, i64)| match high {
        _ if low == high => low.to_string(),
        _ if low == !high => format!("any {}-bit integer", high.count_ones() + 1),
        _ => format!("{low} to {high}"),
    };
    one_of(numbers.0.iter().map(interval).collect())
}

/// What an immediate may be, to follow "is".
pub fn allowed_values(intrinsic: &Intrinsic, position: usize, doc: &OperandDoc) -> String {
    let lowering = &intrinsic.lowering;
    if let Some((_, choice)) = lowering.choice(position) {
        let named = |value: &i64| match doc.value_name(*value) {
            Some(name) => format!("{value} ({name})"),
            None => value.to_string(),
        };
        return one_of(choice.values.iter().map(named).collect());
    }
    lowering
        .hole(position)
        .map_or_else(|| "an integer".into(), |hole| numbers_in_words(&hole.lowers))
}
