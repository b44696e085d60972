//! Questions about a tree: what a name stands for, and what type a result has.

use super::{
    Attribute, Entity, Field, Function, Global, InlineAsm, Instruction, Metadata, Module, Name,
    Node, Operand, Spelt, Term,
};
use crate::{IntPredicate, Opcode, Span, Type, literal};
use std::borrow::Cow;

impl<'a> Name<'a> {
    /// Without sigil, quotes and escapes: the same for every spelling of one name. Digits in quotes
    /// keep them, since `%"0"` is not `%0`.
    pub fn key(self) -> Cow<'a, str> {
        let bare = match self.0.strip_suffix(':') {
            Some(label) => label,
            None => self.0.get(1..).unwrap_or_default(),
        };
        match bare.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(contents) if !contents.bytes().all(|byte| byte.is_ascii_digit()) => {
                literal::unescaped_text(contents)
            }
            _ => bare.into(),
        }
    }

    /// For `%12`, `12:` or `!12`.
    pub fn number(self) -> Option<u32> {
        let digits = self.0.strip_suffix(':').or(self.0.get(1..))?;
        digits.starts_with(|c: char| c.is_ascii_digit()).then(|| digits.parse().ok())?
    }
}

impl<'a> Module<'a> {
    /// A number that no metadata node has, and none above it.
    pub fn next_node(&self) -> u64 {
        let last = self.metadata.iter().filter_map(|one| one.name.number()).max();
        last.map_or(0, |last| u64::from(last) + 1)
    }

    /// The offset at which a function's attributes start.
    pub fn attributes_start(&self, function: &Function<'_>) -> usize {
        let earlier = function
            .attributes
            .iter()
            .take_while(|one| one.name.ends_with("unnamed_addr") || one.name == "addrspace");
        self.span(earlier.last().map_or(function.head, |word| word.text)).end
    }

    fn entity(&self, sigil: u8, key: &str) -> Option<Entity> {
        // Seen with a shorter lifetime, the index can be searched for any string.
        let index: &std::collections::HashMap<(u8, Cow<'_, str>), _> = &self.index;
        *index.get(&(sigil, key.into()))?
    }

    /// Where a slice of this tree lies in the source.
    pub fn span(&self, part: &str) -> Span {
        Span::of(self.source, part)
    }

    /// The string of a property such as `triple`.
    pub fn property(&self, name: &str) -> Option<&'a str> {
        self.properties.iter().rfind(|property| property.name == name)?.argument
    }

    /// By its [key](Name::key).
    pub fn function(&self, key: &str) -> Option<&Function<'a>> {
        let Entity::Function(at) = self.entity(b'@', key)? else { return None };
        self.functions.get(at)
    }

    /// Those that have a body.
    pub fn defined_functions(&self) -> impl Iterator<Item = &Function<'a>> {
        self.functions.iter().filter(|function| !function.blocks.is_empty())
    }

    /// Every instruction of every function.
    pub fn instructions(&self) -> impl Iterator<Item = &Instruction<'a>> {
        self.functions.iter().flat_map(Function::instructions)
    }

    /// By its [key](Name::key).
    pub fn global(&self, key: &str) -> Option<&Global<'a>> {
        let Entity::Global(at) = self.entity(b'@', key)? else { return None };
        self.globals.get(at)
    }

    /// Named or numbered, by its [key](Name::key).
    pub fn node(&self, key: &str) -> Option<&Node<'a>> {
        let Entity::Metadata(at) = self.entity(b'!', key)? else { return None };
        Some(&self.metadata.get(at)?.node)
    }

    /// The entries of named metadata, which may be written in pieces, each with its node.
    pub fn listed(&self, name: &str) -> impl Iterator<Item = (&Field<'a>, &Node<'a>)> {
        let pieces = self.metadata.iter().filter(move |piece| piece.name.key() == name);
        let entries = pieces.flat_map(|piece| &piece.node.fields);
        entries.filter_map(|entry| Some((entry, self.follow(&entry.value)?)))
    }

    /// The name and the value of each well-formed entry of `!llvm.module.flags`.
    pub fn flags(&self) -> impl Iterator<Item = (Cow<'a, str>, &Metadata<'a>)> {
        let entries = self.node("llvm.module.flags").into_iter().flat_map(|list| &list.fields);
        entries.filter_map(|entry| match &self.follow(&entry.value)?.fields[..] {
            [_, name, value] => Some((name.value.string()?, &value.value)),
            _ => None,
        })
    }

    /// The node that `metadata` is or refers to.
    pub fn follow<'m>(&'m self, metadata: &'m Metadata<'a>) -> Option<&'m Node<'a>> {
        match metadata {
            Metadata::Reference(name) => self.node(&name.key()),
            Metadata::Node(node) => Some(node),
            _ => None,
        }
    }

    /// `attributes`, with the members of each group in place of its `#0`.
    pub fn expand<'m>(
        &'m self,
        attributes: &'m [Attribute<'a>],
    ) -> impl Iterator<Item = &'m Attribute<'a>> {
        attributes.iter().flat_map(|attribute| {
            match attribute.name.strip_prefix('#').and_then(|key| self.entity(b'#', key)) {
                Some(Entity::Group(at)) => self.groups.get(at).map_or(&[][..], |g| &g.attributes),
                _ => std::slice::from_ref(attribute),
            }
        })
    }

    /// A function's attributes, each of which overrides those of its name before it: LLVM's reader
    /// adds the groups last.
    pub fn by_precedence<'m>(
        &'m self,
        function: &'m Function<'a>,
    ) -> impl Iterator<Item = &'m Attribute<'a>> {
        let is_group = |one: &&Attribute<'_>| one.name.starts_with('#');
        let groups = function.attributes.iter().filter(is_group);
        let own = function.attributes.iter().filter(move |one| !is_group(one));
        own.chain(groups.flat_map(|group| self.expand(std::slice::from_ref(group))))
    }

    /// The body of a named type; any other type, or an opaque one, itself.
    pub fn resolve<'m>(&'m self, ty: &'m Type) -> &'m Type {
        let body = || {
            let Type::Named(key) = ty else { return None };
            let Entity::Type(at) = self.entity(b'%', key)? else { return None };
            Some(&self.types.get(at)?.body.as_ref()?.ty)
        };
        body().unwrap_or(ty)
    }

    /// The type of an aggregate's member.
    pub fn member<'m>(&'m self, ty: &'m Type, index: u64) -> Option<&'m Type> {
        match self.resolve(ty) {
            Type::Struct(fields) | Type::Packed(fields) => fields.get(usize::try_from(index).ok()?),
            Type::Array(length, element) => (index < *length).then_some(element),
            Type::Vector(lanes, element) => (index < u64::from(*lanes)).then_some(element),
            _ => None,
        }
    }

    /// `None` where the instruction is too malformed to tell.
    pub fn result_type(&self, instruction: &Instruction<'a>) -> Option<Type> {
        let Instruction { op, operands, indices, .. } = instruction;
        let operand = |at: usize| Some(&operands.get(at)?.ty.ty);
        let own = instruction.ty.as_ref().map(|spelt| &spelt.ty);
        let shaped = |like: &Type, element: Type| match like {
            Type::Vector(lanes, _) => Type::Vector(*lanes, Box::new(element)),
            _ => element,
        };
        use Opcode::*;
        Some(match op {
            Unreadable => return None,
            Call | Invoke | CallBr => match own? {
                Type::Function(result, ..) => (**result).clone(),
                result => result.clone(),
            },
            _ if op.is_binary() => operand(0)?.clone(),
            FNeg | Freeze | InsertElement | InsertValue => operand(0)?.clone(),
            _ if op.is_cast() => own?.clone(),
            Load | Phi | VaArg | LandingPad => own?.clone(),
            ICmp | FCmp => shaped(operand(0)?, Type::Int(1)),
            Select | AtomicRmw => operand(1)?.clone(),
            CmpXchg => Type::Struct(vec![operand(1)?.clone(), Type::Int(1)]),
            ExtractElement => operand(0)?.scalar().clone(),
            ShuffleVector => shaped(operand(2)?, operand(0)?.scalar().clone()),
            ExtractValue => {
                indices.iter().try_fold(operand(0)?, |ty, &at| self.member(ty, at.into()))?.clone()
            }
            Alloca => Type::Ptr(address_space(&instruction.clauses)),
            GetElementPtr => {
                let mut types = operands.iter().map(|operand| &operand.ty.ty);
                let widest = types.find(|ty| matches!(ty, Type::Vector(..))).or(operand(0))?;
                shaped(widest, operand(0)?.scalar().clone())
            }
            CatchSwitch | CatchPad | CleanupPad => Type::Other("token".into()),
            _ => Type::Void,
        })
    }
}

pub(crate) fn address_space(words: &[Attribute<'_>]) -> u32 {
    let space = words.iter().find(|word| word.name == "addrspace");
    space.and_then(|word| word.argument?.trim().parse().ok()).unwrap_or(0)
}

impl Global<'_> {
    /// Where it lives.
    pub fn address_space(&self) -> u32 {
        address_space(&self.prefix)
    }
}

impl<'a> Function<'a> {
    /// Every instruction of every block.
    pub fn instructions(&self) -> impl Iterator<Item = &Instruction<'a>> {
        self.blocks.iter().flat_map(|block| &block.instructions)
    }
}

impl<'a> Instruction<'a> {
    /// Whether it ends a block.
    pub fn is_terminator(&self) -> bool {
        self.op.is_terminator()
    }

    /// The flag, attribute or clause of this name, without looking into groups.
    pub fn word(&self, name: &str) -> Option<&Attribute<'a>> {
        let mut all = self.flags.iter().chain(&self.attributes).chain(&self.clauses);
        all.find(|word| word.name == name)
    }

    /// That of an `icmp`.
    pub fn int_predicate(&self) -> Option<IntPredicate> {
        IntPredicate::from_name(self.flags.last().filter(|_| self.op == Opcode::ICmp)?.name)
    }

    /// The pointer through which it [accesses](Opcode::is_access) memory.
    pub fn pointer(&self) -> Option<&Operand<'a>> {
        self.operands.get(usize::from(self.op == Opcode::Store)).filter(|_| self.op.is_access())
    }

    /// The address space of its [`pointer`](Self::pointer).
    pub fn pointer_space(&self) -> Option<u32> {
        if let Type::Ptr(space) = self.pointer()?.ty.ty { Some(space) } else { None }
    }

    /// The type of the value in memory that it [accesses](Opcode::is_access).
    pub fn accessed_type(&self) -> Option<&Spelt<'a>> {
        match self.op {
            Opcode::Load => self.ty.as_ref(),
            Opcode::Store => Some(&self.operands.first()?.ty),
            Opcode::CmpXchg | Opcode::AtomicRmw => Some(&self.operands.get(1)?.ty),
            _ => None,
        }
    }

    /// The bytes that its first `align` gives.
    pub fn alignment(&self) -> Option<u64> {
        self.word("align")?.argument?.parse().ok()
    }

    /// The function that it calls by name.
    pub fn called(&self) -> Option<Name<'a>> {
        self.callee.as_ref()?.global()
    }

    /// Whether it calls an `llvm.*` function.
    pub fn calls_intrinsic(&self) -> bool {
        self.called().is_some_and(|name| name.key().starts_with("llvm."))
    }

    /// The inline asm that it calls.
    pub fn asm(&self) -> Option<&InlineAsm<'a>> {
        if let Term::Asm(asm) = &self.callee.as_ref()?.value { Some(asm) } else { None }
    }

    /// Shows `visit` the callee and the operands, and all that they are made of.
    pub fn walk<'t>(&'t self, visit: &mut dyn FnMut(&'t Operand<'a>)) {
        self.callee.as_deref().into_iter().chain(&self.operands).for_each(|one| one.walk(visit));
    }
}

impl<'a> Operand<'a> {
    /// The function or the variable that it is.
    pub fn global(&self) -> Option<Name<'a>> {
        if let Term::Global(name) = self.value { Some(name) } else { None }
    }

    /// Every function and variable that is named in it.
    pub fn globals(&self) -> Vec<Name<'a>> {
        let mut all = Vec::new();
        self.walk(&mut |part| all.extend(part.global()));
        all
    }
    /// Shows `visit` this operand, and then all that it is made of.
    pub fn walk<'t>(&'t self, visit: &mut dyn FnMut(&'t Operand<'a>)) {
        visit(self);
        match &self.value {
            Term::Aggregate(members) => members.iter().for_each(|member| member.walk(visit)),
            Term::Splat(member) => member.walk(visit),
            Term::Expression(expression) => expression.walk(visit),
            Term::Metadata(metadata) => metadata.walk(visit),
            _ => {}
        }
    }
}

impl<'a> Metadata<'a> {
    /// Shows `visit` every value that is written in it, without following references.
    pub fn walk<'t>(&'t self, visit: &mut dyn FnMut(&'t Operand<'a>)) {
        match self {
            Self::Value(operand) => operand.walk(visit),
            Self::Node(node) => node.fields.iter().for_each(|field| field.value.walk(visit)),
            _ => {}
        }
    }

    /// What a string says, with or without its `!`.
    pub fn string(&self) -> Option<Cow<'a, str>> {
        Some(literal::unescaped_text(match self {
            Self::String(contents) => contents,
            Self::Literal(text) => text.strip_prefix('"')?.strip_suffix('"')?,
            _ => return None,
        }))
    }

    /// A number, with or without a type.
    pub fn integer(&self) -> Option<i128> {
        match self {
            Self::Value(operand) => operand.integer(),
            Self::Literal(text) => text.parse().ok(),
            _ => None,
        }
    }
}

impl<'a> Node<'a> {
    /// By its name, without the colon.
    pub fn field(&self, name: &str) -> Option<&Metadata<'a>> {
        Some(&self.fields.iter().find(|field| field.name == Some(name))?.value)
    }
}
