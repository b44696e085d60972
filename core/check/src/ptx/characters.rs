//! The characters that ptxas cannot read, wherever they stand.

use super::reader::Reader;
use crate::{
    SafeFix,
    finding::{Finding, Repair},
};
use ptx_explorer_ptx::{TokenKind, tokens};
use ptx_explorer_source::{Code, Edit, split_mark};

/// Editors and NVRTC put these round a text. Every command here takes them off before ptxas runs.
fn wrapping(reader: &mut Reader<'_>, part: &str, what: &str) {
    let (span, message) = (reader.at.span(part), format!("ptxas refuses a file with {what}"));
    let repair =
        Repair::safe(SafeFix::Slip, format!("Remove {what}"), vec![Edit::replace(span, "")]);
    if !part.is_empty() {
        reader.report(Finding::warning(Code::Syntax, message).at(span).repair(repair));
    }
}

pub fn check(reader: &mut Reader<'_>) {
    let (mark, text) = split_mark(reader.at.source);
    let ending = &text[text.trim_end_matches(['\0', '\r', '\n']).len()..];
    let (text, ending) = text.split_at(text.len() - ending.trim_start_matches(['\r', '\n']).len());
    wrapping(reader, mark, "a byte-order mark");
    wrapping(reader, ending, "a NUL at its end");
    let is_odd = |c: char| c == '\0' || !c.is_ascii();
    if text.contains(is_odd) {
        // Any other such character is a token of its own, and a fault where it stands.
        let hiding =
            tokens(text).filter(|token| matches!(token.kind, TokenKind::Space | TokenKind::Text));
        for token in hiding {
            let Some((at, odd)) = token.text.match_indices(is_odd).next() else { continue };
            let code = odd.chars().next().map_or(0, u32::from);
            let finding = reader.at.error(
                Code::Syntax,
                odd,
                format!("ptxas cannot read the character U+{code:04X}"),
            );
            let rest = &token.text[at..];
            let edit = Edit::replace(reader.at.span(rest), rest.replace(is_odd, " "));
            let is_space = token.kind == TokenKind::Space;
            reader.report(finding.repair(
                is_space.then(|| Repair::safe(SafeFix::Slip, "Write a space", vec![edit])),
            ));
        }
    }
    let rest =
        &text[reader.at.span(reader.at.last).end.saturating_sub(mark.len()).min(text.len())..];
    if let Some(last) = tokens(rest).last().map(|token| token.text)
        && last.strip_prefix("/*").is_some_and(|comment| !comment.ends_with("*/"))
    {
        reader.error(Code::Syntax, &last[..2], "this comment is not closed");
    }
}
