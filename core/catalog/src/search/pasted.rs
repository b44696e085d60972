//! Finds the name or instruction in a pasted error, or in a piece of IR, PTX or CUDA.

use super::aliases::Aliases;
use super::instructions::Instructions;
use super::limits::{QUERY_BYTES, TERMS};
use super::spelling::{in_name, start};
use ptx_explorer_measured::PREFIX;
use ptx_explorer_ptx::{Instruction, Operand, OwnedStatement, Statement, statements, tokens};

/// The first name in IR or in a log; where there is an error, the first one after it.
pub fn mentioned_name(text: &str) -> Option<&str> {
    let after = |mark: &str| text[text.find(mark)?..].split_once(PREFIX);
    let (_, rest) = ["ERROR", "error", PREFIX].into_iter().find_map(after)?;
    let name = start(rest, QUERY_BYTES).split(|c| !in_name(c)).next()?.trim_end_matches('.');
    (!name.is_empty()).then_some(name)
}

/// The PTX in the string literals of an `asm` statement, as C or IR has it.
pub fn inline_assembly(text: &str) -> Option<String> {
    let (before, rest) = text.split_once('"')?;
    if !before.is_empty() && !before.contains("asm") {
        return None;
    }
    let mut assembly = String::new();
    for (position, piece) in rest.split('"').enumerate() {
        if position % 2 == 0 {
            assembly.push_str(piece);
        } else if piece.trim_start().starts_with([':', ',', ')']) {
            break;
        }
    }
    let escapes = [("\\n", "\n"), ("\\0A", "\n"), ("\\t", " "), ("\\09", " "), ("%%", "%")];
    Some(escapes.iter().fold(assembly, |text, (escape, plain)| text.replace(escape, plain)))
}

/// What a message of ptxas or clang is about.
pub fn quoted(text: &str) -> Option<&str> {
    let (_, rest) = text.split_once("nstruction '").or_else(|| text.split_once(" '"))?;
    Some(rest.split_once('\'')?.0)
}

/// Of the instructions in `text`, the one that says most: its opcode, or the special register that
/// it reads. There is no statement where the text may as well be a name with a stray `;` or `,`.
pub fn instruction(text: &str, known: &Instructions) -> Option<(String, Option<OwnedStatement>)> {
    let punctuated = text.contains([';', ',', '[', '%', '$']);
    let subject = |statement: Statement<'_>| {
        let Instruction { name, operands, .. } = statement.instruction()?;
        let owned = OwnedStatement::new(statement.text);
        let mut words = tokens(statement.text).map(|token| token.text);
        let subject = words.find(|word| known.is_special_register(word)).unwrap_or(name.text);
        let is_code = punctuated || matches!(operands[..], [Operand::Number(_)]);
        let is_dotted = name.modifiers().next().is_some() && !owned.text().contains(['(', '=']);
        let is_exact = known.has_opcode(subject);
        let whole = (is_exact || !operands.is_empty()).then_some(owned);
        (is_code && (is_exact || is_dotted)).then(|| (subject.to_owned(), whole))
    };
    let telling = |(subject, _): &(String, _)| {
        let is_plumbing = subject.contains(".param.");
        (!is_plumbing && known.has_mnemonic(subject), subject.starts_with('%'), subject.len())
    };
    statements(text).into_iter().filter_map(subject).rev().max_by_key(telling)
}

/// In a line of CUDA, the first name that is known, or else the first function that is called.
pub fn identifier<'a>(text: &'a str, aliases: &Aliases) -> Option<&'a str> {
    if !text.contains(['(', '<', '=', '*', '+', ';']) {
        return None;
    }
    let outside = |c: char| !in_name(c) && c != ':';
    let names = text.split(outside).filter(|name| !name.is_empty());
    let called = || text[..text.find(['(', '<'])?].rsplit(outside).next();
    let known = names.take(TERMS).find(|name| aliases.has(name));
    known.or_else(called).filter(|name| !name.is_empty())
}
