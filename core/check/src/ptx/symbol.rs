//! What a name in a module stands for.

use ptx_explorer_grammar::{Binding, Kind};
use ptx_explorer_ptx::{Element, ScalarType, StateSpace};
use std::rc::Rc;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Linkage {
    Visible,
    Extern,
    Weak,
    Common,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Scalar(ScalarType),
    /// A texture, a surface or a sampler.
    Opaque(Kind),
}

/// Where a variable is declared.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Module,
    Body,
    KernelParameter,
    Parameter,
    Result,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Variable<'a> {
    pub name: &'a str,
    pub place: Place,
    pub linkage: Option<Linkage>,
    pub space: StateSpace,
    pub ty: Type,
    pub lanes: Option<usize>,
    /// The elements of an array, or 0 if that is left open.
    pub length: Option<u64>,
    pub alignment: Option<u64>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Signature<'a> {
    pub name: &'a str,
    pub results: Vec<Variable<'a>>,
    pub parameters: Vec<Variable<'a>>,
    pub never_returns: bool,
}

#[derive(Debug, Clone)]
pub enum Symbol<'a> {
    Variable(Variable<'a>),
    /// Its number among the module's functions.
    Function(usize),
    Label,
    BranchTargets,
    /// The label of a `.callprototype` or of `.calltargets`.
    Callees(Rc<[Rc<Signature<'a>>]>),
    /// Its declaration has a fault, so no use of it is judged.
    Unknown,
}

pub struct Function<'a> {
    pub name: &'a str,
    pub is_kernel: bool,
    pub linkage: Option<Linkage>,
    /// `None` if its heading has a fault.
    pub signature: Option<Rc<Signature<'a>>>,
    /// It has a body, or is an alias.
    pub is_defined: bool,
    pub first_use: Option<&'a str>,
    pub callees: Vec<usize>,
    /// The variables in `.shared` that it declares or names.
    pub shared: Vec<Variable<'a>>,
}

impl Linkage {
    pub fn parse(word: &str) -> Option<Self> {
        Some(match word {
            ".visible" => Self::Visible,
            ".extern" => Self::Extern,
            ".weak" => Self::Weak,
            ".common" => Self::Common,
            _ => return None,
        })
    }
}

impl Type {
    /// `word` is with its dot. It may be a type that only instructions have.
    pub fn parse(word: &str) -> Option<Self> {
        let word = word.strip_prefix('.')?;
        let opaque = [Kind::Texture, Kind::Surface, Kind::Sampler];
        let opaque = opaque.into_iter().find(|kind| kind.name() == word);
        opaque.map(Self::Opaque).or_else(|| ScalarType::parse(word).map(Self::Scalar))
    }

    pub fn scalar(self) -> Option<ScalarType> {
        if let Self::Scalar(ty) = self { Some(ty) } else { None }
    }

    pub fn is(self, element: Element, lanes: u32) -> bool {
        self == Self::Scalar(ScalarType { element, lanes })
    }
}

impl Variable<'_> {
    /// The bytes of one element, which may be a vector.
    pub fn stride(&self) -> u64 {
        let bits = self.ty.scalar().map_or(0, ScalarType::bits);
        u64::from(bits.div_ceil(8)) * self.lanes.unwrap_or(1) as u64
    }

    pub fn bytes(&self) -> u64 {
        self.stride().saturating_mul(self.length.unwrap_or(1))
    }

    pub fn aligned_to(&self) -> u64 {
        self.alignment.unwrap_or(self.stride())
    }

    /// Such as `.b8[16]`.
    pub fn type_in_words(&self) -> String {
        let ty = match self.ty {
            Type::Scalar(ty) => ty.to_string(),
            Type::Opaque(kind) => kind.name().into(),
        };
        let lanes = self.lanes.map(|lanes| format!(".v{lanes} ")).unwrap_or_default();
        match self.length {
            None => format!("`{lanes}.{ty}`"),
            Some(0) => format!("`{lanes}.{ty}[]`"),
            Some(length) => format!("`{lanes}.{ty}[{length}]`"),
        }
    }
}

impl Symbol<'_> {
    pub fn binding(&self) -> Binding {
        Binding::Is(match *self {
            Self::Variable(Variable { ty: Type::Opaque(kind), .. }) => kind,
            Self::Variable(Variable { ty: Type::Scalar(ty), space, lanes, place, .. }) => {
                match space {
                    StateSpace::Reg => return Binding::register(ty, lanes),
                    StateSpace::Global => Kind::Global,
                    StateSpace::Const => Kind::Const,
                    StateSpace::Local => Kind::Local,
                    StateSpace::Shared | StateSpace::ClusterShared => Kind::Shared,
                    _ if place == Place::KernelParameter => Kind::KernelParam,
                    StateSpace::Param | StateSpace::FunctionParam => Kind::Param,
                }
            }
            Self::Function(_) => Kind::Function,
            Self::Label => Kind::Label,
            Self::BranchTargets => Kind::Targets,
            Self::Callees(_) | Self::Unknown => return Binding::Unknown,
        })
    }
}
