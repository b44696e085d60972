//! Links lines of output to lines of the module.
//!
//! A second copy of the module is lowered, whose debug locations are its own line numbers. Its
//! output is only ever lined up with what is shown, so linking cannot change that.

use super::{
    align::carry,
    compare::{Numbering, canonical},
    prepare::{applied, module_flag, without_debug_info},
};
use llvm_ir_parser::{Span, TokenKind, parse, tokens};
use ptx_explorer_ptx::{StatementKind, statements};
use ptx_explorer_source::{Edit, Lines};

const VERSION_FLAG: &str = "Debug Info Version";

pub fn with_line_numbers(source: &str) -> String {
    let source = &without_debug_info(source);
    let ((module, _), lines, mut edits) = (parse(source), Lines::new(source), Vec::new());
    let unit = module.next_node();
    let (file, signature, flag) = (unit + 1, unit + 2, unit + 3);
    let mut nodes = vec![
        format!("!llvm.dbg.cu = !{{!{unit}}}"),
        format!(
            "!{unit} = distinct !DICompileUnit(language: DW_LANG_C, file: !{file}, isOptimized: true, emissionKind: DebugDirectivesOnly)"
        ),
        format!("!{file} = !DIFile(filename: \"module.ll\", directory: \"\")"),
        format!("!{signature} = !DISubroutineType(types: !{{}})"),
    ];
    if module_flag(&module, VERSION_FLAG).is_none() {
        nodes.push(format!("!llvm.module.flags = !{{!{flag}}}"));
        nodes.push(format!("!{flag} = !{{i32 2, !\"{VERSION_FLAG}\", i32 3}}"));
    }
    for (function, scope) in module.defined_functions().zip(flag + 1..) {
        let line = lines.line(module.span(function.text).start);
        let body = function.blocks.first().and_then(|block| {
            Some(block.label.map_or(block.instructions.first()?.text, |label| label.0))
        });
        let Span { start, end } = module.span(function.text);
        let head = &source[start..body.map_or(end, |text| module.span(text).start)];
        let Some(brace) = tokens(head).filter(|token| token.text == "{").last() else { continue };
        edits.push(Edit::insert(module.span(brace.text).start, format!(" !dbg !{scope} ")));
        nodes.push(format!(
            "!{scope} = distinct !DISubprogram(name: \"f\", file: !{file}, line: {line}, scopeLine: {line}, type: !{signature}, \
             spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !{unit})"
        ));
        for it in function.instructions() {
            let Span { start, end } = module.span(it.text);
            let place = format!(", !dbg !DILocation(line: {}, scope: !{scope})", lines.line(start));
            edits.push(Edit::insert(end, place));
        }
    }
    edits.push(Edit::append(source, &nodes));
    applied(source, edits)
}

pub fn ptx_origins(shown: &str, marked: &str) -> Vec<Option<u32>> {
    let (mut origin, mut lines) = (None, Vec::new());
    for line in marked.lines() {
        let first = statements(line).into_iter().next().map(|statement| statement.kind);
        match first {
            Some(StatementKind::Directive(place)) if place.name == ".loc" => {
                let line = place.arguments.get(1).and_then(|line| line.parse().ok());
                origin = line.filter(|&line| line > 0);
            }
            _ if line.starts_with(['{', '}']) => origin = None,
            _ => lines.extend(canonical(line, &mut Numbering::Erased).map(|key| (key, origin))),
        }
    }
    carry(shown.lines().map(|line| canonical(line, &mut Numbering::Erased)), lines)
}

/// An instruction without what debug information renumbers.
fn instruction_key(line: &str) -> Option<String> {
    let words = tokens(line).take_while(|token| token.kind != TokenKind::Metadata);
    let words = words.filter(|token| token.kind != TokenKind::Hash && token.text != ",");
    let words: Vec<_> = words.map(|token| token.text).collect();
    (line.starts_with("  ") && !words.is_empty() && !line.contains("#dbg_"))
        .then(|| words.join(" "))
}

/// For two modules as LLVM prints them.
pub fn ir_origins(shown: &str, marked: &str) -> Vec<Option<u32>> {
    let ((module, _), lines) = (parse(marked), Lines::new(marked));
    let located = module.instructions().filter_map(|it| {
        let place = it.attachments.iter().find(|one| one.kind == "!dbg");
        let line = place.and_then(|place| module.follow(&place.value)?.field("line")?.integer());
        let line = line.and_then(|line| u32::try_from(line).ok()).filter(|&line| line > 0);
        Some((instruction_key(lines.text(lines.line(module.span(it.text).start)))?, line))
    });
    carry(shown.lines().map(instruction_key), located.collect())
}
