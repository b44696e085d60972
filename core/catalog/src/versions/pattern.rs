//! Names with gaps: `fma.*.f`, in which `*` stands for any text.

use llvm_ir_parser::Type;
use ptx_explorer_measured::OverloadKind;

/// Whether the whole of `name` is `pattern`.
pub fn matches(pattern: &str, name: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = name.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
    inner.is_some_and(|inner| {
        middle.split('*').try_fold(inner, |rest, piece| Some(rest.split_once(piece)?.1)).is_some()
    })
}

/// What every match starts with.
pub fn start(pattern: &str) -> &str {
    pattern.split('*').next().unwrap_or_default()
}

/// Whether a part such as `p*` or `f32` can be the suffix of an overload.
fn can_be_suffix(part: &str, kind: OverloadKind) -> bool {
    ["32", "i32", "f32", "p0"].into_iter().any(|filling| {
        let suffix = part.replace('*', filling);
        let ty = Type::from_mangled(&suffix);
        match kind {
            // A typed pointer's suffix goes on to name what it points to.
            OverloadKind::AnyPtr => suffix
                .strip_prefix('p')
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit())),
            OverloadKind::AnyInt => ty.is_some_and(|ty| matches!(ty.scalar(), Type::Int(_))),
            OverloadKind::AnyFloat => ty.is_some_and(|ty| ty.scalar().is_float()),
        }
    })
}

/// What is left of `pattern` for the name alone, in each way that it can end with the suffixes of
/// these overloads. A `*` may stand for the end of the name and the first suffixes at once.
pub fn without_suffixes<'p>(pattern: &'p str, overloads: &[OverloadKind]) -> Vec<&'p str> {
    let (mut stems, mut rest) = (Vec::new(), pattern);
    for (slot, &kind) in overloads.iter().enumerate().rev() {
        stems.extend(rest.strip_suffix(".*"));
        match rest.rsplit_once('.') {
            Some((stem, part)) if can_be_suffix(part, kind) => rest = stem,
            _ => break,
        }
        stems.extend((slot == 0 || rest.ends_with('*')).then_some(rest));
    }
    stems
}
