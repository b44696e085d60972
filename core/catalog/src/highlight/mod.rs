//! IR and PTX as lines of spans, each with its class and the operand that it belongs to. [`explained`]
//! adds what each means. The spans of a line concatenate back to it, whatever the text.

mod ir;
mod meanings;
mod ptx;
mod span;
#[cfg(test)]
mod tests;

pub use ir::ir;
pub use meanings::{explained, explained_line};
pub use ptx::{expected, expected_there, ptx};
pub use span::{Class, HighlightedLine, Span};

use ptx_explorer_written as written;
use serde::{Deserialize, Serialize};

/// What an editor or a pane holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Ir,
    Ptx,
    Sass,
    Cuda,
    /// Any other source, which has no colours.
    Plain,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Explained {
    /// Each part of the word that something is written about, with that.
    pub parts: Vec<(String, String)>,
    /// The word, if it is an instruction.
    pub opcode: Option<String>,
}

pub fn explain(language: Language, word: &str) -> Explained {
    let whole = |text: Option<String>| Explained {
        parts: Vec::from_iter(text.map(|text| (word.to_owned(), text))),
        opcode: None,
    };
    let opcode = word.trim_matches('"');
    match (language, word.strip_prefix(ptx_explorer_measured::PREFIX)) {
        (Language::Ir, Some(name)) => {
            whole(Some(written::describe(name)).filter(|text| !text.is_empty()))
        }
        (Language::Ir, None) if word.starts_with("_Z") || word.starts_with("_R") => {
            whole(Some(format!("`{}`", crate::names::demangled(word))))
        }
        (Language::Ir, None) if !word.contains('.') => {
            whole(written::explain_attribute(word).map(str::to_owned))
        }
        (Language::Ir | Language::Ptx, _) if word.starts_with('%') => {
            whole(written::explain_special_register(word).map(str::to_owned))
        }
        // Only inline asm has instructions there, and a word with no dot is a name of C++.
        (Language::Cuda, _) if !word.contains('.') => Explained::default(),
        (Language::Ir | Language::Ptx | Language::Cuda, _) if written::is_explained(opcode) => {
            let parts = written::explain_opcode(opcode).into_iter();
            let parts = parts.filter_map(|(part, text)| Some((part, text?.to_owned()))).collect();
            Explained { parts, opcode: Some(opcode.into()) }
        }
        _ => Explained::default(),
    }
}
