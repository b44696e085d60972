//! Builds one instruction.

use crate::{
    IntPredicate, Opcode, Type, Typed, Value,
    spelling::{Separated, spaced},
};
use std::fmt;

/// An instruction for [`Function::push`](crate::Function::push). It prints as its line.
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Statement {
    result: Option<Value>,
    op: Opcode,
    flags: Vec<String>,
    /// All that follows the flags.
    rest: String,
    is_void_call: bool,
}

impl Statement {
    fn new(op: Opcode, rest: String) -> Self {
        Self { result: None, op, flags: Vec::new(), rest, is_void_call: false }
    }

    /// A `call` of a function or of [inline asm](Value::Asm).
    pub fn call(result: &Type, callee: &Value, arguments: &[Typed]) -> Self {
        let rest = format!("{result} {callee}({})", Separated(arguments.iter()));
        Self { is_void_call: *result == Type::Void, ..Self::new(Opcode::Call, rest) }
    }

    /// One for which [`Opcode::is_binary`] holds.
    pub fn binary(op: Opcode, left: &Typed, right: &Value) -> Self {
        Self::new(op, format!("{left}, {right}"))
    }

    /// `icmp`
    pub fn compare(predicate: IntPredicate, left: &Typed, right: &Value) -> Self {
        Self::binary(Opcode::ICmp, left, right).flag(predicate.name())
    }

    /// One for which [`Opcode::is_cast`] holds.
    pub fn cast(op: Opcode, value: &Typed, to: &Type) -> Self {
        Self::new(op, format!("{value} to {to}"))
    }

    /// `load`
    pub fn load(ty: &Type, pointer: &Typed) -> Self {
        Self::new(Opcode::Load, format!("{ty}, {pointer}"))
    }

    /// `store`
    pub fn store(value: &Typed, pointer: &Typed) -> Self {
        Self::new(Opcode::Store, format!("{value}, {pointer}"))
    }

    /// `getelementptr` with one index.
    pub fn element_pointer(element: &Type, pointer: &Typed, index: &Typed) -> Self {
        Self::new(Opcode::GetElementPtr, format!("{element}, {pointer}, {index}"))
    }

    /// `extractelement`
    pub fn extract_element(vector: &Typed, lane: usize) -> Self {
        Self::new(Opcode::ExtractElement, format!("{vector}, i32 {lane}"))
    }

    /// `insertelement`
    pub fn insert_element(vector: &Typed, value: &Typed, lane: usize) -> Self {
        Self::new(Opcode::InsertElement, format!("{vector}, {value}, i32 {lane}"))
    }

    /// `extractvalue`
    pub fn extract_value(aggregate: &Typed, member: usize) -> Self {
        Self::new(Opcode::ExtractValue, format!("{aggregate}, {member}"))
    }

    /// `insertvalue`
    pub fn insert_value(aggregate: &Typed, value: &Typed, member: usize) -> Self {
        Self::new(Opcode::InsertValue, format!("{aggregate}, {value}, {member}"))
    }

    /// `ret`. A value of the type `void` is none.
    pub fn ret(value: Option<Typed>) -> Self {
        let value = value.filter(|value| value.ty != Type::Void);
        Self::new(Opcode::Ret, value.map_or("void".into(), |value| value.to_string()))
    }

    /// Calls its result `%name`. A call that gives `void` stays without a name.
    pub fn named(self, name: impl Into<String>) -> Self {
        self.defining(Value::Local(name.into()))
    }

    /// As [`named`](Self::named), with the value that is to stand for its result.
    pub fn defining(self, result: Value) -> Self {
        Self { result: (!self.is_void_call).then_some(result), ..self }
    }

    /// Adds a word such as `volatile` after the opcode, unless it is empty.
    pub fn flag(mut self, word: &str) -> Self {
        self.flags.extend((!word.is_empty()).then(|| word.into()));
        self
    }

    /// Adds the attributes of a call, spelt as in IR.
    pub fn attributes(mut self, attributes: &[impl AsRef<str>]) -> Self {
        self.rest += &spaced(attributes);
        self
    }

    /// Adds the alignment of an access.
    pub fn aligned(mut self, bytes: u64) -> Self {
        self.rest += &format!(", align {bytes}");
        self
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(result) = &self.result {
            write!(f, "{result} = ")?;
        }
        write!(f, "{}{} {}", self.op, spaced(&self.flags), self.rest)
    }
}
