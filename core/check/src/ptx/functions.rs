//! The headings of functions, held against their earlier declarations, and aliases.

use super::{
    cursor::{Read, quoted},
    facts::Fact,
    names::{declare, resolve},
    reader::Reader,
    scopes::Declared,
    symbol::{Function, Linkage, Place, Signature, Symbol, Variable},
    tuning,
    variables::{attributes, parameter},
};
use crate::{finding::Finding, symbols::PROVIDED};
use ptx_explorer_catalog::names::demangled;
use ptx_explorer_ptx::StateSpace;
use ptx_explorer_source::Code;
use std::rc::Rc;

/// None, if no parenthesis stands here.
fn parameters<'a>(
    reader: &mut Reader<'a>,
    place: Place,
    is_prototype: bool,
) -> Read<Vec<Variable<'a>>> {
    let mut all = Vec::new();
    if !reader.at.eat("(") || reader.at.eat(")") {
        return Ok(all);
    }
    loop {
        all.push(parameter(reader, place, is_prototype)?);
        if reader.at.eat(")") {
            return Ok(all);
        }
        reader.at.take_if(",").ok_or_else(|| reader.at.expected("`,` or `)`"))?;
    }
}

/// What follows `.entry`, `.func` or `.callprototype`.
pub fn signature<'a>(reader: &mut Reader<'a>, keyword: &str) -> Read<Signature<'a>> {
    let (is_kernel, is_prototype) = (keyword == ".entry", keyword == ".callprototype");
    if keyword == ".func" && reader.at.eat(".attribute") {
        attributes(reader)?;
    }
    if is_kernel && reader.at.peek() == "(" {
        return Err(reader
            .at
            .error(
                Code::KernelUse,
                reader.at.peek(),
                "a kernel needs a name here, and has no result",
            )
            .into());
    }
    let results = parameters(reader, Place::Result, is_prototype)?;
    let name = if is_prototype { reader.at.expect("_")? } else { reader.at.name()? };
    let place = if is_kernel { Place::KernelParameter } else { Place::Parameter };
    let parameters = parameters(reader, place, is_prototype)?;
    if let Some(open) =
        parameters.iter().rev().skip(1).find(|one| one.length == Some(0) && !is_kernel)
    {
        reader.error(
            Code::Directive,
            open.name,
            "only the last parameter can leave its length open",
        );
    }
    if let Some(one) = results.iter().find(|one| results.len() > 1 && one.space != StateSpace::Reg)
    {
        reader.error(
            Code::Directive,
            one.name,
            "a function can have several results only in `.reg`",
        );
    }
    let mut signature = Signature { name, results, parameters, never_returns: false };
    tuning::directives(reader, is_kernel, &mut signature)?;
    Ok(signature)
}

/// How `new` differs from `old`, to follow "it".
fn difference(old: &Signature<'_>, new: &Signature<'_>) -> Option<String> {
    let lists =
        [("result", &old.results, &new.results), ("parameter", &old.parameters, &new.parameters)];
    lists.into_iter().find_map(|(noun, old, new)| {
        if old.len() != new.len() {
            return Some(format!(
                "has another number of {noun}s: {}, not {}",
                new.len(),
                old.len()
            ));
        }
        old.iter().zip(new).find_map(|(old, new)| {
            let (before, now) = (old.type_in_words(), new.type_in_words());
            let fault = match () {
                () if before != now => format!("as {now}, not {before}"),
                () if old.space != new.space => "in another state space".into(),
                () if old.aligned_to() != new.aligned_to() => {
                    format!("aligned to {}, not {}", new.aligned_to(), old.aligned_to())
                }
                () => return None,
            };
            Some(format!("has {} {fault}", quoted(new.name)))
        })
    })
}

/// What is wrong with declaring a function again, to follow "it".
fn disagreement(old: &Function<'_>, new: &Function<'_>) -> Option<String> {
    let inherits = new.linkage.is_none() && old.linkage != Some(Linkage::Extern);
    let (before, now) = old.signature.as_ref().zip(new.signature.as_ref())?;
    Some(match () {
        () if old.is_kernel != new.is_kernel => "is a kernel only once".into(),
        () if old.linkage != new.linkage && !inherits => "has another linkage".into(),
        () if before.never_returns != now.never_returns => "is `.noreturn` only once".into(),
        () => difference(before, now)?,
    })
}

/// Gives its number.
fn register<'a>(reader: &mut Reader<'a>, new: Function<'a>) -> usize {
    let (name, at) = (new.name, reader.functions.len());
    let Some(&Symbol::Function(earlier)) = reader.scopes.find(name) else {
        reader.functions.push(new);
        declare(reader, Declared { name, count: None, symbol: Symbol::Function(at) });
        return at;
    };
    let old = &reader.functions[earlier];
    let fault = match old.is_defined {
        true => Some(("defined", "cannot be declared again".into())),
        false => disagreement(old, &new).map(|fault| ("declared", fault)),
    };
    if let Some((verb, fault)) = fault {
        let message =
            format!("{} is {verb} on line {}, and {fault}", quoted(name), reader.line_of(old.name));
        reader.error(Code::Redefined, name, message);
    }
    let old = &mut reader.functions[earlier];
    if new.is_defined {
        (old.name, old.signature, old.is_defined) = (name, new.signature, true);
    }
    earlier
}

/// Goes on after a fault in a heading, up to its `{` or `;`. Gives the function's name, and the others.
fn skip_heading<'a>(reader: &mut Reader<'a>) -> (&'a str, Vec<&'a str>) {
    let (mut own, mut others, mut depth) = (None, Vec::new(), 0usize);
    while !matches!(reader.at.peek(), "" | "{" | ";" | ".entry" | ".func") {
        let is_name = reader.at.is_at_name();
        match reader.at.take() {
            "(" => depth += 1,
            ")" => depth = depth.saturating_sub(1),
            name if is_name && depth == 0 && own.is_none() => own = Some(name),
            name if is_name => others.push(name),
            _ => {}
        }
    }
    (own.unwrap_or(&reader.at.last[..0]), others)
}

/// Whether a body follows, though its `{` may be missing.
fn has_body(reader: &mut Reader<'_>, is_sound: bool) -> bool {
    let next = reader.at.peek();
    // The `;` of a declaration may be left out.
    let is_outer = [
        ".entry", ".func", ".visible", ".extern", ".weak", ".common", ".global", ".const",
        ".shared", ".file", ".section", ".alias", ".pragma", ".align",
    ];
    if next == ";" && reader.at.peek_second() == "{" && reader.scopes.depth() == 0 {
        let finding =
            reader.at.error(Code::Syntax, next, "no `;` may stand before a function's body");
        reader.report(finding.repair(reader.at.removal(next)));
        reader.at.take();
    } else if reader.at.eat(";")
        || reader.scopes.depth() > 0
        || next.is_empty()
        || is_outer.contains(&next)
    {
        return false;
    } else if next != "{" && is_sound {
        reader.report(*reader.at.expected("`{`"));
        // What stands before a `{` is one fault. Statements without it are the body.
        let start = reader.at;
        skip_heading(reader);
        if reader.at.peek() != "{" {
            reader.at = start;
        }
    }
    true
}

/// From `.entry` or `.func` through the `{` that opens its scope, or the `;` of a declaration.
pub fn heading(reader: &mut Reader<'_>, linkage: Option<Linkage>) {
    let keyword = reader.at.take();
    let (start, mut unread) = (reader.at, Vec::new());
    let (name, signature) = match signature(reader, keyword) {
        Ok(signature) => (signature.name, Some(Rc::new(signature))),
        Err(fault) => {
            reader.report(*fault);
            reader.at = start;
            let name;
            (name, unread) = skip_heading(reader);
            (name, None)
        }
    };
    let is_defined = has_body(reader, signature.is_some());
    match linkage {
        Some(Linkage::Common) => {
            reader.error(Code::Directive, name, "only a variable can be `.common`")
        }
        Some(Linkage::Extern) if is_defined => {
            reader.error(
                Code::Directive,
                name,
                format!("{} is `.extern`, so it cannot have a body", quoted(name)),
            );
        }
        Some(Linkage::Weak) => reader.require(Fact::Weak, name),
        _ => {}
    }
    let (is_kernel, (first_use, callees, shared)) = (keyword == ".entry", Default::default());
    let function = Function {
        name,
        is_kernel,
        linkage,
        signature: signature.clone(),
        is_defined,
        first_use,
        callees,
        shared,
    };
    let at = register(reader, function);
    if !is_defined {
        return;
    }
    (reader.function, reader.undeclared) = (Some(at), Default::default());
    reader.scopes.open(reader.at.take_if("{").unwrap_or(keyword));
    let known = signature.iter().flat_map(|one| one.results.iter().chain(&one.parameters));
    let known = known.map(|&one| (one.name, Symbol::Variable(one)));
    for (name, symbol) in known.chain(unread.into_iter().map(|name| (name, Symbol::Unknown))) {
        declare(reader, Declared { name, count: None, symbol });
    }
}

/// The number of the function that `name` is. A kernel is not one that can be called.
pub fn callable<'a>(reader: &mut Reader<'a>, name: &'a str) -> Option<usize> {
    match resolve(reader, name)? {
        Symbol::Function(at) if !reader.functions[at].is_kernel => return Some(at),
        Symbol::Function(_) => reader.error(
            Code::KernelUse,
            name,
            format!("{} is a kernel, which cannot be called", quoted(name)),
        ),
        Symbol::Unknown => {}
        _ => reader.error(Code::Type, name, format!("{} is not a function", quoted(name))),
    }
    None
}

/// From `.alias` on.
pub fn alias(reader: &mut Reader<'_>) -> Read<()> {
    let keyword = reader.at.take();
    let (name, _, other) = (reader.at.name()?, reader.at.expect(",")?, reader.at.name()?);
    reader.semicolon()?;
    reader.require(Fact::Alias, keyword);
    let (Some(alias), meant) = (callable(reader, name), callable(reader, other)) else {
        return Ok(());
    };
    if std::mem::replace(&mut reader.functions[alias].is_defined, true) {
        reader.error(
            Code::Redefined,
            name,
            format!("{} is defined already, so it cannot be an alias", quoted(name)),
        );
    }
    reader.functions[alias].callees.extend(meant);
    let signature = |at: usize| reader.functions[at].signature.as_deref();
    if let Some(fault) = meant.and_then(|meant| difference(signature(meant)?, signature(alias)?)) {
        reader.error(
            Code::Signature,
            name,
            format!("{} is an alias of {}, and {fault}", quoted(name), quoted(other)),
        );
    }
    Ok(())
}

/// Reports the functions that are left to be linked, and what breaks the calling convention.
pub fn finish(reader: &mut Reader<'_>) {
    let is_missing = |one: &&Function<'_>| {
        !one.is_defined && !PROVIDED.contains(&one.name) && one.signature.is_some()
    };
    let unlinked = reader.functions.iter().filter(is_missing).filter_map(|one| {
        let place = one.first_use.or((one.linkage != Some(Linkage::Extern)).then_some(one.name))?;
        let name = demangled(one.name);
        let finding = match one.linkage {
            Some(Linkage::Visible) => Finding::error(
                Code::Undefined,
                format!("`{name}` is `.visible`, and is never defined"),
            )
            .help("Declare it `.extern` if another module has it.".to_owned()),
            _ => Finding::warning(
                Code::Unlinked,
                format!("`{name}` is not defined here, so the module loads only once it is linked"),
            )
            .help("ptxas takes it only with `-c`.".to_owned()),
        };
        Some(finding.at(reader.at.span(place)))
    });
    let mut findings: Vec<_> = unlinked.filter(|_| !reader.is_fragment).collect();
    let mut signatures = reader.functions.iter().filter_map(|one| one.signature.as_ref());
    if signatures.all(|one| one.results.len() < 2) {
        findings.append(&mut reader.against_convention);
    }
    findings.into_iter().for_each(|finding| reader.report(finding));
}
