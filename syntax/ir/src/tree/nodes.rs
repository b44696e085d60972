//! The nodes of the tree.

use crate::{Opcode, Type};
use std::{borrow::Cow, collections::HashMap};

/// What [`parse`](crate::parse) could read. It prints as IR without comments.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Module<'a> {
    /// The whole text.
    pub source: &'a str,
    /// `source_filename`, `triple`, `datalayout`, `asm`, `comdat` and `uselistorder` lines.
    pub properties: Vec<Attribute<'a>>,
    /// `%name = type …`
    pub types: Vec<TypeDefinition<'a>>,
    /// Variables, constants, aliases and ifuncs.
    pub globals: Vec<Global<'a>>,
    /// Declarations and definitions.
    pub functions: Vec<Function<'a>>,
    /// `attributes #0 = { … }`
    pub groups: Vec<Group<'a>>,
    /// Named and numbered nodes.
    pub metadata: Vec<MetadataDefinition<'a>>,
    /// What typed pointers point to, where that is more than a word.
    pub(crate) pointees: Vec<Spelt<'a>>,
    /// By sigil and key. `None` for one whose definition could not be read.
    pub(crate) index: HashMap<(u8, Cow<'a, str>), Option<Entity>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Entity {
    Type(usize),
    Global(usize),
    Function(usize),
    Group(usize),
    Metadata(usize),
}

/// A name as it is spelt, with its sigil and quotes, or a label with its colon.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Name<'a>(pub &'a str);

/// A type and its spelling. A typed pointer is the opaque pointer of its address space.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Spelt<'a> {
    /// What it means.
    pub ty: Type,
    /// How it is written.
    pub text: &'a str,
}

/// A word that qualifies something: an attribute, a flag, a linkage, an ordering.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attribute<'a> {
    /// `align`, `#0`, or `"target-cpu"` with its quotes.
    pub name: &'a str,
    /// What follows the name or stands in its parentheses. A string is without its quotes.
    pub argument: Option<&'a str>,
    /// All of it.
    pub text: &'a str,
}

/// `!dbg !7`
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Attachment<'a> {
    /// With its `!`.
    pub kind: &'a str,
    /// What is attached.
    pub value: Metadata<'a>,
    /// All of it.
    pub text: &'a str,
}

/// `%name = type { i32 }`
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct TypeDefinition<'a> {
    /// `%name`
    pub name: Name<'a>,
    /// `None` for `opaque`.
    pub body: Option<Spelt<'a>>,
}

/// `@name = internal addrspace(3) global i32 0, align 4`
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Global<'a> {
    /// `@name`
    pub name: Name<'a>,
    /// Linkage, address space and the like.
    pub prefix: Vec<Attribute<'a>>,
    /// `global`, `constant`, `alias` or `ifunc`.
    pub kind: &'a str,
    /// Of its value.
    pub ty: Spelt<'a>,
    /// The initializer, or what an alias stands for.
    pub value: Option<Operand<'a>>,
    /// What follows after commas, such as `align 4`.
    pub clauses: Vec<Attribute<'a>>,
    /// Its metadata.
    pub attachments: Vec<Attachment<'a>>,
    /// The attributes at its end.
    pub attributes: Vec<Attribute<'a>>,
    /// All of it.
    pub text: &'a str,
}

/// A declaration, or a definition with its blocks.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Function<'a> {
    /// `@name`
    pub name: Name<'a>,
    /// Linkage, calling convention and the result's attributes.
    pub prefix: Vec<Attribute<'a>>,
    /// What it returns.
    pub result: Spelt<'a>,
    /// Without `...`.
    pub parameters: Vec<Parameter<'a>>,
    /// Whether `...` follows them.
    pub variadic: bool,
    /// What follows the parameters.
    pub attributes: Vec<Attribute<'a>>,
    /// Its metadata.
    pub attachments: Vec<Attachment<'a>>,
    /// Empty for a declaration.
    pub blocks: Vec<Block<'a>>,
    /// From `define` or `declare` through the closing parenthesis.
    pub head: &'a str,
    /// All of it.
    pub text: &'a str,
}

/// `ptr noalias %p`
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Parameter<'a> {
    /// Its type.
    pub ty: Spelt<'a>,
    /// Its attributes.
    pub attributes: Vec<Attribute<'a>>,
    /// `None` where it takes the next number.
    pub name: Option<Name<'a>>,
    /// All of it.
    pub text: &'a str,
}

/// A basic block.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Block<'a> {
    /// `None` where it takes the next number.
    pub label: Option<Name<'a>>,
    /// Debug records too.
    pub instructions: Vec<Instruction<'a>>,
}

/// An instruction, a debug record or a constant expression: all have this one shape.
///
/// | opcode | `ty` | `operands` |
/// |---|---|---|
/// | `call`, `invoke`, `callbr` | the result, or the function's type | the arguments, then any labels |
/// | a cast, `load`, `va_arg`, `landingpad` | the result | as written |
/// | `alloca`, `getelementptr` | the element | as written |
/// | `phi` | the result | a value and a label for each edge |
/// | `switch` | | the value, the default, then a value and a label for each case |
/// | `#dbg_value` and its kin | | metadata |
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Instruction<'a> {
    /// `%name`
    pub result: Option<Name<'a>>,
    /// What it does.
    pub op: Opcode,
    /// The spelling of `op`, which gives its place. Empty for an instruction that could not be read.
    pub opcode: &'a str,
    /// The words before the operands: `tail`, `nsw`, a predicate, the operation of an `atomicrmw`,
    /// a calling convention, the attributes of a call's result.
    pub flags: Vec<Attribute<'a>>,
    /// See the table.
    pub ty: Option<Spelt<'a>>,
    /// What is called.
    pub callee: Option<Box<Operand<'a>>>,
    /// See the table.
    pub operands: Vec<Operand<'a>>,
    /// Those of `extractvalue` and `insertvalue`.
    pub indices: Vec<u32>,
    /// The words after the operands: `syncscope`, orderings, a call's attributes. Operand bundles
    /// are one attribute, named `[`.
    pub attributes: Vec<Attribute<'a>>,
    /// What follows after commas, such as `align 4`.
    pub clauses: Vec<Attribute<'a>>,
    /// Its metadata.
    pub attachments: Vec<Attachment<'a>>,
    /// Without the result's name and the attachments.
    pub core: &'a str,
    /// All of it.
    pub text: &'a str,
}

/// A value with its type.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Operand<'a> {
    /// Where operands share one type, as those of `add` do, each has it.
    pub ty: Spelt<'a>,
    /// Those of an argument.
    pub attributes: Vec<Attribute<'a>>,
    /// What it is.
    pub value: Term<'a>,
    /// Of the value alone.
    pub text: &'a str,
}

/// What an [`Operand`] is.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Term<'a> {
    /// A parameter, a result or a block.
    Local(Name<'a>),
    /// A function or a variable.
    Global(Name<'a>),
    /// See [`Operand::integer`].
    Integer,
    /// See [`Operand::float`].
    Float,
    /// `true`, `false`, `null`, `none`, `undef`, `poison` or `zeroinitializer`.
    Keyword,
    /// The contents of `c"…"`: see [`unescape`](crate::unescape).
    Bytes(&'a str),
    /// A vector, an array or a struct.
    Aggregate(Vec<Operand<'a>>),
    /// `splat (i32 1)`
    Splat(Box<Operand<'a>>),
    /// A constant expression.
    Expression(Box<Instruction<'a>>),
    /// Inline asm, as a callee.
    Asm(Box<InlineAsm<'a>>),
    /// An operand of type `metadata`.
    Metadata(Box<Metadata<'a>>),
    /// `blockaddress`, `dso_local_equivalent`, `no_cfi` or `ptrauth`.
    Other,
}

/// `asm sideeffect "…", "…"`
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct InlineAsm<'a> {
    /// `sideeffect` and its kin.
    pub flags: Vec<&'a str>,
    /// Without quotes, and with its escapes: see [`unescape`](crate::unescape).
    pub template: &'a str,
    /// Without quotes.
    pub constraints: &'a str,
}

/// `attributes #0 = { nounwind }`
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Group<'a> {
    /// `#0`
    pub name: Name<'a>,
    /// What it stands for.
    pub attributes: Vec<Attribute<'a>>,
    /// All of it.
    pub text: &'a str,
}

/// `!0 = !{…}` or `!name = !{…}`
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct MetadataDefinition<'a> {
    /// `!0`
    pub name: Name<'a>,
    /// What it stands for.
    pub node: Node<'a>,
    /// All of it.
    pub text: &'a str,
}

/// A tuple, or a node such as `!DILocation(line: 3)`.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Node<'a> {
    /// Whether it is `distinct`.
    pub distinct: bool,
    /// `!DILocation`; `None` for a tuple.
    pub kind: Option<&'a str>,
    /// In order.
    pub fields: Vec<Field<'a>>,
}

/// One item of a [`Node`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Field<'a> {
    /// Without its colon.
    pub name: Option<&'a str>,
    /// What it holds.
    pub value: Metadata<'a>,
    /// All of it.
    pub text: &'a str,
}

/// What stands wherever metadata may.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Metadata<'a> {
    /// `!7`
    Reference(Name<'a>),
    /// The contents of `!"…"`.
    String(&'a str),
    /// `i32 1`
    Value(Box<Operand<'a>>),
    /// A node written in place.
    Node(Box<Node<'a>>),
    /// `null`, a number, a string with its quotes, or words such as `DIFlagA | DIFlagB`.
    Literal(&'a str),
}
