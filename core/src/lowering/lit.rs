//! A module and its PTX as a test for LLVM's lit and FileCheck.

use super::{Commands, compare::numbered_stem, prepare::applied};
use crate::check::Edit;
use llvm_ir_parser::{Span, parse};
use ptx_explorer_ptx::{Function, Module, TokenKind, tokens};

/// FileCheck's prefixes for pointers of 64 bits, and for short ones.
const PREFIXES: [&str; 2] = ["PTR64", "PTR32"];

/// One line of PTX with any number for each register; `None` for one that is not worth a check.
fn pattern(line: &str) -> Option<String> {
    let mut text = String::new();
    for token in tokens(line).take_while(|token| token.kind != TokenKind::Comment) {
        match (token.kind, numbered_stem(token.text)) {
            (TokenKind::Space, _) => text.push(' '),
            (_, Some(stem)) => text += &format!("{stem}{{{{[0-9]+}}}}"),
            // Two of either would start a pattern.
            _ if ["{", "["].contains(&token.text) && text.ends_with(token.text) => {
                text += &format!("{{{{[{}]}}}}", token.text)
            }
            _ => text += token.text,
        }
    }
    let text = text.trim();
    let is_noise =
        [".reg", ".loc ", "$L__tmp", "$L__func_"].iter().any(|start| text.starts_with(start));
    (!is_noise && text.len() > 1).then(|| text.to_owned())
}

fn checks(sides: &[Option<&Function<'_>>]) -> Vec<String> {
    let lines = |function: &Function<'_>| {
        let head = function.text[..function.text.len() - function.body.len() - 1]
            .rsplit_once(')')
            .map_or("", |one| one.1);
        let all = head
            .lines()
            .chain(function.body.lines())
            .filter_map(pattern)
            .map(|line| format!(": {line}"));
        std::iter::once(format!("-LABEL: Begin function {}{{{{$}}}}", function.name))
            .chain(all)
            .collect::<Vec<_>>()
    };
    let sides: Vec<_> = sides.iter().map(|side| side.map(lines)).collect();
    let under = |prefix: &str, lines: &[String]| {
        lines.iter().map(|line| format!("; {prefix}{line}")).collect::<Vec<_>>()
    };
    match &sides[..] {
        [Some(long), Some(short)] if long == short => under("CHECK", long),
        _ => sides
            .iter()
            .zip(PREFIXES)
            .flat_map(|(side, prefix)| under(prefix, side.as_deref().unwrap_or_default()))
            .collect(),
    }
}

/// `ptx` is for pointers of 64 bits, and `short` for short ones, if the module lowers with those.
pub fn lit_test(commands: &Commands<'_>, ptx: &str, short: Option<&str>) -> String {
    let source = commands.input.trim_start_matches('\u{feff}');
    let ((module, _), mut edits) = (parse(source), Vec::new());
    let sides = [Some(ptx), short].map(|ptx| ptx.map(Module::parse));
    let is_directive = |comment: &str| {
        let word =
            comment.trim_start_matches([';', ' ', '\t']).split(':').next().unwrap_or_default();
        let is_shouted = word.len() > 2
            && word
                .bytes()
                .all(|b| b.is_ascii_uppercase() || b.is_ascii_digit() || b"-_".contains(&b));
        is_shouted && comment.contains(':')
            || ["RUN:", "CHECK"].iter().any(|word| comment.contains(word))
    };
    let comments = llvm_ir_parser::tokens(source)
        .filter(|token| token.kind == llvm_ir_parser::TokenKind::Comment);
    edits.extend(
        comments
            .filter(|token| is_directive(token.text))
            .map(|token| Edit::remove(source, Span::of(source, token.text))),
    );

    let defined: Vec<_> =
        module.functions.iter().filter(|function| !function.blocks.is_empty()).collect();
    let functions = sides[0].as_ref().map_or(&[][..], |side| &side.functions);
    let mut all = Vec::new();
    for function in functions {
        let of_side = sides
            .each_ref()
            .map(|side| side.as_ref()?.functions.iter().find(|one| one.name == function.name));
        all.push(checks(&of_side));
    }
    let uses =
        |prefix: &str| all.iter().flatten().any(|line| line.starts_with(&format!("; {prefix}")));
    let mut head = vec![format!("; NOTE: Made with LLVM {}.", commands.major)];
    for (at, prefix) in PREFIXES.into_iter().enumerate().filter(|(at, _)| sides[*at].is_some()) {
        let tools = Commands { short_ptr: at == 1, ..*commands };
        let pipeline = match commands.options.optimise {
            true => format!("{} < %s | {}", tools.opt(), tools.llc()),
            false => format!("{} < %s", tools.llc()),
        };
        let prefixes =
            if uses(prefix) { format!(" --check-prefixes=CHECK,{prefix}") } else { String::new() };
        head.push(format!("; RUN: {pipeline} | FileCheck %s{prefixes}"));
        head.push(format!(
            "; RUN: %if ptxas %{{ {pipeline} | %ptxas-verify -arch={} %}}",
            commands.target.sm
        ));
    }
    head.extend(
        short.is_none().then(|| "; NOTE: It does not lower with --nvptx-short-ptr.".into()),
    );
    head.push(format!("; CHECK: .target {}\n\n", commands.target.sm));
    edits.push(Edit::insert(0, head.join("\n")));

    // LLVM emits functions in their order, unless it has dropped or added some.
    if defined.len() == all.len() {
        let before = |(function, lines): (&&llvm_ir_parser::tree::Function<'_>, &Vec<String>)| {
            Edit::insert(module.span(function.text).start, lines.join("\n") + "\n")
        };
        edits.extend(defined.iter().zip(&all).map(before));
    } else {
        edits.push(Edit::append(source, &all.concat()));
    }
    applied(source, edits)
}
