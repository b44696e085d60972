//! Holds one operand against what ptxas takes in its place.

use super::{
    answer::FaultKind,
    seen::{Names, Seen},
};
use ptx_explorer_measured::grammar::{Kind, Kinds, OperandRule, Values};
use ptx_explorer_ptx::Operand;

#[derive(Debug, Clone, PartialEq)]
pub struct Mismatch<'g, 'a> {
    pub kind: FaultKind,
    /// The register at fault, if that is less than the operand.
    pub word: Option<&'a str>,
    pub found: Found<'g>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Found<'g> {
    One(Seen<'g>),
    Vector(usize),
    /// A vector with registers of these two widths.
    Widths(u32, u32),
    /// With so many parts.
    Address(usize),
    Pair,
}

impl Found<'_> {
    pub fn in_words(self) -> String {
        match self {
            Self::One(seen) => seen.in_words(),
            Self::Vector(length) => format!("a vector of {length}"),
            Self::Widths(one, other) => {
                format!("a vector of registers of {one} and of {other} bits")
            }
            Self::Address(1) => "an address".into(),
            Self::Address(parts) => format!("an address of {parts} parts"),
            Self::Pair => "a pair".into(),
        }
    }

    /// Whether the operand has another form than the rule, and not only another type.
    pub fn is_of_shape(self) -> bool {
        matches!(self, Self::Vector(_) | Self::Address(_) | Self::Pair)
    }
}

type Fit<'g, 'a> = Result<(), Mismatch<'g, 'a>>;

fn of_shape<'g, 'a>(found: Found<'g>) -> Fit<'g, 'a> {
    Err(Mismatch { kind: FaultKind::Operand, word: None, found })
}

fn of_seen<'g, 'a>(seen: Seen<'g>, takes: Kinds, word: Option<&'a str>) -> Fit<'g, 'a> {
    let is_register = matches!(seen, Seen::Plain(kind) if kind.bits().is_some());
    let kind = match takes.registers().next() {
        Some(_) if is_register => FaultKind::Register,
        None if is_register && takes.has(Kind::Integer) => FaultKind::NotConstant,
        _ => FaultKind::Operand,
    };
    Err(Mismatch { kind, word, found: Found::One(seen) })
}

/// Where ptxas takes some other length, one that was not tried may be taken too.
fn takes_length(own: u16, also: &[u16], given: usize) -> bool {
    let is_untried = !also.is_empty() && given > usize::from(OperandRule::SHORT_LENGTHS);
    is_untried || also.iter().chain([&own]).any(|&length| usize::from(length) == given)
}

fn takes_scalar(takes: Kinds, values: Option<&Values>, seen: Seen<'_>) -> bool {
    match seen {
        Seen::Plain(kind) => takes.has(kind),
        Seen::Integer(value) => {
            takes.has(Kind::Integer)
                && values.is_none_or(|values| values.allow(value) != Some(false))
        }
        Seen::Written { kind, way: way @ (Kind::Not | Kind::Offset) } => {
            takes.has(way) && takes.has(kind)
        }
        Seen::Written { kind, .. } if kind.is_name() => false,
        // Each way was tried with one type of register.
        Seen::Written { way, .. } => takes.has(way),
        Seen::Vector(..) => takes.has(Kind::VectorRegister),
        Seen::Special(register) => {
            let mut widths = register.moves_to.registers().peekable();
            takes.has(Kind::Special)
                && (widths.peek().is_none() || widths.any(|kind| takes.has(kind)))
        }
        Seen::Unknown => true,
    }
}

/// ptxas gives a vector one type from those of its elements. Where they differ, that is untyped or
/// a fault, so only their width is held against the rule.
fn elements<'g, 'a>(names: Names<'g, '_>, takes: Kinds, all: &[Operand<'a>]) -> Fit<'g, 'a> {
    let seen: Vec<Seen<'g>> = all.iter().map(|one| names.see(one)).collect();
    // The variables that were tried are arrays, and ptxas takes some scalars here.
    let is_variable = |kind| (Kind::Global..=Kind::KernelParam).contains(&kind);
    let misfit = |at: usize| of_seen(seen[at], takes, all[at].word());
    if seen[0].kind().is_some() && seen.iter().all(|one| one.kind() == seen[0].kind()) {
        let is_taken = seen[0]
            .kind()
            .is_some_and(|kind| takes.has(kind) && kind != Kind::Sink || is_variable(kind));
        return if is_taken { Ok(()) } else { misfit(0) };
    }
    // A predicate passes among the others.
    let width = |at: usize| Some((at, seen[at].kind()?.bits().filter(|&bits| bits > 1)?));
    let mut widths = (0..seen.len()).filter_map(width);
    let Some((first, bits)) = widths.next() else { return Ok(()) };
    if let Some((at, other)) = widths.find(|&(_, other)| other != bits) {
        return Err(Mismatch {
            kind: FaultKind::Register,
            word: all[at].word(),
            found: Found::Widths(bits, other),
        });
    }
    if !takes.registers().any(|kind| kind.bits() == Some(bits)) {
        return misfit(first);
    }
    let is_refused = |one: &Seen<'_>| match one.kind() {
        _ if matches!(
            one,
            Seen::Vector(..) | Seen::Written { way: Kind::Offset | Kind::Negated, .. }
        ) =>
        {
            true
        }
        Some(kind @ (Kind::Sink | Kind::Label)) => !takes.has(kind),
        Some(Kind::Integer | Kind::Single | Kind::Double) => !takes.has(Kind::Mixed),
        _ => false,
    };
    seen.iter().position(is_refused).map_or(Ok(()), misfit)
}

pub fn fit<'g, 'a>(names: Names<'g, '_>, rule: &OperandRule, operand: &Operand<'a>) -> Fit<'g, 'a> {
    let all = |rules: &[OperandRule], operands: &[Operand<'a>]| {
        rules.iter().zip(operands).try_for_each(|(rule, operand)| fit(names, rule, operand))
    };
    let scalar = |takes: Kinds, values: Option<&Values>, operand: &Operand<'a>| {
        let seen = names.see(operand);
        if takes_scalar(takes, values, seen) {
            Ok(())
        } else {
            of_seen(seen, takes, operand.word())
        }
    };
    match (rule, operand) {
        (OperandRule::Pair(rules), Operand::Pair(halves)) => all(&rules[..], &halves[..]),
        (_, Operand::Pair(_)) => of_shape(Found::Pair),
        (OperandRule::Address { takes, rest, .. }, Operand::Address(parts))
            if parts.len() == 1 + rest.len() =>
        {
            // A special register was not tried as an address.
            let is_special = matches!(names.see(&parts[0]), Seen::Special(_));
            if is_special { Ok(()) } else { scalar(*takes, None, &parts[0]) }
                .and_then(|()| all(rest, &parts[1..]))
        }
        (_, Operand::Address(parts)) => of_shape(Found::Address(parts.len())),
        (OperandRule::Vector { length, takes, also, .. }, Operand::Vector(given))
            if !given.is_empty() && takes_length(*length, also, given.len()) =>
        {
            elements(names, *takes, given)
        }
        (OperandRule::Scalar { takes, values, .. }, Operand::Vector(given))
            if given.len() == 1 && takes.has(Kind::Braced) =>
        {
            // In braces, a constant may be of a kind that it may not be without them.
            let is_register = names.see(&given[0]).kind().and_then(Kind::bits).is_some();
            if is_register { scalar(*takes, values.as_ref(), &given[0]) } else { Ok(()) }
        }
        (OperandRule::Scalar { takes, .. }, Operand::Vector(given))
            if given.len() > 1 && takes.has(Kind::Several) =>
        {
            Ok(())
        }
        (_, Operand::Vector(given)) => of_shape(Found::Vector(given.len())),
        // A constant may be added to a name almost wherever one may stand alone. That was not tried.
        (OperandRule::Scalar { takes, .. }, _)
            if matches!(names.see(operand), Seen::Written { way: Kind::Offset, .. })
                && takes.iter().any(|kind| {
                    kind.is_name() || (Kind::Integer..=Kind::Double).contains(&kind)
                }) =>
        {
            Ok(())
        }
        (OperandRule::Scalar { takes, values, .. }, _) => scalar(*takes, values.as_ref(), operand),
        (_, _) => {
            let seen = names.see(operand);
            let is_taken = match (rule, seen) {
                (OperandRule::Vector { takes, .. }, Seen::Special(register)) => {
                    takes.has(Kind::Bare) || register.moves_to == Kinds::default()
                }
                (OperandRule::Vector { length, takes, also, .. }, Seen::Vector(_, own)) => {
                    takes.has(Kind::VectorRegister) && takes_length(*length, also, own)
                }
                (OperandRule::Vector { takes, .. }, Seen::Plain(kind))
                    if kind.bits() > Some(1) && takes.has(Kind::Bare) =>
                {
                    return scalar(*takes, None, operand);
                }
                (OperandRule::Vector { takes, .. }, _) => {
                    takes.has(Kind::Bare) || seen == Seen::Unknown
                }
                // `a[1]` is an address too.
                (OperandRule::Address { takes, .. }, _) => {
                    takes.has(Kind::Bare) || matches!(operand, Operand::Unknown(_))
                }
                _ => false,
            };
            if is_taken { Ok(()) } else { of_shape(Found::One(seen)) }
        }
    }
}

/// The 32-bit register, if one holds an address of 64 bits.
pub fn narrow_address<'a>(
    names: Names<'_, '_>,
    rule: &OperandRule,
    operand: &Operand<'a>,
) -> Option<&'a str> {
    let (OperandRule::Address { takes, .. }, Operand::Address(parts)) = (rule, operand) else {
        return None;
    };
    let base = parts.first().filter(|_| takes.has(Kind::Narrow))?;
    (names.see(base).kind()?.bits() == Some(32)).then(|| base.words().first().copied())?
}
