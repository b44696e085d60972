//! Inline asm that does what a call of an intrinsic does.

use super::{Binding, Effects, InlineAsm, Piece, Role, Style, binding::natural_count, build};
use crate::{call::Call, overlays::overlays};
use llvm_ir_parser::Type;
use ptx_explorer_measured::{Release, Signature, Slot, Template};
use ptx_explorer_ptx::TokenKind;
use ptx_explorer_written::Lack;

/// What the attributes promise, and what they fail to.
fn declared_effects(release: &Release, signature: &Signature) -> Effects {
    if signature.pattern.is_some() {
        return Effects::default();
    }
    let has = |word: &str| signature.attributes.iter().any(|attribute| attribute == word);
    let overlaid = |lack| overlays(release, signature).any(|one| one.lacks == lack);
    let is_pure = has("memory(none)") || has("readnone");
    let is_private = has("inaccessiblememonly") || has("memory(inaccessiblemem: readwrite)");
    let convergent = has("convergent") || overlaid(Lack::Convergent);
    let memory = !is_pure && !is_private || overlaid(Lack::Memory);
    Effects {
        side_effect: !is_pure || convergent || signature.results.is_empty(),
        memory,
        convergent,
    }
}

impl InlineAsm {
    /// `template` has its holes filled. `width` gives the register of an operand, and `value` its
    /// IR. `None` for PTX that has no instruction, or temporaries, or that names a symbol.
    pub(crate) fn for_call<'w>(
        release: &Release,
        call: &Call<'_>,
        template: &Template,
        width: impl Fn(usize) -> Option<&'w str>,
        value: impl Fn(usize) -> String,
        style: &Style,
    ) -> Option<Self> {
        let takes_symbol = call.operands.iter().any(|(_, argument)| argument.is_address());
        if template.0.is_empty()
            || takes_symbol
            || call.is_kernel_property()
            || call.signature.pattern.as_ref().is_some_and(|one| one.uses_stack)
        {
            return None;
        }
        let binding = |role, ty: &Type, value, registers, is_short| Binding {
            role,
            ty: ty.clone(),
            value,
            registers,
            cast_to: None,
            is_short,
        };
        let (mut parts, mut results) = (vec![0; call.operands.len()], 0);
        for slot in template.slots() {
            let (count, part) = match slot {
                Slot::Operand { position, part } => (parts.get_mut(position)?, part),
                Slot::Result { part } => (&mut results, part),
                Slot::Hole { .. } | Slot::Temporary(_) => return None,
            };
            *count = (part.unwrap_or(0) + 1).max(*count);
        }
        let used: Vec<usize> = (0..parts.len()).filter(|&at| parts[at] > 0).collect();
        let input = |&at: &usize| {
            binding(
                Role::Input,
                &call.operands[at].0,
                value(at),
                parts[at],
                width(at) == Some("b32"),
            )
        };
        let mut bindings: Vec<Binding> = used.iter().map(input).collect();

        let fields = match &call.result {
            Type::Void => &[][..],
            Type::Struct(fields) => fields,
            other => std::slice::from_ref(other),
        };
        // A pointer that comes out is as wide as the one that went in.
        let is_short = bindings.iter().any(|one| matches!(one.ty, Type::Ptr(_)) && one.is_short);
        let mut places = Vec::new();
        for field in fields {
            let registers = if fields.len() == 1 { results } else { natural_count(field) };
            places.extend((0..registers).map(|part| (bindings.len(), part)));
            bindings.push(binding(Role::Output, field, String::new(), registers, is_short));
        }
        if places.len() != results || results == 0 && !fields.is_empty() {
            return None;
        }

        let mut text = Vec::new();
        for (at, line) in template.0.iter().enumerate() {
            text.extend((at > 0).then(|| Piece::Text(" ".into())));
            for token in line.tokens() {
                text.push(
                    match Slot::parse(token.text).filter(|_| token.kind == TokenKind::Register) {
                        Some(Slot::Operand { position, part }) => {
                            Piece::Register(used.binary_search(&position).ok()?, part.unwrap_or(0))
                        }
                        Some(Slot::Result { part }) => places
                            .get(part.unwrap_or(0))
                            .map(|&(at, part)| Piece::Register(at, part))?,
                        _ => Piece::Text(token.text.into()),
                    },
                );
            }
        }
        let (seen, declared) =
            (Effects::of(&template.0), declared_effects(release, call.signature));
        let effects = Effects {
            side_effect: seen.side_effect || declared.side_effect,
            memory: seen.memory || declared.memory,
            convergent: seen.convergent || declared.convergent,
        };
        build(&text, &bindings, effects, style).ok()
    }
}
