//! Whether a constant fits its type.

use super::{
    Verifier,
    types::{is_abstract, is_token},
};
use crate::{
    ErrorKind, Type,
    tree::{Operand, Term},
    unescape,
};

/// Whether an aggregate's brackets are those of its type.
fn has_brackets_of(text: &str, ty: &Type) -> bool {
    let is_packed = text.strip_prefix('<').is_some_and(|rest| rest.trim_start().starts_with('{'));
    match ty {
        Type::Array(..) => text.starts_with('['),
        Type::Struct(_) => text.starts_with('{'),
        Type::Packed(_) => is_packed,
        Type::Vector(..) => text.starts_with('<') && !is_packed,
        _ => false,
    }
}

/// The types wider than `double` have only hexadecimal literals, each with its letter.
fn is_wide_literal(text: &str, ty: &Type) -> bool {
    let Type::Other(name) = ty else { return false };
    let classic = [("0xK", "x86_fp80"), ("0xL", "fp128"), ("0xM", "ppc_fp128")];
    let own = classic.iter().find(|(start, _)| text.starts_with(start));
    own.map_or(!text.starts_with("0xH") && !text.starts_with("0xR"), |one| one.1 == name)
}

impl<'a> Verifier<'_, 'a> {
    pub(super) fn not_local(&mut self, part: &Operand<'a>) {
        if matches!(part.value, Term::Local(_)) {
            let message =
                format!("`{}` is a local value, and only a constant can stand here", part.text);
            self.report(ErrorKind::Type, part.text, message);
        }
    }

    pub(super) fn constant(&mut self, operand: &Operand<'a>) {
        let (text, spelt) = (operand.text, &operand.ty.ty);
        let ty = self.module.resolve(spelt);
        let count = |given: usize, wanted: u64| {
            (given as u64 != wanted)
                .then(|| format!("`{spelt}` has {wanted} members, and this constant has {given}"))
        };
        let misfit = |hint: &str| {
            let shown = &text[..text.floor_char_boundary(40)];
            Some(format!("`{shown}` is not a constant of type `{spelt}`{hint}"))
        };
        let fault = match (&operand.value, ty) {
            (Term::Asm(_), _) => Some("inline asm can only be called".into()),
            (Term::Other, Type::Ptr(_)) => return self.named_globals(text),
            _ if !self.is_judged(ty) => None,
            (Term::Integer, Type::Int(_)) => None,
            (Term::Integer, _) if ty.is_float() => misfit(&format!(": write `{text}.0`")),
            (Term::Integer, Type::Ptr(_)) if text == "0" => misfit(": write `null`"),
            (Term::Float, Type::Int(_)) if text.starts_with("0x") => {
                misfit(&format!(": a hexadecimal integer is written `u{text}`"))
            }
            (Term::Float, _) if operand.float().is_some() => None,
            (Term::Float, _) if ty.is_any_float() && is_wide_literal(text, ty) => None,
            (Term::Keyword, _) => match (text, ty) {
                ("none" | "undef" | "poison" | "zeroinitializer", _) if is_token(ty) => None,
                ("true" | "false", Type::Int(1)) | ("null", Type::Ptr(_)) => None,
                ("true" | "false" | "null" | "none", _) => misfit(""),
                _ if is_abstract(ty) => misfit(""),
                _ => None,
            },
            (Term::Bytes(contents), Type::Array(length, byte))
                if **byte == Type::Int(8) || !self.is_judged(byte) =>
            {
                count(unescape(contents).len(), *length)
            }
            (Term::Splat(member), Type::Vector(_, element))
                if self.same(&member.ty.ty, element) =>
            {
                return self.not_local(member);
            }
            (Term::Aggregate(members), _) if has_brackets_of(text, ty) => {
                for (at, member) in members.iter().enumerate() {
                    let wanted = self.module.member(ty, at as u64);
                    if let Some(wanted) = wanted.filter(|wanted| !self.same(wanted, &member.ty.ty))
                    {
                        let message = format!("this member of `{spelt}` has the type `{wanted}`");
                        self.report(ErrorKind::Type, member.ty.text, message);
                    } else if matches!(member.value, Term::Local(_)) {
                        let message = "a constant cannot hold a local value: use `insertelement` \
                                       or `insertvalue`";
                        self.report(ErrorKind::Type, member.text, message);
                    }
                }
                match ty {
                    Type::Array(length, _) => count(members.len(), *length),
                    Type::Vector(lanes, _) => count(members.len(), (*lanes).into()),
                    Type::Struct(all) | Type::Packed(all) => count(members.len(), all.len() as u64),
                    _ => misfit(""),
                }
            }
            _ => misfit(""),
        };
        fault.into_iter().for_each(|message| self.report(ErrorKind::Type, text, message));
    }
}
