//! Cuts a long line of a module to what matters.

use llvm_ir_parser::unescape;
use ptx_explorer_ptx::{Opcode, Statement, statements};

/// A list with more members than this is shown by its first and its last.
const SHOWN_MEMBERS: usize = 4;

/// The template of the inline asm that a line of IR calls.
fn template(line: &str) -> Option<String> {
    let quoted = line.split_once("call ")?.1.split_once(" asm ")?.1.split('"').nth(1)?;
    Some(String::from_utf8_lossy(&unescape(quoted)).into_owned())
}

/// Whether a statement only prepares for another, or loops round it.
fn is_scaffolding(statement: &Statement<'_>) -> bool {
    use Opcode::{Bra, Cvta, Elect, Mov, Selp, Setp};
    let opcode = statement.instruction().map(|instruction| instruction.name.opcode);
    matches!(opcode, None | Some(Bra | Cvta | Elect | Mov | Selp | Setp))
}

/// `{a, b, c, d, e}` becomes `{a, …, e}`.
fn without_long_lists(text: &str) -> String {
    let shortened = |piece: &str| {
        let (list, rest) = piece.split_once('}')?;
        let members: Vec<_> = list.split(',').map(str::trim).collect();
        let (first, last) = (members.first()?, members.last()?);
        (members.len() > SHOWN_MEMBERS).then(|| format!("{first}, …, {last}}}{rest}"))
    };
    let pieces = text.split('{').map(|piece| shortened(piece).unwrap_or_else(|| piece.into()));
    pieces.collect::<Vec<_>>().join("{")
}

/// Of a call of inline asm, its instructions. Of anything, no long list of registers or types.
pub fn gist(line: &str) -> String {
    let Some(template) = template(line) else { return without_long_lists(line.trim()) };
    let all = statements(&template);
    let has_more = !all.iter().all(is_scaffolding);
    let kept =
        all.iter().filter(|one| one.instruction().is_some() && !(has_more && is_scaffolding(one)));
    let kept: Vec<_> = kept.map(|statement| without_long_lists(&statement.to_string())).collect();
    format!("asm \"{}\"", kept.join(" "))
}
