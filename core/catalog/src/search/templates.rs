//! Reads from a template the opcodes by which it can be found.

use ptx_explorer_measured::{Slot, Template};
use ptx_explorer_ptx::{Opcode, OwnedStatement};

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
pub fn lines(template: &Template) -> Vec<(&str, &OwnedStatement, Role)> {
    let Template(statements) = template;
    let longest = if statements.len() > 1 { template.opcodes().map(str::len).max() } else { None };
    let mut lines = Vec::new();
    for statement in statements {
        let Some(name) = statement.instruction_name() else { continue };
        let opcode = name.text;
        let role = match longest {
            None => Role::Only,
            Some(length) if length == opcode.len() => Role::Main,
            Some(_) => Role::Auxiliary,
        };
        let is_lone_move = role == Role::Only && name.opcode == Opcode::Mov;
        let register = if is_lone_move { special_register(statement) } else { None };
        lines.extend(register.into_iter().chain([opcode]).map(|opcode| (opcode, statement, role)));
    }
    lines
}

/// What `mov.u32 %res, %tid.x;` reads.
fn special_register(statement: &OwnedStatement) -> Option<&str> {
    let source = statement.instruction()?.operands.last()?.word()?;
    let is_named = source.starts_with(|c: char| c == '%' || c.is_ascii_uppercase());
    (is_named && Slot::parse(source).is_none()).then_some(source)
}
