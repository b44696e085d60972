//! Gives each statement to what reads it, keeps the scopes, and goes on after a fault.

use super::{
    cursor::{Cursor, Read, quoted},
    debug, functions,
    header::{self, ORDER, Words},
    instructions::instruction,
    labels::{LISTS, label},
    names::{declare, leave_function},
    reader::Reader,
    scopes::{Declared, nearest},
    symbol::{Linkage, Symbol},
    tuning::{self, is_tuning},
    variables::{SPACES, count, declaration, starts_declaration},
};
use crate::{
    finding::{Finding, Repair},
    limits::{DIAGNOSTICS, PTX_NESTING},
};
use ptx_explorer_ptx::TokenKind;
use ptx_explorer_source::{Code, Edit, newline};

/// What starts a statement, besides a declaration, an instruction and a label.
const KEYWORDS: [&str; 11] = [
    ".entry", ".func", ".visible", ".extern", ".weak", ".common", ".alias", ".file", ".section",
    ".pragma", ".loc",
];

fn misplaced(reader: &Reader<'_>) -> Box<Finding> {
    let (word, is_in_body) = (reader.at.peek(), reader.scopes.depth() > 0);
    let (code, fault) = match word {
        _ if ORDER.contains(&word) => (
            Code::Directive,
            "belongs in the header, which is `.version`, `.target` and `.address_size` in this order",
        ),
        _ if LISTS.contains(&word) && is_in_body => (Code::Directive, "needs a label before it"),
        _ if is_tuning(word) => {
            (Code::Directive, "belongs between a function's parameters and its body")
        }
        "#" => (Code::Syntax, "starts a line for the C preprocessor, which ptxas does not run"),
        _ if word == ".loc"
            || LISTS.contains(&word)
            || !is_in_body && (word == "@" || reader.at.is_at_name()) =>
        {
            (Code::Syntax, "stands outside every function")
        }
        _ if reader.at.is_at(TokenKind::Directive) => {
            (Code::Directive, "starts no statement of PTX")
        }
        _ => (Code::Syntax, "cannot start a statement"),
    };
    let near = nearest(word, KEYWORDS.into_iter().chain(SPACES).chain(LISTS))
        .filter(|_| !KEYWORDS.contains(&word));
    let finding = reader.at.error(code, word, format!("{} {fault}", quoted(word)));
    finding.repair(near.map(|near| Repair::writing(None, reader.at.span(word), near))).into()
}

/// Whether a function's definition starts here, so that the one before it cannot go on.
fn is_at_definition(mut at: Cursor<'_>) -> bool {
    if Linkage::parse(at.peek()).is_some() {
        at.take();
    }
    if at.take() != ".func" {
        return at.last == ".entry";
    }
    while !matches!(at.peek(), "" | ";" | "{" | ".func") {
        at.take();
    }
    at.peek() == "{"
}

fn close_function(reader: &mut Reader<'_>) {
    let (source, line) = (reader.at.source, reader.line_of(reader.at.last));
    let edit = Edit::insert(reader.at.span(reader.at.last).end, format!("{}}}", newline(source)));
    if !reader.is_fragment {
        let finding = reader.at.error(
            Code::Syntax,
            reader.scopes.brace(),
            "the `{` of this scope is not closed",
        );
        reader.report(
            finding.repair(Repair::guess(format!("Add `}}` after line {line}"), vec![edit])),
        );
    }
    while reader.scopes.depth() > 0 {
        reader.scopes.close();
    }
    leave_function(reader);
}

fn stray(reader: &mut Reader<'_>, fault: &str) {
    let mark = reader.at.take();
    let finding = reader.at.error(Code::Syntax, mark, format!("this `{mark}` {fault}"));
    reader.report(finding.repair(reader.at.removal(mark)));
}

fn after_linkage(reader: &mut Reader<'_>) -> Read<()> {
    let word = reader.at.peek();
    let linkage = Linkage::parse(word).inspect(|_| _ = reader.at.take());
    match reader.at.peek() {
        ".entry" | ".func" => functions::heading(reader, linkage),
        next if starts_declaration(next) => {
            if linkage.is_some() && reader.function.is_some() {
                reader.error(
                    Code::Directive,
                    word,
                    format!("a variable in a function cannot be `{word}`"),
                );
            }
            declaration(reader, linkage)?;
        }
        next if Linkage::parse(next).is_some() => {
            return Err(reader.at.expected("a function or a variable"));
        }
        _ => return Err(misplaced(reader)),
    }
    Ok(())
}

fn statement<'a>(reader: &mut Reader<'a>, words: &mut Words<'a>) -> Read<()> {
    let (word, depth) = (reader.at.peek(), reader.scopes.depth());
    if matches!(word, ".file" | ".section") && reader.function.is_some() {
        reader.error(Code::Directive, word, format!("`{word}` cannot stand in a function"));
    }
    match word {
        "{" if depth > 0 => reader.scopes.open(reader.at.take()),
        "}" if depth == 1 && reader.is_fragment => drop(reader.at.take()),
        "}" if depth > 0 => {
            reader.at.take();
            reader.scopes.close();
            if depth == 1 {
                leave_function(reader);
            }
        }
        "}" => stray(reader, "closes nothing"),
        ";" => stray(reader, "ends no statement"),
        ".alias" => functions::alias(reader)?,
        _ if reader.at.eat(".pragma") => tuning::pragma(reader)?,
        _ if reader.at.eat(".file") => debug::file(reader)?,
        _ if reader.at.eat(".section") => debug::section(reader),
        _ if depth > 0 && reader.at.eat(".loc") => debug::loc(reader)?,
        _ if depth > 0 && reader.at.eat(".target") => header::target(reader, words)?,
        _ if depth > 0 && reader.at.is_at_name() && reader.at.peek_second() == ":" => {
            label(reader)?
        }
        _ if depth > 0 && (word == "@" || reader.at.is_at(TokenKind::Word)) => instruction(reader)?,
        _ if depth > 0 && reader.at.is_at(TokenKind::Directive) && is_at_definition(reader.at) => {
            close_function(reader)
        }
        _ => after_linkage(reader)?,
    }
    Ok(())
}

/// Passes over a statement that cannot be read. What it may declare is taken as given.
fn skip_statement<'a>(reader: &mut Reader<'a>) {
    let first = reader.at.peek();
    let may_declare = reader.at.is_at(TokenKind::Directive)
        || reader.at.peek_second() == ":"
        || reader.at.peek_second().starts_with('.');
    let ends_with_line = !SPACES.contains(&first) && Linkage::parse(first).is_none();
    let mut depth = 0usize;
    loop {
        let is_name = reader.at.is_at_name();
        match reader.at.take() {
            "" | ";" => return,
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            name if is_name && may_declare && depth == 0 && reader.scopes.find(name).is_none() => {
                let count = count(reader).unwrap_or(Some((u64::MAX, name)));
                declare(reader, Declared { name, count, symbol: Symbol::Unknown });
            }
            _ => {}
        }
        let next = reader.at.peek();
        let is_open = depth > 0 || matches!(reader.at.last, "," | "(" | "=");
        let ends_line = !is_open && reader.at.is_on_new_line();
        if next == "}" && depth == 0
            || matches!(next, ".entry" | ".func")
            || ends_line && (ends_with_line || next != "{")
        {
            return;
        }
    }
}

/// Passes over what stands outside every function and should not, which is one fault.
fn skip_to_module_level(at: &mut Cursor<'_>) {
    let is_resumed = |word: &str| {
        word != ".loc" && word != ".pragma" && KEYWORDS.contains(&word)
            || [".global", ".const"].contains(&word)
    };
    while at.token().is_some()
        && !(is_resumed(at.peek())
            && (at.is_on_new_line() || at.peek() == ".entry" || at.peek() == ".func"))
    {
        at.take();
    }
}

/// Reads on to the end. False if a limit stopped it before.
pub fn read_all<'a>(reader: &mut Reader<'a>, words: &mut Words<'a>) -> bool {
    while reader.at.token().is_some() {
        let limit = match () {
            () if reader.errors >= DIAGNOSTICS - 1 => {
                Some(format!("after {} errors", reader.errors))
            }
            () if reader.scopes.depth() > PTX_NESTING => {
                Some(format!("within {PTX_NESTING} pairs of braces"))
            }
            () => None,
        };
        if let Some(limit) = limit {
            let finding = Finding::warning(Code::Limit, format!("checking stops here, {limit}"));
            reader.report(finding.at(reader.at.span(reader.at.peek())));
            return false;
        }
        let start = reader.at;
        let Err(fault) = statement(reader, words) else { continue };
        reader.report(*fault);
        reader.at = start;
        skip_statement(reader);
        if reader.scopes.depth() == 0
            && !ORDER.contains(&start.peek())
            && reader.at.peek() != ".shared"
        {
            skip_to_module_level(&mut reader.at);
        }
    }
    if reader.scopes.depth() > 0 {
        close_function(reader);
    }
    true
}
