//! A module and its PTX as a test for LLVM's lit and FileCheck.

use super::{
    Commands,
    compare::numbered_stem,
    directives::{PREFIXES, cleared, obeyed_colons},
    prepare::applied,
};
use llvm_ir_parser::parse;
use ptx_explorer_ptx::{Function, Module, TokenKind, tokens};
use ptx_explorer_source::{Edit, without_mark};
use std::collections::HashMap;

/// Text that FileCheck takes as it stands: two braces or two brackets would start a pattern.
fn literal(text: &str) -> String {
    let mut escaped = String::new();
    for run in text.as_bytes().chunk_by(|a, b| a == b || !b"{[".contains(a) && !b"{[".contains(b)) {
        match run {
            [open @ (b'{' | b'['), _, ..] => {
                escaped +=
                    &format!("{{{{{}}}}}", format!("[{}]", char::from(*open)).repeat(run.len()));
            }
            _ => escaped += &String::from_utf8_lossy(run),
        }
    }
    escaped
}

/// One line of PTX with any number for each register; `None` for one that is not worth a check.
fn pattern(line: &str) -> Option<String> {
    let (mut text, mut plain) = (String::new(), String::new());
    for token in tokens(line).take_while(|token| token.kind != TokenKind::Comment) {
        match (token.kind, numbered_stem(token.text)) {
            (TokenKind::Space, _) => plain.push(' '),
            (_, Some(stem)) => {
                text += &format!("{}{stem}{{{{[0-9]+}}}}", literal(&plain));
                plain.clear();
            }
            _ => plain += token.text,
        }
    }
    text += &literal(&plain);
    for colon in obeyed_colons(&text).collect::<Vec<_>>().into_iter().rev() {
        text.replace_range(colon..=colon, "{{:}}");
    }
    let text = text.trim();
    let is_noise =
        [".reg", ".loc ", "$L__tmp", "$L__func_"].iter().any(|start| text.starts_with(start));
    (!is_noise && text.len() > 1).then(|| text.to_owned())
}

fn checks(sides: &[Option<&Function<'_>>]) -> Vec<String> {
    // The first line ends with the name and `(`, as that of a declaration does not. LLVM's
    // `Begin function` is no label: for an internal function it comes after the heading.
    let lines = |function: &Function<'_>| {
        let suffixes = std::iter::once("-LABEL").chain(std::iter::repeat(""));
        let all = suffixes.zip(function.text.lines().filter_map(pattern));
        all.map(|(suffix, line)| format!("{suffix}: {line}")).collect::<Vec<_>>()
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
    let source = without_mark(commands.input);
    let ((module, _), mut edits) = (parse(source), cleared(source));
    let sides = [Some(ptx), short].map(|ptx| ptx.map(Module::parse));

    let defined: Vec<_> = module.defined_functions().collect();
    let functions_of = |side: usize| sides[side].iter().flat_map(|side| &side.functions);
    let shorts: HashMap<_, _> = functions_of(1).map(|one| (one.name, one)).collect();
    let all: Vec<_> =
        functions_of(0).map(|one| checks(&[Some(one), shorts.get(one.name).copied()])).collect();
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
            "; RUN: %if ptxas %{{ {pipeline}{} | %ptxas-verify -arch={} %}}",
            commands.before_ptxas(ptx),
            commands.target.sm.renamed()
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
