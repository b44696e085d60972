//! Types: printing, and their spelling in the name of an overloaded intrinsic.

use crate::{
    limits::MAX_INTEGER_BITS,
    spelling::{Name, Separated},
};
use std::fmt;

/// An LLVM type.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Type {
    /// `void`
    Void,
    /// An integer of this many bits.
    Int(u32),
    /// `half`
    Half,
    /// `bfloat`
    BFloat,
    /// `float`
    Float,
    /// `double`
    Double,
    /// An opaque pointer into this address space.
    Ptr(u32),
    /// `<4 x float>`
    Vector(u32, Box<Type>),
    /// `[4 x i8]`
    Array(u64, Box<Type>),
    /// `{i32, i1}`
    Struct(Vec<Type>),
    /// `<{i8, i32}>`
    Packed(Vec<Type>),
    /// `%name`, by its [key](crate::tree::Name::key).
    Named(String),
    /// The result, the parameters, and whether `...` follows them.
    Function(Box<Type>, Vec<Type>, bool),
    /// `label`
    Label,
    /// `metadata`
    Metadata,
    /// Any other, by its spelling: `token`, `fp128`, `b8`, a scalable vector, a target's type.
    Other(String),
}

impl Type {
    /// One that prints as `text`, such as a typed pointer. Only `void` is known for what it is.
    pub fn spelt(text: &str) -> Self {
        if text == "void" { Self::Void } else { Self::Other(text.into()) }
    }

    /// How the type is spelt in the name of an overloaded intrinsic: `p3`, `v2f16`.
    pub fn mangled(&self) -> String {
        match self {
            Self::Void => "isVoid".into(),
            Self::Int(bits) => format!("i{bits}"),
            Self::Half => "f16".into(),
            Self::BFloat => "bf16".into(),
            Self::Float => "f32".into(),
            Self::Double => "f64".into(),
            Self::Ptr(space) => format!("p{space}"),
            Self::Vector(lanes, element) => format!("v{lanes}{}", element.mangled()),
            Self::Array(length, element) => format!("a{length}{}", element.mangled()),
            Self::Struct(fields) | Self::Packed(fields) => {
                format!("sl_{}s", fields.iter().map(Self::mangled).collect::<String>())
            }
            Self::Named(name) => format!("s_{name}s"),
            Self::Function(result, parameters, variadic) => {
                let parameters: String = parameters.iter().map(Self::mangled).collect();
                let more = if *variadic { "vararg" } else { "" };
                format!("f_{}{parameters}{more}f", result.mangled())
            }
            Self::Label => "label".into(),
            Self::Metadata => "Metadata".into(),
            Self::Other(spelling) => {
                spelling.replace("x86_fp", "f").replace("_fp", "f").replace("fp", "f")
            }
        }
    }

    /// The inverse of [`Type::mangled`], for scalars and vectors of them.
    pub fn from_mangled(text: &str) -> Option<Self> {
        let scalar = |text: &str| match text {
            "f16" => Some(Self::Half),
            "bf16" => Some(Self::BFloat),
            "f32" => Some(Self::Float),
            "f64" => Some(Self::Double),
            _ => integer(text).or_else(|| number(text.strip_prefix('p')?).map(Self::Ptr)),
        };
        let Some(rest) = text.strip_prefix('v') else { return scalar(text) };
        let (lanes, element) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        Some(Self::Vector(number(lanes).filter(|&n| n > 0)?, Box::new(scalar(element)?)))
    }

    /// Whether it is `half`, `bfloat`, `float` or `double`.
    pub fn is_float(&self) -> bool {
        matches!(self, Self::Half | Self::BFloat | Self::Float | Self::Double)
    }

    /// The widths of the exponent and of the fraction, for one of those four.
    pub fn float_widths(&self) -> Option<(u32, u32)> {
        match self {
            Self::Half => Some((5, 10)),
            Self::BFloat => Some((8, 7)),
            Self::Float => Some((8, 23)),
            Self::Double => Some((11, 52)),
            _ => None,
        }
    }

    /// One of those four, or `x86_fp80`, `fp128` or `ppc_fp128`.
    pub fn is_any_float(&self) -> bool {
        self.is_float()
            || matches!(self, Self::Other(name) if name == "x86_fp80" || name.ends_with("fp128"))
    }

    /// The width of an integer, of one of those four, or of a vector of them.
    pub fn bits(&self) -> Option<u64> {
        match self {
            Self::Int(bits) => Some((*bits).into()),
            Self::Half | Self::BFloat => Some(16),
            Self::Float => Some(32),
            Self::Double => Some(64),
            Self::Vector(lanes, element) => element.bits()?.checked_mul((*lanes).into()),
            _ => None,
        }
    }

    /// A vector's element type; any other type itself.
    pub fn scalar(&self) -> &Self {
        match self {
            Self::Vector(_, element) => element,
            other => other,
        }
    }

    /// How many lanes a vector has. `None` for any other type.
    pub fn lanes(&self) -> Option<u32> {
        if let Self::Vector(lanes, _) = self { Some(*lanes) } else { None }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Void => f.write_str("void"),
            Self::Int(bits) => write!(f, "i{bits}"),
            Self::Half => f.write_str("half"),
            Self::BFloat => f.write_str("bfloat"),
            Self::Float => f.write_str("float"),
            Self::Double => f.write_str("double"),
            Self::Ptr(0) => f.write_str("ptr"),
            Self::Ptr(space) => write!(f, "ptr addrspace({space})"),
            Self::Vector(lanes, element) => write!(f, "<{lanes} x {element}>"),
            Self::Array(length, element) => write!(f, "[{length} x {element}]"),
            Self::Struct(fields) if fields.is_empty() => f.write_str("{}"),
            Self::Struct(fields) => write!(f, "{{ {} }}", Separated(fields.iter())),
            Self::Packed(fields) => write!(f, "<{{ {} }}>", Separated(fields.iter())),
            Self::Named(key) if key.trim_matches('"').bytes().all(|b| b.is_ascii_digit()) => {
                write!(f, "%{key}")
            }
            Self::Named(name) => write!(f, "%{}", Name(name)),
            Self::Function(result, parameters, variadic) => {
                let all = parameters.iter().map(Self::to_string);
                write!(f, "{result} ({})", Separated(all.chain(variadic.then(|| "...".into()))))
            }
            Self::Label => f.write_str("label"),
            Self::Metadata => f.write_str("metadata"),
            Self::Other(spelling) => f.write_str(spelling),
        }
    }
}

fn number(text: &str) -> Option<u32> {
    text.bytes().all(|b| b.is_ascii_digit()).then(|| text.parse().ok())?
}

pub(crate) fn integer(word: &str) -> Option<Type> {
    number(word.strip_prefix('i')?).filter(|n| (1..=MAX_INTEGER_BITS).contains(n)).map(Type::Int)
}
