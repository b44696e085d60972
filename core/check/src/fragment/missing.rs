//! Supplies what a fragment uses and does not define.

use super::marks::FUNCTION;
use crate::calls::CallShape;
use indexmap::IndexMap;
use llvm_ir_parser::{
    Opcode, TokenKind, Type, parse, tokens,
    tree::{Attachment, Function, Instruction, Metadata, Module, Name, Term},
};
use ptx_explorer_source::{Edit, newline};
use std::collections::HashSet;

/// `%12` becomes `%n.12`, for a fragment's numbers neither start at 0 nor follow each other.
pub const NUMBERED: &str = "%n.";

fn spelt(name: Name<'_>) -> String {
    name.number().map_or_else(|| name.0.to_owned(), |number| format!("{NUMBERED}{number}"))
}

fn label(name: Name<'_>) -> String {
    format!("{}:", &spelt(name)[1..])
}

fn complete_body(module: &Module<'_>, function: &Function<'_>) -> Vec<Edit> {
    let (source, newline, mut edits) = (module.source, newline(module.source), Vec::new());
    let is_ours = function.name.key().starts_with(FUNCTION);
    let labels = function.blocks.iter().filter_map(|block| block.label);
    let results = function.instructions().filter_map(|it| it.result);
    let parameters = function.parameters.iter().filter_map(|one| one.name);
    let mut defined: HashSet<_> = labels.chain(results).chain(parameters).map(Name::key).collect();

    // A `phi` that comes from blocks which are not here is a value from outside.
    let comes_from_outside = |it: &&Instruction<'_>| {
        let mut edges = it.operands.iter().filter(|one| one.ty.ty == Type::Label);
        is_ours && it.op == Opcode::Phi && edges.any(|one| !defined.contains(&Name(one.text).key()))
    };
    let dropped: Vec<_> = function.instructions().filter(comes_from_outside).collect();
    for it in &dropped {
        edits.push(Edit::remove(source, module.span(it.text)));
        it.result.iter().for_each(|name| _ = defined.remove(&name.key()));
    }
    let is_dropped = |at: usize| {
        let after = dropped.partition_point(|it| module.span(it.text).start <= at);
        dropped[..after].last().is_some_and(|it| at < module.span(it.text).end)
    };
    let is_kept = |it: &&Instruction<'_>| !is_dropped(module.span(it.text).start);
    let (mut used, mut outside, mut blocks) = (HashSet::new(), IndexMap::new(), IndexMap::new());
    for it in function.instructions().filter(is_kept).filter(|it| !it.op.is_debug_record()) {
        it.walk(&mut |operand| {
            let Term::Local(name) = operand.value else { return };
            used.insert(name.key());
            match &operand.ty.ty {
                _ if defined.contains(&name.key()) => {}
                Type::Label => _ = blocks.insert(name.key(), label(name)),
                ty => {
                    let ty = Some(operand.ty.text)
                        .filter(|text| !text.is_empty())
                        .map_or(ty.to_string(), str::to_owned);
                    outside.entry(name.key()).or_insert(format!("{ty} {}", spelt(name)));
                }
            }
        });
    }

    let returns =
        function.instructions().find(|it| it.op == Opcode::Ret).and_then(|it| it.operands.first());
    let result = returns.filter(|_| is_ours).map_or(&function.result, |value| &value.ty);
    let leave = match result.ty {
        Type::Void => format!("  ret void{newline}"),
        _ => format!("  ret {} undef{newline}", result.text),
    };
    let (mut kept_alive, mut end) = (false, String::new());
    for it in function.instructions().filter(is_kept).filter(|it| is_ours && it.op != Opcode::Phi) {
        // Else LLVM would delete what the fragment is about.
        let unused = it.result.filter(|name| !used.contains(&name.key()));
        if let Some((name, ty)) = unused.zip(module.result_type(it)).filter(|_| !it.is_terminator())
        {
            let line =
                format!("{newline}  store volatile {ty} {}, ptr %{FUNCTION}.results", spelt(name));
            let after = module.span(it.text).end;
            let rest = source[after..].find(['\r', '\n']).unwrap_or(0);
            edits.push(Edit::insert(after + rest, line));
            kept_alive = true;
        }
    }
    if !function.instructions().last().is_some_and(Instruction::is_terminator) {
        end += &leave;
    }
    end.extend(blocks.values().map(|label| format!("{label}{newline}{leave}")));
    edits.extend((!end.is_empty()).then(|| Edit::insert(module.span(function.text).end - 1, end)));
    if !is_ours {
        // Its own numbers are in order, and a block that it lacks keeps the one that it has.
        edits.iter_mut().for_each(|edit| edit.text = edit.text.replace(&NUMBERED[1..], ""));
        return edits;
    }

    let mut parameters: Vec<_> = outside.into_values().collect();
    parameters.extend(kept_alive.then(|| format!("ptr %{FUNCTION}.results")));
    let head = format!("define {} {}({})", result.text, function.name.0, parameters.join(", "));
    edits.push(Edit::replace(module.span(function.head), head));
    let first = function.blocks.first().and_then(|block| block.label);
    if let Some(first) = first.filter(|first| used.contains(&first.key())) {
        let name = spelt(first);
        let name = name.strip_suffix(':').map_or(name.clone(), |bare| format!("%{bare}"));
        edits.push(Edit::insert(module.span(first.0).start, format!("  br label {name}{newline}")));
    }
    for token in tokens(function.text).filter(|token| Name(token.text).number().is_some()) {
        let at = module.span(token.text).start;
        match token.kind {
            _ if is_dropped(at) => {}
            TokenKind::Local => edits.push(Edit::insert(at + 1, &NUMBERED[1..])),
            TokenKind::Label => edits.push(Edit::insert(at, &NUMBERED[1..])),
            _ => {}
        }
    }
    edits
}

/// Parameters, blocks and a way out, for each function.
pub fn locals(source: &str) -> Vec<Edit> {
    let (module, _) = parse(source);
    let closed = module.defined_functions().filter(|one| one.text.ends_with('}'));
    closed.flat_map(|function| complete_body(&module, function)).collect()
}

/// For a symbol that `it` names with the type `ty`. It keeps the user's spelling of the name.
fn declaration<'a>(module: &Module<'a>, it: &Instruction<'a>, name: Name<'a>, ty: &Type) -> String {
    let call = CallShape::of_call(module, it).filter(|_| it.called() == Some(name));
    match (call, it.ty.as_ref().map(|spelt| &spelt.ty), ty) {
        (Some(_), Some(Type::Function(result, fixed, true)), _) => {
            let fixed: String = fixed.iter().map(|ty| format!("{ty}, ")).collect();
            format!("declare {result} {}({fixed}...)", name.0)
        }
        (Some(call), ..) => call.declaration().to_string(),
        (None, _, Type::Ptr(space)) => {
            format!("{} = external addrspace({space}) global [0 x i8], align 16", name.0)
        }
        _ => format!("{} = external global i8", name.0),
    }
}

/// Declares functions and variables, and drops references to metadata that is not here.
pub fn globals(source: &str) -> Vec<Edit> {
    let ((module, _), mut edits, mut lines) = (parse(source), Vec::new(), IndexMap::new());
    let dangles = |metadata: &Metadata<'_>| {
        matches!(metadata, Metadata::Reference(_)) && module.follow(metadata).is_none()
    };
    let dangling = |attachment: &&Attachment<'_>| dangles(&attachment.value);
    for function in &module.functions {
        let own = function.attachments.iter().filter(dangling);
        edits.extend(own.map(|one| Edit::remove(source, module.span(one.text))));
        for it in function.instructions() {
            let mut values = it.operands.iter().map(|one| &one.value);
            if values.any(|value| matches!(value, Term::Metadata(inner) if dangles(inner))) {
                edits.push(Edit::remove(source, module.span(it.text)));
                continue;
            }
            let attachments = it.attachments.iter().filter(dangling);
            edits.extend(attachments.map(|one| Edit::remove_item(source, module.span(one.text))));
            it.walk(&mut |operand| {
                let Term::Global(name) = operand.value else { return };
                let key = name.key();
                if module.function(&key).is_some() || module.global(&key).is_some() {
                    return;
                }
                lines.entry(key).or_insert_with(|| declaration(&module, it, name, &operand.ty.ty));
            });
        }
    }
    if !lines.is_empty() {
        edits.push(Edit::append(source, &Vec::from_iter(lines.into_values())));
    }
    edits
}
