//! Debug information and other metadata that this release cannot read.

use super::unread::Unreadables;
use crate::{SafeFix, context::Context};
use llvm_ir_parser::{
    Declaration, Type, Value,
    tree::{Field, Instruction, Metadata, Node},
};
use ptx_explorer_measured::FeatureName;
use ptx_explorer_source::Edit;

const RECORD: FeatureName = FeatureName::SyntaxDebugRecord;

/// Languages that DWARF names alike before and after it set their versions apart.
const LANGUAGES: [&str; 7] = ["C", "C_plus_plus", "D", "Julia", "Python", "Rust", "Swift"];

fn record(cx: &Context<'_, '_>, it: &Instruction<'_>, unread: &mut Unreadables) {
    let (source, span) = (cx.module.source, cx.span(it.text));
    let kind = it.opcode.trim_start_matches("#dbg_");
    let callee = format!("llvm.dbg.{kind}");
    let is_known = cx.setup.release.feature(FeatureName::Intrinsic(&callee)).is_some();
    let Some((place, operands)) = it.operands.split_last().filter(|_| is_known) else {
        let edit = Some(Edit::remove(source, span));
        unread.add(RECORD, "debug records", span, edit, SafeFix::DebugRecord);
        return;
    };
    let declaration =
        Declaration::new(&callee, Type::Void).taking(vec![Type::Metadata; operands.len()]);
    let call = declaration.call(operands.iter().map(|one| Value::Spelt(one.text.into())));
    let (call, declaration) = (format!("{call}, !dbg {}", place.text), declaration.to_string());
    let edit = Some(Edit::replace(span, call));
    if let Some(repair) = unread.add(RECORD, "debug records", span, edit, SafeFix::DebugRecord)
        && cx.module.function(&callee).is_none()
        && !repair.declarations.contains(&declaration)
    {
        repair.declarations.push(declaration);
    }
}

fn node(cx: &Context<'_, '_>, node: &Node<'_>, unread: &mut Unreadables) {
    const WEIGHTS: FeatureName = FeatureName::ExpectedBranchWeights;
    if let [kind, origin, ..] = &node.fields[..]
        && (kind.text, origin.text) == ("!\"branch_weights\"", "!\"expected\"")
        && cx.setup.lowers_anywhere(WEIGHTS) == Some(false)
    {
        let span = cx.span(origin.text);
        let edit = Some(Edit::remove_item(cx.module.source, span));
        unread.add(WEIGHTS, "`expected` in branch weights", span, edit, SafeFix::Metadata);
    }
    let Some(spelt) = node.kind else { return };
    let (source, kind) = (cx.module.source, spelt.trim_start_matches('!'));
    let feature = FeatureName::Node(kind);
    if cx.setup.is_unread(feature) {
        // Only `!DIAssignID()` has no fields, and an empty tuple is as distinct as it.
        let mut span = cx.span(spelt);
        let is_bare = node.fields.is_empty() && source[span.end..].starts_with("()");
        span.end += if is_bare { "()".len() } else { 0 };
        let edit = is_bare.then(|| Edit::replace(span, "!{}"));
        unread.add(feature, &format!("`{spelt}`"), span, edit, SafeFix::Metadata);
    }
    const UNTYPED: FeatureName = FeatureName::NodeSubprogramWithoutType;
    if kind == "DISubprogram" && node.field("type").is_none() && cx.setup.is_unread(UNTYPED) {
        let typed = |first: &Field<'_>| {
            Edit::insert(cx.span(first.text).start, "type: !DISubroutineType(types: !{}), ")
        };
        let (what, edit) = ("a `!DISubprogram` without `type`", node.fields.first().map(typed));
        unread.add(UNTYPED, what, cx.span(spelt), edit, SafeFix::Metadata);
    }
    for field in &node.fields {
        let Some(name) = field.name else { continue };
        let (feature, span) = (FeatureName::Field(kind, name), cx.span(field.text));
        if cx.setup.is_unread(feature) {
            let (edit, is_certain) = match (name, &field.value) {
                ("sourceLanguageName", Metadata::Literal(language)) => {
                    let language = language.trim_start_matches("DW_LNAME_");
                    let edit = Edit::replace(span, format!("language: DW_LANG_{language}"));
                    (edit, LANGUAGES.contains(&language))
                }
                _ => (Edit::remove_item(source, span), true),
            };
            let what = format!("`{name}` in `{spelt}`");
            unread.add(feature, &what, span, Some(edit), SafeFix::Metadata.only_if(is_certain));
        }
    }
}

pub fn check(cx: &Context<'_, '_>, unread: &mut Unreadables) {
    cx.module.metadata.iter().for_each(|definition| node(cx, &definition.node, unread));
    if cx.setup.is_unread(RECORD) {
        let records = cx.module.instructions().filter(|it| it.op.is_debug_record());
        records.for_each(|it| record(cx, it, unread));
    }
}
