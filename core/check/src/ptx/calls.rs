//! Holds a call against what its callee takes and gives.

use super::{
    cursor::quoted,
    functions::callable,
    names::resolve,
    reader::Reader,
    symbol::{Place, Signature, Symbol, Variable},
};
use crate::finding::Finding;
use ptx_explorer_ptx::{
    Element, Expression, Instruction, Operand, ScalarType, StateSpace, TypeKind,
};
use ptx_explorer_source::Code;
use std::rc::Rc;

/// What stands in a call's parentheses.
struct Lists<'i, 'a> {
    results: &'i [Operand<'a>],
    arguments: &'i [Operand<'a>],
}

fn is_compatible(given: ScalarType, formal: ScalarType) -> bool {
    let is_loose = |ty: ScalarType| ty.kind() == TypeKind::Bits || ty.lanes > 1;
    let is_alike = given == formal || given.is_integer() && formal.is_integer();
    given.bits() == formal.bits() && (is_alike || is_loose(given) || is_loose(formal))
}

/// To follow the variable's name.
fn variable_fault(given: &Variable<'_>, formal: &Variable<'_>) -> Option<String> {
    if !given.space.is_param() && given.space != StateSpace::Reg {
        return Some("is neither a register nor in `.param`".into());
    }
    if given.space.is_param() && given.place != Place::Body {
        return Some("is the caller's own parameter, which must be copied first".into());
    }
    let fits = match (given.length, formal.length) {
        _ if given.lanes.or(formal.lanes).is_some() => return None,
        (None, None) => is_compatible(given.ty.scalar()?, formal.ty.scalar()?),
        (Some(_), Some(length)) => length == 0 || given.bytes() == formal.bytes(),
        _ => false,
    };
    if !fits {
        return Some(format!(
            "is {}, and must be {}",
            given.type_in_words(),
            formal.type_in_words()
        ));
    }
    let (own, wanted) = (given.aligned_to(), formal.aligned_to());
    (own != wanted).then(|| format!("is aligned to {own}, and must be aligned to {wanted}"))
}

fn operand_fault(reader: &Reader<'_>, word: &str, formal: &Variable<'_>) -> Option<String> {
    let is_result = formal.place == Place::Result;
    if let Some(Expression::Constant(constant)) = Expression::parse(word) {
        let fits = match formal.ty.scalar()?.kind() {
            TypeKind::Float => constant.integer().is_none(),
            TypeKind::Signed | TypeKind::Unsigned => constant.integer().is_some(),
            _ => true,
        };
        let wanted = if is_result { "a variable".into() } else { formal.type_in_words() };
        return (is_result || !fits || formal.length.is_some())
            .then(|| format!("is a constant, and must be {wanted}"));
    }
    match reader.scopes.find(word) {
        Some(Symbol::Variable(given)) => variable_fault(given, formal),
        Some(Symbol::Unknown) => None,
        None if word == "_" && is_result => None,
        None if word != "_" && reader.grammar.special_register(word).is_none() => None,
        _ => Some("is neither a register nor in `.param`".into()),
    }
}

fn mismatch(
    reader: &Reader<'_>,
    place: &str,
    lists: &Lists<'_, '_>,
    callee: &Signature<'_>,
) -> Option<Finding> {
    let name = if callee.name == "_" { "the prototype".into() } else { quoted(callee.name) };
    let sides = [
        ("result", lists.results, &callee.results),
        ("argument", lists.arguments, &callee.parameters),
    ];
    let finding = sides.into_iter().find_map(|(noun, given, formal)| {
        let is_optional = formal.last().is_some_and(|last| last.length == Some(0));
        if given.len() != formal.len() && !(is_optional && given.len() + 1 == formal.len()) {
            let (wanted, plural) = (formal.len(), if formal.len() == 1 { "" } else { "s" });
            let message =
                format!("{name} has {wanted} {noun}{plural}, and this call has {}", given.len());
            return Some(reader.at.error(Code::Signature, place, message));
        }
        given.iter().zip(formal).zip(1..).find_map(|((given, formal), number)| {
            let word = given.word()?;
            let message = format!(
                "{noun} {number} of {name}, {}, {}",
                quoted(word),
                operand_fault(reader, word, formal)?
            );
            Some(reader.at.error(Code::Signature, word, message))
        })
    })?;
    Some(finding.help(format!("It is declared on line {}.", reader.line_of(callee.name))))
}

/// ptxas finds this only in code that it emits, which a kernel's own surely is.
fn against_convention(reader: &mut Reader<'_>, place: &str, callee: &Signature<'_>) {
    let is_narrow = |one: &&Variable<'_>| {
        let is_small =
            |ty: ScalarType| ty.element == Element::Pred || ty.is_integer() && ty.bits() < 32;
        one.length.is_none() && one.lanes.is_none() && one.ty.scalar().is_some_and(is_small)
    };
    let narrow = callee.results.iter().chain(&callee.parameters).find(is_narrow);
    if let Some(one) =
        narrow.filter(|_| reader.function.is_some_and(|at| reader.functions[at].is_kernel))
    {
        let message =
            format!("a call cannot pass {}, which is {}", quoted(one.name), one.type_in_words());
        let help = "Widen it to 32 bits.".to_owned();
        reader.against_convention.push(reader.at.error(Code::Signature, place, message).help(help));
    }
}

/// What a call through a register may reach. `targets` is its last operand.
fn indirect<'a>(
    reader: &mut Reader<'a>,
    callee: &'a str,
    targets: &'a str,
) -> Option<Rc<[Rc<Signature<'a>>]>> {
    let holds_address = |one: &Variable<'_>| {
        one.space == StateSpace::Reg
            && one.ty.scalar().is_some_and(|ty| ty.is_integer() || ty.kind() == TypeKind::Bits)
    };
    match resolve(reader, callee) {
        Some(Symbol::Variable(one)) if holds_address(&one) => {}
        None | Some(Symbol::Unknown) => {}
        Some(_) => {
            let message = format!(
                "a call with a prototype needs an address in a register, and {} is none",
                quoted(callee)
            );
            reader.error(Code::Type, callee, message);
        }
    }
    match resolve(reader, targets)? {
        Symbol::Callees(all) => return Some(all),
        Symbol::Variable(Variable { length: Some(_), .. }) | Symbol::Unknown => {}
        _ => {
            let message = format!(
                "{} is not a `.callprototype`, `.calltargets` or a table of functions",
                quoted(targets)
            );
            reader.error(Code::Type, targets, message);
        }
    }
    None
}

fn direct<'a>(reader: &mut Reader<'a>, callee: &'a str) -> Option<Rc<[Rc<Signature<'a>>]>> {
    if let Some(Symbol::Variable(Variable { space: StateSpace::Reg, .. })) =
        reader.scopes.find(callee)
    {
        let message =
            "a call through a register needs the label of a `.callprototype` as its last operand";
        reader.error(Code::Operand, callee, message);
        return None;
    }
    let at = callable(reader, callee)?;
    if let Some(caller) = reader.function {
        reader.functions[caller].callees.push(at);
    }
    let signature = reader.functions[at].signature.clone()?;
    against_convention(reader, callee, &signature);
    Some([signature].into())
}

/// Takes a pair of parentheses off the front, if there is one.
fn list<'i, 'a>(operands: &mut &'i [Operand<'a>]) -> &'i [Operand<'a>] {
    let [Operand::List(all), rest @ ..] = *operands else { return &[] };
    *operands = rest;
    all
}

pub fn check<'a>(reader: &mut Reader<'a>, call: &Instruction<'a>) {
    let mut rest = &call.operands[..];
    let results = list(&mut rest);
    let callee = rest.split_off_first().and_then(Operand::word);
    let lists = Lists { results, arguments: list(&mut rest) };
    let (callee, callees) = match (callee, rest) {
        (Some(callee), []) => (callee, direct(reader, callee)),
        (Some(callee), &[Operand::Symbol(last) | Operand::Register(last)]) => {
            (callee, indirect(reader, callee, last))
        }
        // Parentheses within the arguments.
        (Some(_), [Operand::Unknown(text), ..]) if text.starts_with('(') => return,
        _ => {
            let finding = reader.at.error(
                Code::Operand,
                call.name.text,
                "these are not the operands of a call",
            );
            return reader.report(
                finding.help(
                    "Write `call (result), function, (arguments);`. Either list may be left out."
                        .to_owned(),
                ),
            );
        }
    };
    let mut callees = callees.iter().flat_map(|all| all.iter());
    if let Some(finding) = callees.find_map(|one| mismatch(reader, callee, &lists, one)) {
        reader.report(finding);
    }
    for operand in lists.results.iter().chain(lists.arguments) {
        match operand {
            &(Operand::Register(word) | Operand::Symbol(word))
                if !matches!(word, "_" | "WARP_SZ") =>
            {
                resolve(reader, word.split('.').next().unwrap_or(word));
            }
            Operand::Address(_) | Operand::Vector(_) => {
                reader.error(Code::Operand, callee, "a call passes only names and constants");
            }
            _ => {}
        }
    }
}
