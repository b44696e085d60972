//! Types: reading, printing, and their spelling in the name of an overloaded intrinsic.

use crate::{
    ParseError,
    limits::{MAX_INTEGER_BITS, MAX_TYPE_NESTING},
    printer::Separated,
};
use std::{fmt, str::FromStr};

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
    Array(u32, Box<Type>),
    /// `{i32, i1}`
    Struct(Vec<Type>),
    /// `metadata`
    Metadata,
}

impl Type {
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
            Self::Struct(fields) => {
                format!("sl_{}s", fields.iter().map(Self::mangled).collect::<String>())
            }
            Self::Metadata => "Metadata".into(),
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

    /// A vector's element type; any other type itself.
    pub fn scalar(&self) -> &Self {
        match self {
            Self::Vector(_, element) => element,
            other => other,
        }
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
            Self::Metadata => f.write_str("metadata"),
        }
    }
}

fn number(text: &str) -> Option<u32> {
    text.bytes().all(|b| b.is_ascii_digit()).then(|| text.parse().ok())?
}

fn integer(word: &str) -> Option<Type> {
    number(word.strip_prefix('i')?).filter(|n| (1..=MAX_INTEGER_BITS).contains(n)).map(Type::Int)
}

impl FromStr for Type {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut reader = Reader { rest: text };
        let parsed = reader.any_type(0)?;
        match reader.rest.trim() {
            "" => Ok(parsed),
            _ => Err(reader.expected("the end of the type")),
        }
    }
}

struct Reader<'a> {
    rest: &'a str,
}

impl<'a> Reader<'a> {
    /// The next word or punctuation mark, and what follows it.
    fn peek(&self) -> (&'a str, &'a str) {
        let text = self.rest.trim_start();
        let word = text.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(text.len());
        text.split_at(if word > 0 { word } else { text.chars().next().map_or(0, char::len_utf8) })
    }

    fn expected(&self, what: &str) -> ParseError {
        ParseError(match self.peek().0 {
            "" => format!("expected {what}, but the text ends"),
            found => format!("expected {what}, found `{found}`"),
        })
    }

    fn take<T>(&mut self, what: &str, read: impl Fn(&str) -> Option<T>) -> Result<T, ParseError> {
        let (token, rest) = self.peek();
        let value = read(token).ok_or_else(|| self.expected(what))?;
        self.rest = rest;
        Ok(value)
    }

    fn eat(&mut self, wanted: &str) -> bool {
        let (token, rest) = self.peek();
        if token == wanted {
            self.rest = rest;
        }
        token == wanted
    }

    fn expect(&mut self, wanted: &str) -> Result<(), ParseError> {
        if self.eat(wanted) { Ok(()) } else { Err(self.expected(&format!("`{wanted}`"))) }
    }

    fn any_type(&mut self, depth: usize) -> Result<Type, ParseError> {
        if depth > MAX_TYPE_NESTING {
            return Err(ParseError(format!("types nest at most {MAX_TYPE_NESTING} deep")));
        }
        if self.eat("ptr") {
            self.pointer()
        } else if self.eat("<") {
            self.sequence(depth, ">").map(|(n, element)| Type::Vector(n, element))
        } else if self.eat("[") {
            self.sequence(depth, "]").map(|(n, element)| Type::Array(n, element))
        } else if self.eat("{") {
            self.fields(depth)
        } else {
            self.take("a type", |word| match word {
                "void" => Some(Type::Void),
                "half" => Some(Type::Half),
                "bfloat" => Some(Type::BFloat),
                "float" => Some(Type::Float),
                "double" => Some(Type::Double),
                "metadata" => Some(Type::Metadata),
                _ => integer(word),
            })
        }
    }

    fn pointer(&mut self) -> Result<Type, ParseError> {
        if !self.eat("addrspace") {
            return Ok(Type::Ptr(0));
        }
        self.expect("(")?;
        let space = self.take("an address space", number)?;
        self.expect(")")?;
        Ok(Type::Ptr(space))
    }

    fn sequence(&mut self, depth: usize, close: &str) -> Result<(u32, Box<Type>), ParseError> {
        let length = self.take("a number of elements", number)?;
        self.expect("x")?;
        let element = self.any_type(depth + 1)?;
        self.expect(close)?;
        Ok((length, Box::new(element)))
    }

    fn fields(&mut self, depth: usize) -> Result<Type, ParseError> {
        let mut fields = Vec::new();
        while !self.eat("}") {
            if !fields.is_empty() {
                self.expect(",")?;
            }
            fields.push(self.any_type(depth + 1)?);
        }
        Ok(Type::Struct(fields))
    }
}
