//! What one operand that is no vector or address turns out to be.

use super::answer::Binding;
use crate::grammar::Grammar;
use ptx_explorer_measured::grammar::{Kind, SpecialRegister};
use ptx_explorer_ptx::{Constant, Expression, Operand};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Seen<'g> {
    /// A register, a name, a float or `_`.
    Plain(Kind),
    Integer(i64),
    /// A register or a name that is written in some way, such as [`Kind::Not`].
    Written {
        kind: Kind,
        way: Kind,
    },
    Vector(Kind, usize),
    Special(&'g SpecialRegister),
    Unknown,
}

#[derive(Clone, Copy)]
pub struct Names<'g, 'n> {
    pub grammar: &'g Grammar,
    pub binding: &'n dyn Fn(&str) -> Binding,
}

impl Seen<'_> {
    fn constant(constant: Constant) -> Self {
        match constant {
            Constant::Signed(value) => Self::Integer(value),
            Constant::Unsigned(value) => Self::Integer(value.cast_signed()),
            Constant::Single(_) => Self::Plain(Kind::Single),
            Constant::Double(_) => Self::Plain(Kind::Double),
        }
    }

    fn written(self, way: Kind) -> Self {
        match self {
            Self::Plain(kind) if kind.bits().is_some() || kind.is_name() => {
                Self::Written { kind, way }
            }
            Self::Integer(_) if way == Kind::Offset => Self::Plain(Kind::Integer),
            _ => Self::Unknown,
        }
    }

    pub fn kind(self) -> Option<Kind> {
        match self {
            Self::Plain(kind) | Self::Written { kind, .. } => Some(kind),
            Self::Integer(_) => Some(Kind::Integer),
            _ => None,
        }
    }

    /// Such as `a float constant`.
    pub fn in_words(self) -> String {
        let of_kind = |kind: Kind| match kind {
            Kind::Pred => "a predicate".into(),
            Kind::U8 | Kind::U16 | Kind::U32 | Kind::U64 => {
                format!("an integer register of {} bits", kind.bits().unwrap_or(0))
            }
            Kind::Single | Kind::Double => "a float constant".into(),
            Kind::Integer => "an integer constant".into(),
            Kind::Sink => "the sink".into(),
            Kind::KernelParam => "a kernel's parameter".into(),
            Kind::Function | Kind::Label => format!("a {}", kind.name()),
            Kind::Targets => "a list of branch targets".into(),
            _ if kind.bits().is_some() => format!("a `.{}` register", kind.name()),
            _ => format!("a `.{}` variable", kind.name()),
        };
        match self {
            Self::Plain(kind) => of_kind(kind),
            Self::Integer(value) => format!("the constant {value}"),
            Self::Written { kind, way: Kind::Selected } => format!("part of {}", of_kind(kind)),
            Self::Written { kind, way } => format!("{} with `{}`", of_kind(kind), way.name()),
            Self::Vector(kind, length) => format!("a `.v{length} .{}` register", kind.name()),
            Self::Special(register) => {
                match register.moves_to.registers().filter_map(Kind::bits).max() {
                    Some(bits @ 2..) => format!("a special register of {bits} bits"),
                    _ => "a special register".into(),
                }
            }
            Self::Unknown => "not in brackets".into(),
        }
    }
}

impl<'g> Names<'g, '_> {
    fn word(self, word: &str) -> Seen<'g> {
        if word == "_" {
            return Seen::Plain(Kind::Sink);
        }
        if let Some(constant) = Constant::parse(word) {
            return Seen::constant(constant);
        }
        let (whole, part) =
            word.split_once('.').map_or((word, None), |(whole, part)| (whole, Some(part)));
        match ((self.binding)(whole), part) {
            // A sampler can be declared only in another mode of texturing, so none was tried.
            (Binding::Is(Kind::Sampler), _) => Seen::Unknown,
            (Binding::Is(kind), None) | (Binding::Vector(kind, _), Some(_)) => Seen::Plain(kind),
            (Binding::Is(kind), Some(_)) => Seen::Plain(kind).written(Kind::Selected),
            (Binding::Vector(kind, length), None) => Seen::Vector(kind, length),
            (Binding::Unknown, _) => {
                self.grammar.special_register(word).map_or(Seen::Unknown, Seen::Special)
            }
        }
    }

    pub fn see(self, operand: &Operand<'_>) -> Seen<'g> {
        match *operand {
            Operand::Register(word) | Operand::Symbol(word) | Operand::Number(word) => {
                self.word(word)
            }
            Operand::List(ref inner) if inner.len() == 1 => self.see(&inner[0]),
            Operand::Not(word) => self.word(word).written(Kind::Not),
            Operand::Sum(word, _) => self.word(word).written(Kind::Offset),
            Operand::Unknown(text) => match (Expression::parse(text), text.strip_prefix('-')) {
                (Some(Expression::Constant(constant)), _) => Seen::constant(constant),
                (Some(Expression::Offset { name, .. }), _) => self.word(name).written(Kind::Offset),
                (Some(Expression::Element { array, .. }), _) => match self.word(array) {
                    Seen::Plain(kind) if kind.is_name() => Seen::Plain(kind),
                    _ => Seen::Unknown,
                },
                (_, Some(negated)) => self.word(negated.trim_start()).written(Kind::Negated),
                _ => Seen::Unknown,
            },
            _ => Seen::Unknown,
        }
    }
}
