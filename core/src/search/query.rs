//! Picks out of typed or pasted text the one thing to look for.

use super::aliases::Aliases;
use super::instructions::Instructions;
use super::limits::{PASTED_BYTES, QUERY_BYTES, TERMS};
use super::spelling::joined;
use ptx_explorer_ptx::{Operand, Statement, statements};
use ptx_explorer_registry::PREFIX;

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
    pub statement: Option<Statement>,
}

impl Query {
    /// `None` where nothing is asked for yet.
    pub fn read(text: &str, aliases: &Aliases, instructions: &Instructions) -> Option<Self> {
        let text = text.trim_start_matches('\u{feff}').trim();
        let head = start(text, PASTED_BYTES);
        let bare = head.trim_start_matches(['@', '%']);
        if bare.len() != 1 && PREFIX.starts_with(bare) {
            return None;
        }
        if let Some(name) = prefixed_name(head).as_deref().or_else(|| mentioned_name(text)) {
            return (!name.is_empty()).then(|| Self::new(Kind::Name, name));
        }
        let assembly = inline_assembly(head);
        let code = assembly.as_deref().or_else(|| quoted(head)).unwrap_or(head);
        if let Some((opcode, statement)) = instruction(code, instructions) {
            return Some(Self { statement: Some(statement), ..Self::new(Kind::Any, &opcode) });
        }
        let subject = identifier(code, aliases).unwrap_or(code).trim();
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

fn start(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

fn in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '.' | '_')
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

/// The first name in IR or in a log; where there is an error, the first one after it.
fn mentioned_name(text: &str) -> Option<&str> {
    let after = |mark: &str| text[text.find(mark)?..].split_once(PREFIX);
    let (_, rest) = ["ERROR", "error", PREFIX].into_iter().find_map(after)?;
    let name = start(rest, QUERY_BYTES).split(|c| !in_name(c)).next()?.trim_end_matches('.');
    (!name.is_empty()).then_some(name)
}

/// The PTX in the string literals of an `asm` statement, as C or IR has it.
fn inline_assembly(text: &str) -> Option<String> {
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
fn quoted(text: &str) -> Option<&str> {
    let (_, rest) = text.split_once("nstruction '").or_else(|| text.split_once(" '"))?;
    Some(rest.split_once('\'')?.0)
}

/// Of the instructions in `text`, the opcode or special register that says most.
fn instruction(text: &str, instructions: &Instructions) -> Option<(String, Statement)> {
    let punctuated = text.contains([';', ',', '[', '%', '$']);
    let subject = |statement: Statement| {
        let instruction = statement.instruction()?;
        let mut tokens = statement.tokens().skip(1);
        if let Some(register) = tokens.find(|token| instructions.is_special_register(token.text)) {
            return Some((register.text.to_owned(), statement.clone()));
        }
        let opcode = instruction.opcode;
        let constants = matches!(instruction.operands[..], [Operand::Number(_)]);
        let plausible = if opcode.contains('.') {
            (punctuated || constants)
                && !statement.text().contains('(')
                && !text.starts_with('_')
                && !statement.text().contains('=')
        } else {
            punctuated && instruction.operands.is_empty() && instructions.has_mnemonic(opcode)
        };
        plausible.then(|| (opcode.to_owned(), statement.clone()))
    };
    let telling = |(opcode, _): &(String, Statement)| {
        let plumbing = ["ld.param", "st.param"].iter().any(|start| opcode.starts_with(start));
        (!plumbing && instructions.has_mnemonic(opcode), opcode.starts_with('%'), opcode.len())
    };
    statements(text).into_iter().filter_map(subject).rev().max_by_key(telling)
}

/// In a line of CUDA, the first name that is known, or else the first function that is called.
fn identifier<'a>(text: &'a str, aliases: &Aliases) -> Option<&'a str> {
    if !text.contains(['(', '<', '=', '*', ';']) {
        return None;
    }
    let outside = |c: char| !in_name(c) && c != ':';
    let names = text.split(outside).filter(|name| !name.is_empty());
    let called = || text[..text.find(['(', '<'])?].rsplit(outside).next();
    let known = names.take(TERMS).find(|name| aliases.has(name));
    known.or_else(called).filter(|name| !name.is_empty())
}
