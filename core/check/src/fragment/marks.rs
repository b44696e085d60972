//! Takes off the marks of a diff, a quotation or Markdown, and puts loose code into functions.

use llvm_ir_parser::{Opcode, Span, TokenKind, tokens};
use ptx_explorer_source::{Edit, apply_edits, newline};

/// The start of the name of each function that is put round loose code.
pub const FUNCTION: &str = "fragment";

const HEADERS: [&str; 7] =
    ["@@ ", "diff --git", "index ", "+++ ", "\\ No newline", "new file mode", "```"];

pub fn unmarking(source: &str) -> Vec<Edit> {
    fn unquoted(line: &str) -> &str {
        line.trim_start_matches(['>', ' ', '\t'])
    }
    let is_fence = |line: &str| unquoted(line).starts_with("```");
    let (mut is_prose, mut edits) = (source.lines().any(is_fence), Vec::new());
    for line in source.split_inclusive('\n') {
        let (span, rest) = (Span::of(source, line), unquoted(line));
        let is_label = || rest.split_whitespace().next().is_some_and(|word| word.ends_with(':'));
        let is_dropped = is_prose
            || HEADERS.iter().any(|header| rest.starts_with(header))
            || rest.starts_with('-') && (!is_label() || source.contains("\n+"));
        is_prose ^= is_fence(line);
        let quote = line[..line.len() - rest.len()].rfind('>').map_or(0, |at| at + 1);
        let marks = match rest.strip_prefix('+') {
            _ if is_dropped => line.trim_end_matches(['\r', '\n']).len(),
            Some(code) => line.len() - code.len(),
            None => quote,
        };
        edits.extend(
            (marks > 0).then(|| Edit::replace(Span { end: span.start + marks, ..span }, "")),
        );
    }
    edits
}

enum LineKind {
    Blank,
    Opens,
    Closes,
    Entity,
    Code,
}

fn kind(line: &str) -> LineKind {
    let mut words = tokens(line).filter(|token| token.kind != TokenKind::Comment);
    let Some(first) = words.next() else { return LineKind::Blank };
    match (first.kind, first.text) {
        (_, "define")
            if line.split(';').next().is_some_and(|code| code.trim_end().ends_with('}')) =>
        {
            LineKind::Entity
        }
        (_, "define") => LineKind::Opens,
        (_, "}") => LineKind::Closes,
        (_, "declare" | "target" | "source_filename" | "attributes" | "module") => LineKind::Entity,
        (TokenKind::Global | TokenKind::Metadata | TokenKind::Comdat, _) => LineKind::Entity,
        (TokenKind::Local, _) if words.nth(1).is_some_and(|word| word.text == "type") => {
            LineKind::Entity
        }
        _ => LineKind::Code,
    }
}

/// Text in which nothing reads as an instruction is left as it is.
pub fn wrapping(source: &str) -> Vec<Edit> {
    let (newline, mut edits) = (newline(source), Vec::new());
    let (mut is_open, mut count) = (false, 0);
    for line in source.split_inclusive('\n') {
        let span = Span::of(source, line);
        match (kind(line), is_open) {
            (LineKind::Code, false) => {
                count += 1;
                let number = if count > 1 { count.to_string() } else { String::new() };
                let head = format!("define void @{FUNCTION}{number}() {{{newline}");
                edits.push(Edit::insert(span.start, head));
                is_open = true;
            }
            (LineKind::Closes, false) => edits.push(Edit::replace(span, "")),
            (LineKind::Closes, true) => is_open = false,
            (kind @ (LineKind::Opens | LineKind::Entity), _) => {
                edits.extend(is_open.then(|| Edit::insert(span.start, format!("}}{newline}"))));
                is_open = matches!(kind, LineKind::Opens);
            }
            (LineKind::Code | LineKind::Blank, _) => {}
        }
    }
    edits.extend(is_open.then(|| Edit::append(source, &["}".into()])));
    let wrapped = apply_edits(source, &edits);
    let (module, _) = llvm_ir_parser::parse(&wrapped);
    let has_code =
        module.instructions().any(|it| it.op != Opcode::Unreadable || it.result.is_some());
    if has_code { edits } else { Vec::new() }
}
