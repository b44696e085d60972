//! Reads from a template the opcodes by which it can be found.

use ptx_explorer_measured::{Slot, Template};
use ptx_explorer_ptx::{Statement, TokenKind};

/// What a line is to its template.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Only,
    /// The one with the longest opcode.
    Main,
    /// It packs, widens or selects for the main one.
    Auxiliary,
}

/// Each instruction with its opcode. One that only reads a special register comes once more, with
/// the register in the opcode's place.
pub fn lines(template: &Template) -> Vec<(&str, &Statement, Role)> {
    let Template(statements) = template;
    let longest = if statements.len() > 1 { template.opcodes().map(str::len).max() } else { None };
    let mut lines = Vec::new();
    for statement in statements {
        let Some(opcode) = opcode(statement) else { continue };
        let role = match longest {
            None => Role::Only,
            Some(length) if length == opcode.len() => Role::Main,
            Some(_) => Role::Auxiliary,
        };
        let register = special_register(opcode, statement).filter(|_| role == Role::Only);
        lines.extend(register.into_iter().chain([opcode]).map(|opcode| (opcode, statement, role)));
    }
    lines
}

/// As [`Template::opcodes`] finds it.
fn opcode(statement: &Statement) -> Option<&str> {
    let word = statement.tokens().find(|token| token.kind == TokenKind::Word)?;
    (!statement.text().starts_with('.')).then_some(word.text)
}

/// What `mov.u32 %res, %tid.x;` reads.
fn special_register<'a>(opcode: &str, statement: &'a Statement) -> Option<&'a str> {
    let source = statement.text().strip_suffix(';')?.rsplit_once(' ')?.1;
    let named = source.starts_with(|c: char| c == '%' || c.is_ascii_uppercase());
    (opcode.starts_with("mov.") && named && Slot::parse(source).is_none()).then_some(source)
}
