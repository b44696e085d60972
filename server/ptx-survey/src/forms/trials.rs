//! What is tried in the place of one operand.

use super::layout::{Arg, text_of, vector_text};
use ptx_explorer_measured::grammar::{Kind, OperandRule, Usual};

/// What it shows if ptxas takes the trial.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Shows {
    Kind(Kind),
    Value(i64),
    Length(u16),
}

pub struct Trial {
    pub shows: Shows,
    pub text: String,
    /// What must be declared before it.
    pub declaration: Option<String>,
}

/// If ptxas takes all of these, it is taken to take every integer.
pub const TELLING_VALUES: [i64; 8] = [-1, 0, 1, 16, 32, 33, 128, 1 << 20];

fn trial(kind: Kind, text: impl Into<String>) -> Trial {
    Trial { shows: Shows::Kind(kind), text: text.into(), declaration: None }
}

pub fn of_value(value: i64) -> Trial {
    Trial { shows: Shows::Value(value), text: value.to_string(), declaration: None }
}

/// Each register, float and name. A sampler can be declared only in another mode of texturing.
fn plain() -> impl Iterator<Item = Trial> {
    let kinds = Kind::ALL
        .iter()
        .filter(|&&kind| kind <= Kind::Targets && !matches!(kind, Kind::Integer | Kind::Sampler));
    kinds.map(|&kind| trial(kind, text_of(Usual::Of(kind)))).chain([trial(Kind::Param, "param")])
}

/// The register with which the ways to write an operand are tried.
fn register(atom: Usual) -> Kind {
    match atom {
        Usual::Of(kind) if kind.bits().is_some() => kind,
        _ => Kind::B32,
    }
}

fn vector_register(element: Kind, length: u16) -> Trial {
    let declaration = Some(format!(".reg .v{length} .{} %vector;", element.name()));
    Trial { declaration, ..trial(Kind::VectorRegister, "%vector") }
}

fn of_scalar(atom: Usual) -> Vec<Trial> {
    let (kind, own) = (register(atom), text_of(Usual::Of(register(atom))));
    let ways = [
        trial(Kind::Special, "%tid.x"),
        trial(Kind::Special, "%clock64"),
        trial(Kind::Special, "%is_explicit_cluster"),
        trial(Kind::Not, "!%pred"),
        trial(Kind::Negated, format!("-{own}")),
        trial(Kind::Selected, format!("{own}.b0")),
        trial(Kind::Selected, format!("{own}.h0")),
        trial(Kind::Selected, format!("{own}.h10")),
        trial(Kind::Selected, format!("{own}.b3210")),
        trial(Kind::Several, vector_text(&own, 2)),
        trial(Kind::Braced, format!("{{{own}}}")),
    ];
    let own_value = if let Usual::Integer(value) = atom { Some(value) } else { None };
    let values = TELLING_VALUES.into_iter().chain(own_value).map(of_value);
    let vector = (kind != Kind::Pred).then(|| vector_register(kind, 2));
    plain().chain(ways).chain(values).chain(vector).collect()
}

fn of_vector(atom: Usual, length: u16) -> Vec<Trial> {
    let (kind, own) = (register(atom), text_of(Usual::Of(register(atom))));
    let elements = plain().chain([trial(Kind::Integer, "0"), trial(Kind::Integer, "1")]);
    let mut all: Vec<Trial> =
        elements.map(|one| Trial { text: vector_text(&one.text, length), ..one }).collect();
    all.push(trial(Kind::Bare, own.clone()));
    all.extend(matches!(length, 2 | 4).then(|| vector_register(kind, length)));
    let ending =
        |last: &str| format!("{{{}{last}}}", format!("{own},").repeat(usize::from(length) - 1));
    if length > 1 {
        all.extend(["0", "0f3f800000"].map(|constant| trial(Kind::Mixed, ending(constant))));
        all.push(trial(Kind::Sink, ending("_")));
    }
    let lengths = (1..=OperandRule::SHORT_LENGTHS)
        .chain([length / 2, length - 1, length + 1, length * 2])
        .filter(|&other| other != 0 && other != length);
    let other_length = |other| Trial {
        shows: Shows::Length(other),
        text: vector_text(&text_of(atom), other),
        declaration: None,
    };
    all.into_iter().chain(lengths.map(other_length)).collect()
}

fn names() -> impl Iterator<Item = Trial> {
    plain().filter(|one| !matches!(one.shows, Shows::Kind(Kind::Single | Kind::Double)))
}

/// For each of [`Arg::leaves`]. What would be a fault of syntax is left out, since ptxas stops there.
pub fn trials(arg: &Arg, is_first: bool) -> Vec<Vec<Trial>> {
    let sink = || is_first.then(|| trial(Kind::Sink, "_"));
    let nested = |arg: &Arg| match *arg {
        Arg::Vector(atom, length) => of_vector(atom, length),
        _ => names().collect(),
    };
    match *arg {
        Arg::Scalar(atom) => vec![of_scalar(atom).into_iter().chain(sink()).collect()],
        Arg::Vector(atom, length) => vec![of_vector(atom, length)],
        Arg::Address(atom, ref rest) if rest.is_empty() => {
            let more = [trial(Kind::Integer, "16"), trial(Kind::Offset, text_of(atom) + "+16")];
            let bracketed =
                names().chain(more).map(|one| Trial { text: format!("[{}]", one.text), ..one });
            vec![bracketed.chain([trial(Kind::Bare, text_of(atom))]).collect()]
        }
        Arg::Address(_, ref rest) => {
            [names().collect()].into_iter().chain(rest.iter().map(nested)).collect()
        }
        Arg::Pair(ref halves) => {
            let of_half = |half| {
                nested(half)
                    .into_iter()
                    .chain(sink().filter(|_| matches!(half, Arg::Scalar(_))))
                    .collect()
            };
            halves.iter().map(of_half).collect()
        }
    }
}
