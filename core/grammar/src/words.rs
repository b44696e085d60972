//! Says in words what an operand may be.

use ptx_explorer_measured::grammar::{Kind, Kinds, OperandRule, Usual, Values};

/// `a`, `a or b`, `a, b or c`.
pub fn either(all: impl IntoIterator<Item = String>) -> String {
    let mut all: Vec<String> = all.into_iter().collect();
    let last = all.pop().unwrap_or_default();
    if all.is_empty() { last } else { format!("{} or {last}", all.join(", ")) }
}

fn values_in_words(values: &Values) -> String {
    let run = |&(first, last, step): &(i64, i64, i64)| match (last - first) / step.max(1) {
        0..=3 => {
            (first..=last).step_by(step.max(1) as usize).map(|value| value.to_string()).collect()
        }
        _ => {
            let is_last = values.above && last + step > *Values::TRIED.end();
            let range =
                if is_last { format!("{first} and up") } else { format!("{first} to {last}") };
            vec![if step == 1 { range } else { format!("{range} in steps of {step}") }]
        }
    };
    either(values.runs.iter().flat_map(run))
}

/// `32-bit` if the type of the register does not matter, or else `32-bit integer or untyped`.
fn registers_in_words(takes: Kinds) -> Option<String> {
    let untyped = [Kind::B8, Kind::B16, Kind::B32, Kind::B64, Kind::B128];
    let mut widths: Vec<u32> =
        takes.registers().filter_map(Kind::bits).filter(|&bits| bits > 1).collect();
    widths.sort_unstable();
    widths.dedup();
    let bits = either(widths.iter().map(u32::to_string));
    let has = |kinds: &[Kind]| kinds.iter().any(|&kind| takes.has(kind));
    let types = match (
        has(&[Kind::U8, Kind::U16, Kind::U32, Kind::U64]),
        has(&[Kind::F16, Kind::F32, Kind::F64]),
    ) {
        _ if !has(&untyped) => "",
        (true, true) => "",
        (true, false) => " (integer or untyped)",
        (false, true) => " (float or untyped)",
        (false, false) if widths == [128] => "",
        (false, false) => " (untyped)",
    };
    (!widths.is_empty()).then(|| format!("{bits} bits{types}"))
}

fn names_in_words(takes: Kinds) -> impl Iterator<Item = String> {
    let spaces = [Kind::Global, Kind::Shared, Kind::Const, Kind::Local, Kind::Param];
    let spaces = either(
        spaces
            .into_iter()
            .filter(|&kind| takes.has(kind))
            .map(|kind| format!("`.{}`", kind.name())),
    );
    let others = [
        (Kind::Texture, "a texture"),
        (Kind::Surface, "a surface"),
        (Kind::Sampler, "a sampler"),
        (Kind::Function, "a function"),
        (Kind::Label, "a label"),
        (Kind::Targets, "the label of a `.branchtargets`"),
    ];
    let others = others
        .into_iter()
        .filter(move |(kind, _)| takes.has(*kind))
        .map(|(_, words)| words.to_owned());
    (!spaces.is_empty()).then(|| format!("a {spaces} variable")).into_iter().chain(others)
}

fn scalar(takes: Kinds, values: Option<&Values>) -> String {
    let said = |kind, words: &str| takes.has(kind).then(|| words.to_owned());
    let integer = match values {
        Some(values) => format!("a constant: {}", values_in_words(values)),
        None => "an integer constant".into(),
    };
    let all = [
        said(Kind::Pred, "a predicate"),
        registers_in_words(takes).map(|words| format!("a register of {words}")),
        said(Kind::Special, "a special register"),
        said(Kind::Single, "a float constant").or(said(Kind::Double, "a float constant")),
        said(Kind::Sink, "`_`"),
    ];
    let all =
        all.into_iter().flatten().chain(names_in_words(takes)).chain(said(Kind::Integer, &integer));
    Some(either(all))
        .filter(|words| !words.is_empty())
        .unwrap_or("a register with a selector, such as `a.b0`".into())
}

/// Without what ptxas takes in many places and nobody means, such as a function for a number.
fn sensible(takes: Kinds, usual: Usual) -> Kinds {
    let is_odd = |kind: Kind| match kind {
        Kind::Pred => true,
        Kind::Function => !takes.has(Kind::Global),
        Kind::Texture | Kind::Surface => {
            [Kind::Global, Kind::Shared, Kind::B32].into_iter().any(|kind| takes.has(kind))
        }
        _ => kind.bits().is_some() && usual == Usual::Of(Kind::Pred),
    };
    takes.iter().filter(|&kind| usual == Usual::Of(kind) || !is_odd(kind)).collect()
}

/// Such as `a register of 32 bits or an integer constant`.
pub fn describe(rule: &OperandRule) -> String {
    match rule {
        OperandRule::Scalar { usual, takes, values } => {
            scalar(sensible(*takes, *usual), values.as_ref())
        }
        OperandRule::Vector { length, takes, .. } => {
            let plural = if *length == 1 { "" } else { "s" };
            match registers_in_words(*takes) {
                Some(words) => format!("{length} register{plural} of {words}, in braces"),
                None if takes.has(Kind::Pred) => format!("{length} predicate{plural}, in braces"),
                None => format!("{length} constant{plural}, in braces"),
            }
        }
        OperandRule::Address { usual, takes, rest } => {
            // ptxas reads any register as an address, and can compile only some.
            let is_short = *usual == Usual::Of(Kind::B32);
            let is_right = |kind: &Kind| match kind.bits() {
                Some(bits) => bits == 64 || bits == 32 && is_short,
                None => *kind != Kind::Function,
            };
            let takes: Kinds = sensible(*takes, *usual).iter().filter(is_right).collect();
            let register = registers_in_words(takes).map(|words| format!("a register of {words}"));
            let base = either(register.into_iter().chain(names_in_words(takes)));
            let all: Vec<_> = [base].into_iter().chain(rest.iter().map(describe)).collect();
            format!("an address in square brackets: {}", all.join("; then "))
        }
        OperandRule::Pair(halves) => {
            format!("{}; then `|` and {}", describe(&halves[0]), describe(&halves[1]))
        }
    }
}
