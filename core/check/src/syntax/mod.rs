//! Text that no release reads, and text that this release does not, with its respelling.

mod attributes;
mod constants;
mod debug;
mod denormals;
mod unread;

pub use constants::hoisted;
pub use denormals::{flush_probe, flushes};

use crate::{
    SafeFix,
    context::Context,
    finding::{Finding, Repair},
    flow::Body,
};
use llvm_ir_parser::{ErrorKind, ParseError, Span, TokenKind, Type, tokens, tree::Name};
use ptx_explorer_measured::FeatureName;
use ptx_explorer_source::{Code, Edit, newline};
use unread::{Unreadables, unreadable};

fn first_entity(cx: &Context<'_, '_>) -> Option<usize> {
    let module = cx.module;
    let firsts = [
        module.types.first().map(|one| one.name.0),
        module.globals.first().map(|one| one.text),
        module.functions.first().map(|one| one.text),
    ];
    firsts.into_iter().flatten().map(|text| cx.span(text).start).min()
}

fn of_tokens(cx: &Context<'_, '_>, unread: &mut Unreadables) {
    let [comment, bytes, mixed] = [
        FeatureName::SyntaxBlockComment,
        FeatureName::SyntaxByteType,
        FeatureName::SyntaxTypedThenOpaque,
    ];
    let (source, setup) = (cx.module.source, cx.setup);
    if ![comment, bytes, mixed].into_iter().any(|feature| setup.is_unread(feature)) {
        return;
    }
    let (mut is_typed, mut previous) = (None, "");
    for token in tokens(source) {
        let span = cx.span(token.text);
        let width = token.text.strip_prefix('b').filter(|bits| bits.parse::<u32>().is_ok());
        match (token.kind, token.text) {
            (TokenKind::Comment, text) if text.starts_with("/*") && setup.is_unread(comment) => {
                let edit = Some(Edit::remove(source, span));
                unread.add(comment, "a `/* */` comment", span, edit, SafeFix::BlockComment);
            }
            (TokenKind::Word, _) if width.is_some() && setup.is_unread(bytes) => {
                let edit = width.map(|bits| Edit::replace(span, format!("i{bits}")));
                unread.add(bytes, "a byte type", span, edit, None);
            }
            (_, "*") if previous != "ptr" => _ = is_typed.get_or_insert(true),
            (_, "ptr") if is_typed == Some(true) && setup.is_unread(mixed) => {
                // The first pointer that LLVM 15 meets decides which kind it expects.
                let line = format!("%opaque.pointers = type {{ ptr }}{}", newline(source));
                let edit = first_entity(cx).map(|at| Edit::insert(at, line));
                let what = "`ptr` after typed pointers";
                if let Some(repair) =
                    unread.add(mixed, what, span, edit, SafeFix::OpaquePointerFirst)
                {
                    repair.title = "Start with an opaque pointer".into();
                }
                is_typed = Some(false);
            }
            (_, "ptr") => _ = is_typed.get_or_insert(false),
            _ => {}
        }
        previous = token.text;
    }
}

pub fn check(cx: &mut Context<'_, '_>) {
    let mut unread = Unreadables::default();
    of_tokens(cx, &mut unread);
    attributes::check(cx, &mut unread);
    constants::check(cx, &mut unread);
    debug::check(cx, &mut unread);
    unread.report(cx);
    let (source, start) = (cx.module.source, first_entity(cx));
    for property in
        cx.module.properties.iter().filter(|one| ["triple", "datalayout"].contains(&one.name))
    {
        let span = cx.span(property.text);
        if let Some(start) = start.filter(|&start| start < span.start) {
            let moved = Edit::insert(start, format!("{}{}", property.text, newline(source)));
            let edits = vec![moved, Edit::remove(source, span)];
            let repair = Repair::safe(SafeFix::TargetFirst, "Move it to the top", edits);
            let message = format!(
                "`target {}` must come before every type, global and function",
                property.name
            );
            cx.report(Finding::error(Code::Syntax, message).at(span).repair(repair));
        }
    }
}

/// Older releases want unnamed values numbered without gaps.
pub fn numbers<'a>(cx: &mut Context<'a, '_>, body: &Body<'a>) {
    const FEATURE: FeatureName = FeatureName::SyntaxSkippedNumber;
    if !cx.setup.is_unread(FEATURE) {
        return;
    }
    let renumbered = |token: llvm_ir_parser::Token<'a>| {
        let name = Name(token.text);
        let number =
            name.number().filter(|_| [TokenKind::Local, TokenKind::Label].contains(&token.kind))?;
        let rank = body.scope.get(name)?.rank.filter(|&rank| rank != number)?;
        let text =
            if token.kind == TokenKind::Label { format!("{rank}:") } else { format!("%{rank}") };
        Some(Edit::replace(cx.span(token.text), text))
    };
    let edits: Vec<_> = tokens(body.function.text).filter_map(renumbered).collect();
    if let Some(first) = edits.first() {
        let span = Span { start: first.start, end: first.end };
        let finding = unreadable(cx, &FEATURE.stored(), "a gap in the numbers of values").at(span);
        // A numbered type, or a block's address, is written as a value of this function is.
        let is_a_type_too = |edit: &Edit| {
            let ty = Type::Named(cx.module.source[edit.start + 1..edit.end].into());
            *cx.module.resolve(&ty) != ty
        };
        let is_clear = !edits.iter().any(is_a_type_too) && !cx.has_block_addresses();
        let kind = SafeFix::Renumbering.only_if(is_clear);
        cx.report(finding.repair(Repair::new(kind, "Renumber the function's values", edits)));
    }
}

pub fn of_parser(cx: &mut Context<'_, '_>, error: ParseError) {
    let code = match error.kind {
        ErrorKind::Flow if cx.setup.is_fragment => return,
        ErrorKind::Limit => Code::Limit,
        ErrorKind::Undefined => Code::Undefined,
        ErrorKind::Redefined => Code::Redefined,
        ErrorKind::Type => Code::Type,
        ErrorKind::Flow => Code::Flow,
        _ => Code::Syntax,
    };
    let text = &cx.module.source[error.span.range()];
    let repair = match text {
        _ if text.starts_with("ptr") && text.ends_with('*') && code == Code::Syntax => {
            let kept = text.trim_end_matches(['*', ' ']);
            // `ptr addrspace(1)*` may point into that space, or to a pointer that does.
            Some(Repair::writing(SafeFix::Slip.only_if(kept == "ptr"), error.span, kept))
        }
        "\u{a0}" => {
            let edit = Edit::replace(error.span, " ");
            Some(Repair::safe(SafeFix::Slip, "Write a plain space", vec![edit]))
        }
        _ => None,
    };
    let finding = Finding::error(code, error.message).at(error.span).repair(repair);
    cx.report(Finding { function: cx.function_at(error.span), ..finding });
}
