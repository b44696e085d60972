//! Operands: names and constants, and reading a constant as a person types it.

use crate::{
    ErrorKind, Opcode, ParseError, Span, Type,
    limits::MAX_SPLAT_LANES,
    literal,
    spelling::{Name, Quoted, Separated},
};
use std::fmt;

/// An operand. It prints without its type.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// `%name`
    Local(String),
    /// `@name`
    Global(String),
    /// `true` or `false`
    Bool(bool),
    /// An integer.
    Int(i128),
    /// A number that its floating-point type holds exactly.
    Float(f64),
    /// `null`
    Null,
    /// A vector of elements of this type.
    Vector(Type, Vec<Value>),
    /// `c"…"`
    Bytes(Vec<u8>),
    /// A constant expression such as `inttoptr (i64 16 to ptr)`.
    Cast {
        /// The operation.
        opcode: &'static str,
        /// The type of `value`.
        from: Type,
        /// What is converted.
        value: Box<Value>,
        /// The type of the result.
        to: Type,
    },
    /// A constant of this type, as a `metadata` operand.
    Metadata(Type, Box<Value>),
    /// `undef`
    Undef,
    /// `poison`
    Poison,
    /// Inline asm, to be called.
    Asm {
        /// Its text, without IR's escapes.
        template: String,
        /// As in `=r,l`.
        constraints: String,
        /// Whether it is `sideeffect`.
        has_side_effects: bool,
    },
    /// One that is already spelt as IR.
    Spelt(String),
}

/// A value with its type. It prints as an operand.
#[derive(Debug, Clone, PartialEq)]
pub struct Typed {
    /// Its type.
    pub ty: Type,
    /// What it is.
    pub value: Value,
}

impl Typed {
    /// `value`, as a `ty`.
    pub fn new(ty: &Type, value: Value) -> Self {
        Self { ty: ty.clone(), value }
    }

    /// `%name`
    pub fn local(ty: &Type, name: impl Into<String>) -> Self {
        Self::new(ty, Value::Local(name.into()))
    }

    /// A value that is already spelt as IR.
    pub fn spelt(ty: &Type, text: impl Into<String>) -> Self {
        Self::new(ty, Value::Spelt(text.into()))
    }
}

impl fmt::Display for Typed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.ty, self.value)
    }
}

impl Value {
    /// Reads a constant of type `ty`.
    ///
    /// Integers are decimal or `0x` hexadecimal, signed or unsigned. Floating-point numbers are
    /// rounded to the type. A pointer is `null` or an address. A vector is a list with commas, or
    /// one number for every lane.
    pub fn constant(ty: &Type, text: &str) -> Result<Self, ParseError> {
        let text = text.trim();
        let refuse = |allowed: &str| {
            let message = format!("`{text}` does not fit {ty}: {allowed}");
            ParseError::new(ErrorKind::Type, Span::default(), message)
        };
        match ty {
            Type::Int(1) => match text {
                "true" | "1" | "-1" => Ok(Self::Bool(true)),
                "false" | "0" => Ok(Self::Bool(false)),
                _ => Err(refuse("write true or false")),
            },
            Type::Int(bits) => {
                let low = i128::MIN >> 128u32.saturating_sub(*bits);
                let high = i128::MAX >> 127u32.saturating_sub(*bits);
                let value = integer(text).filter(|value| (low..=high).contains(value));
                let allowed = || format!("write a whole number from {low} to {high}");
                value.map(Self::Int).ok_or_else(|| refuse(&allowed()))
            }
            Type::Half | Type::BFloat | Type::Float | Type::Double => {
                let exact: f64 = text.parse().map_err(|_| refuse("write a number, inf or nan"))?;
                let (_, rounded) = literal::round(exact, ty);
                if rounded.is_infinite() && exact.is_finite() {
                    return Err(refuse("it is too large; write inf for infinity"));
                }
                Ok(Self::Float(rounded))
            }
            Type::Ptr(_) => match (text, integer(text)) {
                ("null", _) | (_, Some(0)) => Ok(Self::Null),
                (_, Some(address)) if u64::try_from(address).is_ok() => Ok(Self::Cast {
                    opcode: Opcode::IntToPtr.name(),
                    from: Type::Int(64),
                    value: Box::new(Self::Int(address)),
                    to: ty.clone(),
                }),
                _ => Err(refuse("write null or an address")),
            },
            Type::Vector(lanes, element) if *lanes <= MAX_SPLAT_LANES => {
                let prefix = format!("{element} ");
                let items = text.trim_start_matches('<').trim_end_matches('>').split(',');
                let mut values = items
                    .map(|item| Self::constant(element, item.trim().trim_start_matches(&prefix)))
                    .collect::<Result<Vec<_>, _>>()?;
                if let [one] = &values[..] {
                    values = vec![one.clone(); *lanes as usize];
                }
                if values.len() != *lanes as usize {
                    return Err(refuse(&format!("write one number, or {lanes} with commas")));
                }
                Ok(Self::Vector((**element).clone(), values))
            }
            _ => Err(refuse("that type has no constants that can be typed in")),
        }
    }
}

fn integer(text: &str) -> Option<i128> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    match digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
        Some(hex) => Some(sign * i128::try_from(u128::from_str_radix(hex, 16).ok()?).ok()?),
        None => text.parse().ok(),
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Local(name) => write!(f, "%{}", Name(name)),
            Self::Global(name) => write!(f, "@{}", Name(name)),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Int(value) => write!(f, "{value}"),
            // LLVM takes a decimal only if it is exact, as small multiples of 1/256 are.
            Self::Float(value) if value.abs() < 1e6 && (value * 256.0).fract() == 0.0 => {
                write!(f, "{value:?}")
            }
            Self::Float(value) => write!(f, "0x{:016X}", value.to_bits()),
            Self::Null => f.write_str("null"),
            Self::Vector(element, values) => {
                let lanes = values.iter().map(|value| format!("{element} {value}"));
                write!(f, "<{}>", Separated(lanes))
            }
            Self::Bytes(bytes) => write!(f, "c{}", Quoted(bytes)),
            Self::Cast { opcode, from, value, to } => {
                write!(f, "{opcode} ({from} {value} to {to})")
            }
            Self::Metadata(ty, value) => write!(f, "{ty} {value}"),
            Self::Undef => f.write_str("undef"),
            Self::Poison => f.write_str("poison"),
            Self::Asm { template, constraints, has_side_effects } => {
                let flag = if *has_side_effects { "sideeffect " } else { "" };
                let [template, constraints] =
                    [template, constraints].map(|it| Quoted(it.as_bytes()));
                write!(f, "asm {flag}{template}, {constraints}")
            }
            Self::Spelt(text) => f.write_str(text),
        }
    }
}
