//! Picks out of typed or pasted text the one thing to look for.

use super::{
    aliases::Aliases,
    instructions::Instructions,
    limits::PASTED_BYTES,
    pasted,
    query::{Kind, Query},
    spelling::{in_name, start},
};
use ptx_explorer_measured::PREFIX;
use ptx_explorer_source::without_mark;

/// How TableGen, C++ and MLIR start a name, with `.` for every separator.
const NAME_PREFIXES: [&str; 5] =
    [PREFIX, "int.nvvm.", "llvm.intrinsic.nvvm.", "intrinsic.nvvm.", "nvvm."];

impl Query {
    /// `None` where nothing is asked for yet.
    pub fn read(text: &str, aliases: &Aliases, instructions: &Instructions) -> Option<Self> {
        let text = without_mark(text).trim();
        let head = start(text, PASTED_BYTES);
        let bare = head.trim_start_matches(['@', '%']);
        if bare.len() != 1 && PREFIX.starts_with(bare) {
            return None;
        }
        if let Some(name) = prefixed_name(head).as_deref().or_else(|| pasted::mentioned_name(text))
        {
            return (!name.is_empty()).then(|| Self::new(Kind::Name, name));
        }
        let assembly = pasted::inline_assembly(head);
        let code = assembly.as_deref().or_else(|| pasted::quoted(head)).unwrap_or(head);
        if let Some((opcode, statement)) = pasted::instruction(code, instructions)
            && !aliases.has(&opcode)
        {
            return Some(Self { statement, ..Self::new(Kind::Any, &opcode) });
        }
        let subject = pasted::identifier(code, aliases).unwrap_or(code).trim();
        Some(Self::new(if subject.starts_with('_') { Kind::Cuda } else { Kind::Any }, subject))
    }
}

/// What follows the prefix, where the text is just a name, or a name and words.
fn prefixed_name(text: &str) -> Option<String> {
    let text = text.trim_start_matches(['@', '%']).replace("::", ".");
    if !text.chars().all(|c| in_name(c) || c == ' ') {
        return None;
    }
    let dotted = text.to_ascii_lowercase().replace('_', ".") + ".";
    let prefix = NAME_PREFIXES.iter().find(|&prefix| dotted.starts_with(prefix))?;
    Some(text.get(prefix.len()..).unwrap_or_default().trim().to_owned())
}
