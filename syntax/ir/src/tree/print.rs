//! Prints a tree from its parts. Types and words keep their spelling.

use super::{
    Attachment, Attribute, Function, Global, Instruction, Metadata, Module, Node, Operand, Term,
};
use crate::{Opcode, Type, keyword, spelling::Separated};
use std::fmt::{self, Display, Formatter, from_fn};

fn each<'w>(before: &'w str, words: &'w [Attribute<'_>]) -> impl Display {
    from_fn(move |f| words.iter().try_for_each(|word| write!(f, "{before}{}", word.text)))
}

fn attached<'w>(before: &'w str, all: &'w [Attachment<'_>]) -> impl Display {
    from_fn(move |f| all.iter().try_for_each(|one| write!(f, "{before}{} {}", one.kind, one.value)))
}

fn bare(operand: &Operand<'_>) -> impl Display {
    from_fn(move |f| match &operand.value {
        Term::Aggregate(members) => {
            let (open, close) = match operand.text.as_bytes() {
                [b'[', ..] => ("[", "]"),
                [b'{', ..] => ("{", "}"),
                _ if matches!(operand.ty.ty, Type::Vector(..)) => ("<", ">"),
                _ => ("<{", "}>"),
            };
            write!(f, "{open}{}{close}", Separated(members.iter()))
        }
        Term::Splat(member) => write!(f, "splat ({member})"),
        Term::Expression(expression) => {
            let Instruction { op, flags, operands, ty, .. } = &**expression;
            write!(f, "{op}{} (", each(" ", flags))?;
            let operands = Separated(operands.iter());
            match ty {
                Some(ty) if *op == Opcode::GetElementPtr => write!(f, "{}, {operands}", ty.text)?,
                Some(ty) => write!(f, "{operands} to {}", ty.text)?,
                None => operands.fmt(f)?,
            }
            f.write_str(")")
        }
        Term::Asm(asm) => {
            f.write_str("asm ")?;
            asm.flags.iter().try_for_each(|flag| write!(f, "{flag} "))?;
            write!(f, "\"{}\", \"{}\"", asm.template, asm.constraints)
        }
        Term::Metadata(metadata) => metadata.fmt(f),
        _ => f.write_str(operand.text),
    })
}

/// With its type and attributes.
impl Display for Operand<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        // `inrange` is the one word that stands before its operand's type.
        let (before, after) = self.attributes.split_at(
            self.attributes.first().filter(|word| word.name == "inrange").map_or(0, |_| 1),
        );
        before.iter().try_for_each(|word| write!(f, "{} ", word.text))?;
        write!(f, "{}{} {}", self.ty.text, each(" ", after), bare(self))
    }
}

impl Display for Metadata<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reference(name) => f.write_str(name.0),
            Self::String(contents) => write!(f, "!\"{contents}\""),
            Self::Value(operand) => operand.fmt(f),
            Self::Node(node) => node.fmt(f),
            Self::Literal(text) => f.write_str(text),
        }
    }
}

impl Display for Node<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let fields = Separated(self.fields.iter().map(|field| {
            from_fn(|f| match field.name {
                Some(name) => write!(f, "{name}: {}", field.value),
                None => field.value.fmt(f),
            })
        }));
        f.write_str(if self.distinct { "distinct " } else { "" })?;
        match self.kind {
            Some(kind) => write!(f, "{kind}({fields})"),
            None => write!(f, "!{{{fields}}}"),
        }
    }
}

impl Instruction<'_> {
    fn print_call(&self, f: &mut Formatter<'_>, callee: &Operand<'_>) -> fmt::Result {
        let labels = self.operands.iter().rev().take_while(|one| one.ty.ty == Type::Label).count();
        let (arguments, labels) = self.operands.split_at(self.operands.len() - labels);
        let ty = self.ty.as_ref().map_or("void", |ty| ty.text);
        write!(f, " {ty} {}({}", bare(callee), Separated(arguments.iter()))?;
        let is_variadic =
            matches!(&self.ty, Some(ty) if matches!(ty.ty, Type::Function(_, _, true)));
        if is_variadic && self.word("musttail").is_some() {
            f.write_str(if arguments.is_empty() { "..." } else { ", ..." })?;
        }
        write!(f, "){}", each(" ", &self.attributes))?;
        match (self.op, labels) {
            (Opcode::Invoke, [normal, unwind]) => write!(f, " to {normal} unwind {unwind}"),
            (_, [normal, others @ ..]) => write!(f, " to {normal} [{}]", Separated(others.iter())),
            _ => Ok(()),
        }
    }

    /// All that stands between the flags and the clauses.
    fn print_operands(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (ty, all) = (self.ty.as_ref().map_or("", |ty| ty.text), &self.operands[..]);
        match (self.op, all) {
            (op, [a, b]) if op.is_binary() || op.is_comparison() => {
                write!(f, " {a}, {}", bare(b))?;
            }
            (op, [value]) if op.is_cast() => write!(f, " {value} to {ty}")?,
            (Opcode::Ret, []) => f.write_str(" void")?,
            (Opcode::VaArg, [list]) => write!(f, " {list}, {ty}")?,
            (Opcode::Phi, ..) => {
                let edges = all
                    .chunks_exact(2)
                    .map(|edge| from_fn(|f| write!(f, "[ {}, {} ]", bare(&edge[0]), edge[1].text)));
                write!(f, " {ty} {}", Separated(edges))?;
            }
            (Opcode::Switch, [value, default, cases @ ..]) => {
                writeln!(f, " {value}, {default} [")?;
                cases
                    .chunks(2)
                    .try_for_each(|case| writeln!(f, "    {}", Separated(case.iter())))?;
                f.write_str("  ]")?;
            }
            (Opcode::IndirectBr, [address, labels @ ..]) => {
                write!(f, " {address}, [{}]", Separated(labels.iter()))?;
            }
            (op, _) if op.is_debug_record() => write!(f, "({})", Separated(all.iter().map(bare)))?,
            _ if self.ty.is_some() => {
                write!(f, " {ty}")?;
                all.iter().try_for_each(|operand| write!(f, ", {operand}"))?;
            }
            (_, []) => {}
            _ => write!(f, " {}", Separated(all.iter()))?,
        }
        self.indices.iter().try_for_each(|index| write!(f, ", {index}"))?;
        each(" ", &self.attributes).fmt(f)
    }
}

impl Display for Instruction<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.op == Opcode::Unreadable || self.op.is_funclet() {
            return f.write_str(self.text);
        }
        self.result.iter().try_for_each(|result| write!(f, "{} = ", result.0))?;
        let markers = self.flags.iter().take_while(|flag| keyword::is_tail_marker(flag.name));
        let (markers, flags) = self.flags.split_at(markers.count());
        markers.iter().try_for_each(|marker| write!(f, "{} ", marker.text))?;
        write!(f, "{}{}", self.opcode, each(" ", flags))?;
        match &self.callee {
            Some(callee) => self.print_call(f, callee)?,
            None => self.print_operands(f)?,
        }
        write!(f, "{}{}", each(", ", &self.clauses), attached(", ", &self.attachments))
    }
}

impl Display for Global<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} ={} {} {}", self.name.0, each(" ", &self.prefix), self.kind, self.ty.text)?;
        match (&self.value, self.kind) {
            (Some(value), "global" | "constant") => write!(f, " {}", bare(value))?,
            (Some(value), _) if value.ty.text.is_empty() => write!(f, ", {}", bare(value))?,
            (Some(value), _) => write!(f, ", {value}")?,
            (None, _) => {}
        }
        let (clauses, attachments) = (each(", ", &self.clauses), attached(", ", &self.attachments));
        write!(f, "{clauses}{attachments}{}", each(" ", &self.attributes))
    }
}

impl Display for Function<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let attachments = attached(" ", &self.attachments);
        match self.blocks.is_empty() {
            true => write!(f, "declare{attachments}")?,
            false => f.write_str("define")?,
        }
        let parameters = self.parameters.iter().map(|parameter| {
            let name = parameter.name.map(|name| format!(" {}", name.0)).unwrap_or_default();
            format!("{}{}{name}", parameter.ty.text, each(" ", &parameter.attributes))
        });
        let parameters = Separated(parameters.chain(self.variadic.then(|| "...".to_owned())));
        let (prefix, attributes) = (each(" ", &self.prefix), each(" ", &self.attributes));
        write!(f, "{prefix} {} {}({parameters}){attributes}", self.result.text, self.name.0)?;
        if self.blocks.is_empty() {
            return Ok(());
        }
        writeln!(f, "{attachments} {{")?;
        for block in &self.blocks {
            block.label.iter().try_for_each(|label| writeln!(f, "{}", label.0))?;
            block.instructions.iter().try_for_each(|one| writeln!(f, "  {one}"))?;
        }
        f.write_str("}")
    }
}

impl Display for Module<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        // The order of a use list means nothing once the text is laid out anew.
        let kept = self.properties.iter().filter(|one| !one.name.starts_with("uselistorder"));
        kept.into_iter().try_for_each(|property| writeln!(f, "{}", property.text))?;
        for definition in &self.types {
            let body = definition.body.as_ref().map_or("opaque", |body| body.text);
            writeln!(f, "{} = type {body}", definition.name.0)?;
        }
        // Unnamed variables and functions share one run of numbers, so they keep their order.
        let mut globals = self.globals.iter().peekable();
        for function in &self.functions {
            let is_before =
                |global: &&Global<'_>| self.span(global.text) < self.span(function.text);
            while let Some(global) = globals.next_if(is_before) {
                writeln!(f, "{global}")?;
            }
            writeln!(f, "\n{function}")?;
        }
        globals.try_for_each(|global| writeln!(f, "{global}"))?;
        for group in &self.groups {
            writeln!(f, "attributes {} = {{{} }}", group.name.0, each(" ", &group.attributes))?;
        }
        self.metadata.iter().try_for_each(|one| writeln!(f, "{} = {}", one.name.0, one.node))
    }
}
