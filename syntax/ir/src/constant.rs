//! What a constant of the tree stands for, however it is spelt.

use crate::{
    Type, literal,
    tree::{Instruction, Name, Operand, Term},
    unescape,
};
use std::borrow::Cow;

/// See [`Operand::constant`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Constant<'t, 'a> {
    /// `undef` or `poison`
    Undefined,
    /// `null`, `none`, or the `zeroinitializer` of a type that is no integer.
    Zero,
    /// See [`Operand::integer`].
    Integer(i128),
    /// The bits of a `half`, `bfloat`, `float` or `double`.
    Float(u64),
    /// A literal of a wider floating-point type, which is not taken apart.
    WideFloat,
    /// The elements of an array of `i8`.
    Bytes(Cow<'a, [u8]>),
    /// Those of a vector, an array or a struct.
    Members(&'t [Operand<'a>]),
    /// Every lane of a vector.
    Splat(&'t Operand<'a>),
    /// That of a function or a variable.
    Address(Name<'a>),
    /// See [`Layout::fold`](crate::Layout::fold).
    Expression(&'t Instruction<'a>),
    /// One that the tree keeps as text, or a number that its type cannot have.
    Other,
}

impl<'a> Operand<'a> {
    /// `None` for a local name, inline asm and metadata.
    pub fn constant(&self) -> Option<Constant<'_, 'a>> {
        if let Some(value) = self.integer() {
            return Some(Constant::Integer(value));
        }
        Some(match &self.value {
            Term::Keyword if self.is_undefined() => Constant::Undefined,
            Term::Keyword => Constant::Zero,
            Term::Float => {
                self.float().map_or(Constant::WideFloat, |(bits, _)| Constant::Float(bits))
            }
            Term::Bytes(contents) => Constant::Bytes(unescape(contents)),
            Term::Aggregate(members) => Constant::Members(members),
            Term::Splat(lane) => Constant::Splat(lane),
            Term::Global(name) => Constant::Address(*name),
            Term::Expression(expression) => Constant::Expression(expression),
            Term::Integer | Term::Other => Constant::Other,
            Term::Local(_) | Term::Asm(_) | Term::Metadata(_) => return None,
        })
    }

    /// Whether it is `undef` or `poison`.
    pub fn is_undefined(&self) -> bool {
        matches!(self.text, "undef" | "poison")
    }

    /// Whether it is a constant that is written with no bit set.
    pub fn is_zero(&self) -> bool {
        match self.constant() {
            Some(Constant::Zero | Constant::Integer(0) | Constant::Float(0)) => true,
            Some(Constant::WideFloat) => match self.text.parse::<f64>() {
                Ok(decimal) => decimal.to_bits() == 0,
                Err(_) => self.text.bytes().skip("0xK".len()).all(|digit| digit == b'0'),
            },
            Some(Constant::Bytes(bytes)) => bytes.iter().all(|&byte| byte == 0),
            Some(Constant::Members(members)) => members.iter().all(Self::is_zero),
            Some(Constant::Splat(lane)) => lane.is_zero(),
            _ => false,
        }
    }

    /// A constant of an integer type, cut to its width and read as signed: `i8 255` is -1. `true`
    /// is 1.
    pub fn integer(&self) -> Option<i128> {
        match (&self.value, &self.ty.ty, self.text) {
            (Term::Integer, Type::Int(1), text) => literal::integer(text, 1).map(i128::abs),
            (Term::Integer, Type::Int(bits), text) => literal::integer(text, *bits),
            (Term::Keyword, Type::Int(_), "true") => Some(1),
            (Term::Keyword, Type::Int(_), "false" | "zeroinitializer") => Some(0),
            _ => None,
        }
    }

    /// The bits of a `half`, `bfloat`, `float` or `double` literal, and whether its type holds it
    /// without rounding.
    pub fn float(&self) -> Option<(u64, bool)> {
        (self.value == Term::Float).then(|| literal::float(self.text, &self.ty.ty))?
    }

    /// A [`float`](Self::float) in the spelling that every release reads, and whether that is
    /// sure to be the number that a release which reads this spelling makes of it.
    pub fn portable_float(&self) -> Option<(String, bool)> {
        let ((bits, is_exact), ty) = (self.float()?, &self.ty.ty);
        let certain = if is_exact { Some(bits) } else { literal::safely_rounded(self.text, ty) };
        Some((literal::portable(certain.unwrap_or(bits), ty), certain.is_some()))
    }
}
