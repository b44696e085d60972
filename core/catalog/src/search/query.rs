//! Picks out of typed or pasted text the one thing to look for.

use super::{
    aliases::Aliases,
    instructions::Instructions,
    limits::{PASTED_BYTES, QUERY_BYTES, TERMS},
    pasted,
    spelling::{in_name, joined, start},
};
use ptx_explorer_measured::PREFIX;
use ptx_explorer_ptx::OwnedStatement;
use ptx_explorer_source::without_mark;

/// How TableGen, C++ and MLIR start a name, with `.` for every separator.
const NAME_PREFIXES: [&str; 5] =
    [PREFIX, "int.nvvm.", "llvm.intrinsic.nvvm.", "intrinsic.nvvm.", "nvvm."];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// It came with `llvm.nvvm.` or the like.
    Name,
    /// It starts with an underscore.
    Cuda,
    Any,
}

#[derive(Debug, Clone)]
pub struct Query {
    pub kind: Kind,
    /// A name, an opcode or words, as they were typed.
    pub text: String,
    /// In lower case, with a dot between the parts.
    pub key: String,
    /// The pasted instruction whose opcode `text` is.
    pub statement: Option<OwnedStatement>,
}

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

    fn new(kind: Kind, text: &str) -> Self {
        let text = start(text, QUERY_BYTES);
        Self { kind, text: text.to_owned(), key: joined(text, "."), statement: None }
    }

    pub fn with_text(&self, text: &str) -> Self {
        Self { statement: self.statement.clone(), ..Self::new(self.kind, text) }
    }

    /// Most of clang's builtins are named after their intrinsic, also where TableGen does not say.
    pub fn builtin_as_name(&self) -> Option<Self> {
        Some(Self::new(Kind::Name, self.text.strip_prefix("__nvvm_")?))
    }

    pub fn terms(&self) -> Vec<&str> {
        self.key.split('.').filter(|term| !term.is_empty()).take(TERMS).collect()
    }

    /// Whether it is one name of several parts, rather than a word or words.
    pub fn is_compound(&self) -> bool {
        self.key.contains('.') && !self.text.contains(char::is_whitespace)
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
