//! Whether a constant fits its type.

use super::Verifier;
use crate::{
    ErrorKind, Type,
    tree::{Operand, Term},
    unescape,
};

impl<'a> Verifier<'_, 'a> {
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
            (_, Type::Other(_) | Type::Named(_)) | (Term::Asm(_) | Term::Other, _) => None,
            (Term::Integer, Type::Int(_)) => None,
            (Term::Integer, _) if ty.is_float() => misfit(&format!(": write `{text}.0`")),
            (Term::Integer, Type::Ptr(_)) if text == "0" => misfit(": write `null`"),
            (Term::Float, Type::Int(_)) if text.starts_with("0x") => {
                misfit(&format!(": a hexadecimal integer is written `u{text}`"))
            }
            (Term::Float, _) if operand.float().is_some() => None,
            (Term::Keyword, _) => match (text, ty) {
                ("true" | "false", Type::Int(1)) | ("null", Type::Ptr(_)) => None,
                ("true" | "false" | "null" | "none", _) | (_, Type::Label | Type::Void) => {
                    misfit("")
                }
                _ => None,
            },
            (Term::Bytes(contents), Type::Array(length, _)) => {
                count(unescape(contents).len(), *length)
            }
            (Term::Splat(member), Type::Vector(_, element))
                if self.same(&member.ty.ty, element) =>
            {
                None
            }
            (Term::Aggregate(members), _) => {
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
