//! What the judge is told of a name, and what it answers.

use ptx_explorer_measured::{Cells, grammar::Kind};
use ptx_explorer_ptx::{Element, ScalarType, TypeKind};

/// What a name in an instruction stands for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Binding {
    /// A register, a variable, a function or a label.
    Is(Kind),
    /// A register that is declared as a vector of this many.
    Vector(Kind, usize),
    /// Undeclared, or not known. It fits everywhere, unless it is a special register.
    Unknown,
}

impl Binding {
    /// A register that is declared with this type.
    pub fn register(ty: ScalarType, vector_length: Option<usize>) -> Self {
        let kind = match (ty.kind(), ty.element, ty.lanes, ty.bits()) {
            (TypeKind::Predicate | TypeKind::Bits, _, 1, bits) => Kind::of_width(bits),
            (TypeKind::Signed | TypeKind::Unsigned, _, 1, bits) => Kind::parse(&format!("u{bits}")),
            (_, Element::F16, 1, _) => Some(Kind::F16),
            (_, Element::F16, 2, _) => Some(Kind::F16x2),
            (_, Element::F32, 1, _) => Some(Kind::F32),
            (_, Element::F64, 1, _) => Some(Kind::F64),
            _ => None,
        };
        kind.map_or(Self::Unknown, |kind| {
            vector_length.map_or(Self::Is(kind), |length| Self::Vector(kind, length))
        })
    }
}

/// Every `&'a str` is a slice of the statement's text.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Judgement<'g, 'a> {
    /// What ptxas refuses on every target.
    pub fault: Option<Fault<'a>>,
    /// If there is no fault: the targets that have the form, and each special register in it.
    pub requires: Vec<Requirement<'g, 'a>>,
    /// A 32-bit register that holds a 64-bit address. Some targets refuse that, and the rest warn.
    pub narrow: Option<&'a str>,
    /// A modifier that the instruction has no place for, and that ptxas ignores.
    pub ignored: Option<&'a str>,
    /// One that it may heed there, so that nothing else was judged.
    pub untried: Option<&'a str>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Requirement<'g, 'a> {
    /// The instruction's name, or the special register.
    pub of: &'a str,
    pub on: &'g Cells,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Fault<'a> {
    pub kind: FaultKind,
    pub place: &'a str,
    pub message: String,
    /// What is allowed there.
    pub help: Option<String>,
    pub guess: Option<Guess<'a>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FaultKind {
    Syntax,
    Instruction,
    Modifier,
    /// The number of operands, or one that is no register.
    Operand,
    /// A register of the wrong type or width.
    Register,
    /// A register where a constant must stand.
    NotConstant,
}

/// An edit that makes the nearest valid form. It may not be what was meant.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Guess<'a> {
    pub title: String,
    pub replace: &'a str,
    pub with: String,
}

impl<'a> Fault<'a> {
    pub(super) fn new(kind: FaultKind, place: &'a str, message: String) -> Self {
        Self { kind, place, message, help: None, guess: None }
    }
}

impl<'a> Guess<'a> {
    pub(super) fn writing(replace: &'a str, with: String) -> Self {
        Self { title: format!("Write `{with}`"), replace, with }
    }
}
