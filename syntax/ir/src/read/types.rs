//! Types, with typed pointers.

use super::{Reader, Result};
use crate::{
    ErrorKind, TokenKind, Type,
    limits::MAX_NESTING,
    tree::{Name, Spelt},
    types::integer,
};

fn simple(word: &str) -> Option<Type> {
    Some(match word {
        "ptr" => Type::Ptr(0),
        "void" => Type::Void,
        "float" => Type::Float,
        "double" => Type::Double,
        "half" => Type::Half,
        "bfloat" => Type::BFloat,
        "label" => Type::Label,
        "metadata" => Type::Metadata,
        "token" | "fp128" | "x86_fp80" | "ppc_fp128" | "x86_amx" | "x86_mmx" => {
            Type::Other(word.into())
        }
        _ if word.strip_prefix('b').is_some_and(|bits| bits.parse::<u32>().is_ok()) => {
            Type::Other(word.into())
        }
        _ => return integer(word),
    })
}

impl<'a> Reader<'a> {
    pub(super) fn starts_type(&self) -> bool {
        match self.token.kind {
            TokenKind::Word => {
                simple(self.token.text).is_some() || self.at("target") && self.peek().text == "("
            }
            TokenKind::Local => true,
            _ => matches!(self.token.text, "<" | "[" | "{"),
        }
    }

    pub(super) fn ty(&mut self) -> Result<Spelt<'a>> {
        let start = self.here();
        let mut is_opaque_pointer = self.at("ptr");
        let mut ty = self.base_type()?;
        // Each `(…)` wraps the type before it, so a run of them nests as brackets do.
        for _ in 0..MAX_NESTING {
            ty = match self.token.text {
                "*" if is_opaque_pointer => {
                    self.bump();
                    let message = "`ptr*` is not a type: a pointer to a pointer is `ptr` too";
                    self.report(*self.error(ErrorKind::Syntax, self.since(start), message.into()));
                    Type::Ptr(0)
                }
                "*" | "addrspace" => {
                    let text = self.since(start);
                    let space = self.address_space()?;
                    self.expect("*")?;
                    if matches!(ty, Type::Void | Type::Label | Type::Metadata) {
                        let message = format!("nothing can point to `{ty}`: write `ptr` or `i8*`");
                        self.report(*self.error(ErrorKind::Type, self.since(start), message));
                    } else if ty.bits().is_none() {
                        self.pointees.push(Spelt { ty, text });
                    }
                    Type::Ptr(space)
                }
                "(" => self.nested(|reader| reader.function_type(ty))?,
                _ => return Ok(Spelt { ty, text: self.since(start) }),
            };
            is_opaque_pointer = false;
        }
        Err(self.too_deep())
    }

    fn address_space(&mut self) -> Result<u32> {
        if !self.eat("addrspace") {
            return Ok(0);
        }
        self.expect("(")?;
        // "A", "G" and "P" name the data layout's spaces, which are 0 unless it says otherwise.
        let is_named = ["\"A\"", "\"G\"", "\"P\""].iter().any(|name| self.eat(name));
        let space = if is_named { 0 } else { self.number("an address space")? };
        self.expect(")")?;
        Ok(space)
    }

    fn base_type(&mut self) -> Result<Type> {
        let start = self.here();
        if let Some(ty) = simple(self.token.text) {
            self.bump();
            return Ok(if ty == Type::Ptr(0) { Type::Ptr(self.address_space()?) } else { ty });
        } else if let Some(name) = self.eat_kind(TokenKind::Local) {
            return Ok(Type::Named(Name(name).key().into_owned()));
        } else if !self.starts_type() {
            return Err(self.expected("a type"));
        }
        self.nested(|reader| match reader.bump() {
            "{" => reader.fields().map(Type::Struct),
            "[" => reader.sequence("]").map(|(length, element)| Type::Array(length, element)),
            "<" if reader.eat("{") => {
                let fields = reader.fields()?;
                reader.expect(">").map(|()| Type::Packed(fields))
            }
            "<" if reader.eat("vscale") => {
                reader.expect("x")?;
                let (lanes, element) = reader.sequence::<u32>(">")?;
                Ok(Type::Other(format!("<vscale x {lanes} x {element}>")))
            }
            "<" => match reader.sequence(">")? {
                (0, _) => {
                    let message = "a vector has at least one lane".into();
                    Err(reader.error(ErrorKind::Type, reader.since(start), message))
                }
                (lanes, element) => Ok(Type::Vector(lanes, element)),
            },
            _ => reader.bracketed().map(|inside| Type::Other(format!("target({inside})"))),
        })
    }

    fn sequence<N: std::str::FromStr>(&mut self, close: &str) -> Result<(N, Box<Type>)> {
        let length = self.number("a number of elements")?;
        self.expect("x")?;
        let element = self.ty()?.ty;
        self.expect(close)?;
        Ok((length, Box::new(element)))
    }

    fn fields(&mut self) -> Result<Vec<Type>> {
        let mut fields = Vec::new();
        self.list("}", |reader| reader.ty().map(|field| fields.push(field.ty)))?;
        Ok(fields)
    }

    fn function_type(&mut self, result: Type) -> Result<Type> {
        self.bump();
        let (mut parameters, mut variadic) = (Vec::new(), false);
        self.list(")", |reader| {
            variadic = reader.ellipsis()?;
            if variadic { Ok(()) } else { reader.ty().map(|one| parameters.push(one.ty)) }
        })?;
        Ok(Type::Function(Box::new(result), parameters, variadic))
    }
}
