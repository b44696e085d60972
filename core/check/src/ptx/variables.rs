//! The declarations of registers, variables and parameters.

use super::{
    cursor::{Read, quoted},
    facts::Fact,
    initial,
    names::declare,
    reader::Reader,
    scopes::{Declared, nearest},
    symbol::{Linkage, Place, Symbol, Type, Variable},
};
use crate::finding::{Finding, Repair};
use ptx_explorer_grammar::{Binding, Kind};
use ptx_explorer_ptx::{Element, StateSpace, TokenKind, TypeKind};
use ptx_explorer_source::Code;

pub const SPACES: [&str; 6] = [".reg", ".global", ".shared", ".const", ".local", ".param"];
const TYPES: [&str; 21] = [
    ".b32",
    ".b64",
    ".b16",
    ".b8",
    ".b128",
    ".u32",
    ".u64",
    ".u16",
    ".u8",
    ".s32",
    ".s64",
    ".s16",
    ".s8",
    ".f32",
    ".f64",
    ".f16",
    ".f16x2",
    ".pred",
    ".texref",
    ".surfref",
    ".samplerref",
];
const VECTOR_BYTES: u64 = 16;

pub fn starts_declaration(word: &str) -> bool {
    word == ".align" || SPACES.contains(&word)
}

/// That of the last `.align`, if any stand here.
fn alignment(reader: &mut Reader<'_>) -> Read<Option<u64>> {
    let mut last = None;
    while reader.at.eat(".align") {
        let bytes = reader.at.integer()?;
        last = Some(bytes).filter(|bytes| bytes.is_power_of_two());
        if last.is_none() {
            let message = format!("an alignment must be a power of two, and {bytes} is not");
            reader.error(Code::Directive, reader.at.last, message);
        }
    }
    Ok(last)
}

/// What follows `.attribute`. Gives the word `.managed`, if it is there.
pub fn attributes<'a>(reader: &mut Reader<'a>) -> Read<Option<&'a str>> {
    reader.at.expect("(")?;
    let all = reader.at.list(|at| {
        if !at.eat(".unified") {
            return at
                .take_if(".managed")
                .map(Some)
                .ok_or_else(|| at.expected("`.managed` or `.unified`"));
        }
        at.expect("(")?;
        at.list(|at| at.integer())?;
        at.expect(")").map(|_| None)
    })?;
    reader.at.expect(")")?;
    Ok(all.into_iter().flatten().next())
}

/// For a word that is none of `known`.
fn unexpected(reader: &Reader<'_>, what: &str, known: &[&str]) -> Box<Finding> {
    let word = reader.at.peek();
    let near = nearest(word, known.iter().copied()).filter(|_| word.starts_with('.'));
    reader
        .at
        .expected(what)
        .repair(near.map(|near| Repair::writing(None, reader.at.span(word), near)))
        .into()
}

fn declared_type(reader: &mut Reader<'_>) -> Read<Type> {
    let word = reader.at.peek();
    match Type::parse(word) {
        None => Err(unexpected(reader, "a type", &TYPES)),
        Some(Type::Scalar(ty)) if Binding::register(ty, None) == Binding::Unknown => {
            let message = format!("only an instruction can have the type `{word}`");
            let bits = format!(".b{}", ty.bits().max(8));
            let guess = Repair::writing(None, reader.at.span(word), &bits);
            Err(reader.at.error(Code::Type, word, message).repair(guess).into())
        }
        Some(ty) => {
            if ty.is(Element::B128, 1) {
                reader.require(Fact::Wide, word);
            } else if ty.is(Element::F16, 2) {
                reader.require(Fact::PackedHalves, word);
            }
            reader.at.take();
            Ok(ty)
        }
    }
}

/// All that stands before the name, which is left empty.
fn qualifiers<'a>(
    reader: &mut Reader<'a>,
    place: Place,
    linkage: Option<Linkage>,
) -> Read<Variable<'a>> {
    let mut aligned = alignment(reader)?;
    let word = Some(reader.at.peek()).filter(|word| SPACES.contains(word));
    let space = word.and_then(|word| StateSpace::parse(&word[1..]));
    let space = space.ok_or_else(|| unexpected(reader, "a state space", &SPACES))?;
    reader.at.take();
    aligned = alignment(reader)?.or(aligned);
    while reader.at.eat(".attribute") {
        match attributes(reader)? {
            Some(word) if space == StateSpace::Global => reader.require(Fact::Managed, word),
            Some(word) => {
                reader.error(Code::Directive, word, "only a `.global` variable can be `.managed`")
            }
            None => {}
        }
        aligned = alignment(reader)?.or(aligned);
    }
    let lanes = [(".v2", 2), (".v4", 4)].into_iter().find(|(word, _)| reader.at.eat(word));
    let (lanes, ty) = (lanes.map(|one| one.1), declared_type(reader)?);
    Ok(Variable { name: "", place, linkage, space, ty, lanes, length: None, alignment: aligned })
}

/// The elements in all its dimensions. Only the first may be left open, which counts as 0.
fn length(reader: &mut Reader<'_>, dimensions: usize) -> Read<Option<u64>> {
    let mut elements = None::<u64>;
    for _ in 0..dimensions {
        if !reader.at.eat("[") {
            break;
        }
        let is_open = elements.is_none() && reader.at.peek() == "]";
        let own = if is_open { 0 } else { reader.at.integer()? };
        if own == 0 && elements.is_some() {
            reader.error(
                Code::Type,
                reader.at.last,
                "only the first length of an array can be left open",
            );
        }
        reader.at.expect("]")?;
        elements = Some(elements.unwrap_or(1).saturating_mul(own));
    }
    Ok(elements)
}

/// What follows the variable's name in the message.
fn fault(reader: &Reader<'_>, variable: &Variable<'_>) -> Option<&'static str> {
    let Variable { place, linkage, space, ty, lanes, length, .. } = *variable;
    let is_predicate = ty.scalar().is_some_and(|ty| ty.kind() == TypeKind::Predicate);
    let (is_opaque, is_register) = (ty.scalar().is_none(), space == StateSpace::Reg);
    let is_parameter = !matches!(place, Place::Module | Place::Body);
    Some(match place {
        Place::KernelParameter if !space.is_param() => {
            "is a kernel's parameter, so it must be in `.param`"
        }
        _ if is_parameter && !space.is_param() && !is_register => {
            "is a parameter, so it must be in `.param` or `.reg`"
        }
        Place::Module if space.is_param() => "is in `.param`, which only a function has",
        Place::Module if is_opaque && space != StateSpace::Global => {
            "has an opaque type, so it must be in `.global`"
        }
        Place::Body if is_opaque => "has an opaque type, so it cannot be declared in a function",
        _ if ty == Type::Opaque(Kind::Sampler) && !reader.has_samplers => {
            "is a sampler, which needs `texmode_independent` in `.target`"
        }
        _ if is_predicate && (!is_register || lanes.is_some()) => {
            "is a predicate, which must be a register and no vector"
        }
        _ if is_register && length.is_some() => "is a register, which cannot be an array",
        _ if variable.stride() > VECTOR_BYTES => "is a vector of more than 128 bits",
        _ if space.is_param()
            && length.is_none()
            && (lanes.is_some() || ty.is(Element::F16, 2)) =>
        {
            "is in `.param`, which holds no vector or packed type"
        }
        _ if linkage == Some(Linkage::Common) && space != StateSpace::Global => {
            "is `.common`, so it must be in `.global`"
        }
        _ if length == Some(0) && place != Place::Parameter && linkage != Some(Linkage::Extern) => {
            "needs a length"
        }
        _ => return None,
    })
}

fn check(reader: &mut Reader<'_>, variable: &Variable<'_>) {
    if let Some(fault) = fault(reader, variable) {
        return reader.error(
            Code::Directive,
            variable.name,
            format!("{} {fault}", quoted(variable.name)),
        );
    }
    let fact = match (variable.place, variable.space, variable.linkage) {
        (Place::Module, StateSpace::Reg, _) => Fact::ModuleRegister,
        (Place::Module, StateSpace::Local, _) => Fact::ModuleLocal,
        (Place::Parameter, ..) if variable.length == Some(0) => Fact::OpenArray,
        (.., Some(Linkage::Weak)) => Fact::WeakVariable,
        (.., Some(Linkage::Common)) => Fact::Common,
        _ => return,
    };
    reader.require(fact, variable.name);
}

/// One of a function or of a `.callprototype`, where it may be named `_`.
pub fn parameter<'a>(
    reader: &mut Reader<'a>,
    place: Place,
    is_prototype: bool,
) -> Read<Variable<'a>> {
    let qualified = qualifiers(reader, place, None)?;
    if let Some(word) = reader.at.take_if(".ptr") {
        if place != Place::KernelParameter {
            reader.error(Code::Directive, word, "only a kernel's parameter can have `.ptr`");
        }
        if [".global", ".shared", ".const", ".local"].contains(&reader.at.peek()) {
            reader.at.take();
        }
    }
    alignment(reader)?;
    let name = if is_prototype && reader.at.peek() == "_" {
        reader.at.take()
    } else {
        reader.at.name()?
    };
    let variable = Variable { name, length: length(reader, 1)?, ..qualified };
    check(reader, &variable);
    Ok(variable)
}

/// What follows the name in `%r<4>`.
pub fn count<'a>(reader: &mut Reader<'a>) -> Read<Option<(u64, &'a str)>> {
    if !reader.at.eat("<") {
        return Ok(None);
    }
    let count = (reader.at.integer()?, reader.at.last);
    if u32::try_from(count.0).is_err() {
        reader.error(Code::OutOfRange, count.1, "a count must fit into 32 bits");
    }
    reader.at.expect(">").map(|_| Some(count))
}

/// A whole statement, after its linkage.
pub fn declaration(reader: &mut Reader<'_>, linkage: Option<Linkage>) -> Read<()> {
    let place = if reader.scopes.depth() == 0 { Place::Module } else { Place::Body };
    let first = reader.at.peek();
    let qualified = qualifiers(reader, place, linkage)?;
    let (mut variables, mut counts) = (Vec::new(), Vec::new());
    loop {
        let (name, count) = (reader.at.name()?, count(reader)?);
        let length = if count.is_none() { length(reader, usize::MAX)? } else { None };
        let is_initialised = count.is_none() && reader.at.eat("=");
        if is_initialised {
            initial::skip(reader)?;
        }
        variables.push((Variable { name, length, ..qualified }, is_initialised));
        counts.push(count);
        if !reader.at.eat(",") {
            break;
        }
        if reader.at.is_at(TokenKind::Directive) {
            return Err(reader.at.expected("a name"));
        }
    }
    let text = reader.at.since(first);
    reader.semicolon()?;
    if variables.iter().any(|one| one.1) {
        initial::check(reader, text, &mut variables);
    }
    for ((variable, is_initialised), count) in variables.into_iter().zip(counts) {
        // An initialiser with a fault of its own has given no length.
        let length = variable.length.map(|length| length.max(is_initialised.into()));
        check(reader, &Variable { length, ..variable });
        match (variable.space, reader.function) {
            (StateSpace::Const, _) if linkage != Some(Linkage::Extern) => {
                reader.constants.push(variable)
            }
            (StateSpace::Shared, Some(user)) => reader.functions[user].shared.push(variable),
            _ => {}
        }
        declare(
            reader,
            Declared { name: variable.name, count, symbol: Symbol::Variable(variable) },
        );
    }
    Ok(())
}
