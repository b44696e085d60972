//! Whether an instruction has the flags, orderings and clauses that it is given, in any release.

use super::Verifier;
use crate::{
    AtomicOrdering, ErrorKind, Opcode, Type, keyword,
    tree::{Attribute, Instruction},
};

/// Besides those of fast math. The flags of an access to memory come in this order.
fn flags_of(opcode: Opcode) -> &'static [&'static str] {
    match opcode {
        Opcode::Add | Opcode::Sub | Opcode::Mul | Opcode::Shl | Opcode::Trunc => &["nuw", "nsw"],
        Opcode::UDiv | Opcode::SDiv | Opcode::LShr | Opcode::AShr => &["exact"],
        Opcode::Or => &["disjoint"],
        Opcode::ZExt | Opcode::UiToFp => &["nneg"],
        Opcode::ICmp => &["samesign"],
        Opcode::GetElementPtr => &["inbounds", "nusw", "nuw"],
        Opcode::Alloca => &["inalloca", "swifterror"],
        Opcode::Load | Opcode::Store => &["atomic", "volatile", "elementwise"],
        Opcode::CmpXchg => &["weak", "volatile"],
        Opcode::AtomicRmw => &["volatile", "elementwise"],
        _ => &[],
    }
}

fn flags_of_expression(opcode: Opcode) -> &'static [&'static str] {
    match opcode {
        Opcode::GetElementPtr => &["inbounds", "nusw", "nuw", "inrange"],
        // `disjoint` is for the instruction alone.
        _ if opcode.is_integer_binary() && opcode != Opcode::Or => flags_of(opcode),
        _ => &[],
    }
}

impl<'a> Verifier<'_, 'a> {
    fn holds_floats(&self, ty: &Type) -> bool {
        match ty {
            Type::Array(_, element) => self.holds_floats(element),
            Type::Struct(fields) | Type::Packed(fields) => {
                fields.first().is_some_and(|first| first.scalar().is_any_float())
                    && fields.iter().all(|field| *field == fields[0])
            }
            _ => ty.scalar().is_any_float() || !self.is_judged(ty),
        }
    }

    fn takes_fast_math(&self, it: &Instruction<'a>) -> bool {
        match it.op {
            Opcode::FNeg | Opcode::FCmp => true,
            Opcode::FpTrunc | Opcode::FpExt | Opcode::UiToFp | Opcode::SiToFp => true,
            Opcode::Call | Opcode::Phi | Opcode::Select => {
                self.module.result_type(it).is_none_or(|ty| self.holds_floats(&ty))
            }
            op => op.is_float_binary(),
        }
    }

    pub(super) fn flags(&mut self, it: &Instruction<'a>, is_expression: bool) {
        let opcode = it.op;
        let known = if is_expression { flags_of_expression(opcode) } else { flags_of(opcode) };
        let is_ordered = opcode == Opcode::Alloca || opcode.is_access();
        let takes_fast_math = !is_expression && self.takes_fast_math(it);
        let mut seen: Vec<usize> = Vec::new();
        for flag in it.flags.iter().filter(|word| keyword::is_flag(word.name)) {
            let name = flag.name;
            let message = match known.iter().position(|&one| one == name) {
                None if keyword::is_fast_math(name) && takes_fast_math => continue,
                None if keyword::is_fast_math(name)
                    && matches!(opcode, Opcode::Call | Opcode::Phi | Opcode::Select) =>
                {
                    let message = format!("this `{opcode}` cannot be `{name}`: it gives no float");
                    self.report(ErrorKind::Type, flag.text, message);
                    continue;
                }
                // A call's other words have slots of their own.
                None if it.callee.is_some() && !keyword::is_fast_math(name) => continue,
                None => format!("`{opcode}` cannot be `{name}`"),
                Some(at) if seen.contains(&at) && opcode == Opcode::GetElementPtr => continue,
                Some(at) if seen.contains(&at) => format!("`{name}` stands twice"),
                Some(at) => match seen.last() {
                    Some(&before) if is_ordered && before > at => {
                        format!("`{name}` must come before `{}`", known[before])
                    }
                    _ => {
                        seen.push(at);
                        continue;
                    }
                },
            };
            self.report(ErrorKind::Syntax, flag.text, message);
        }
    }

    pub(super) fn clauses(&mut self, it: &Instruction<'a>) {
        let mut room: &[&str] =
            if it.op == Opcode::Alloca { &["align", "addrspace"] } else { &["align"] };
        for clause in &it.clauses {
            match room.iter().position(|&name| name == clause.name) {
                // LLVM takes the last of an access's alignments.
                Some(_) if it.op != Opcode::Alloca => {}
                Some(at) => room = &room[at + usize::from(clause.name == "align")..],
                None => {
                    let message = format!("`{}` cannot stand here in `{}`", clause.name, it.opcode);
                    self.report(ErrorKind::Syntax, clause.text, message);
                }
            }
            match clause.name {
                "align" => self.alignment(clause),
                _ => self.argument(clause),
            }
        }
        if it.clauses.is_empty() && it.flags.iter().any(|flag| flag.name == "atomic") {
            let message = format!("an atomic `{}` needs `, align N`", it.opcode);
            self.report(ErrorKind::Type, it.core, message);
        }
    }

    pub(super) fn orderings(&mut self, it: &Instruction<'a>) {
        use AtomicOrdering::*;
        let forbidden: &[&[AtomicOrdering]] = match it.op {
            Opcode::Load => &[&[Release, AcqRel]],
            Opcode::Store => &[&[Acquire, AcqRel]],
            Opcode::Fence => &[&[Unordered, Monotonic]],
            Opcode::AtomicRmw => &[&[Unordered]],
            Opcode::CmpXchg => &[&[Unordered], &[Unordered, Release, AcqRel]],
            _ => return,
        };
        let (scopes, orderings): (Vec<&Attribute<'a>>, Vec<_>) =
            it.attributes.iter().partition(|word| word.name == "syncscope");
        for (at, (word, forbidden)) in orderings.iter().zip(forbidden).enumerate() {
            if forbidden.iter().any(|ordering| ordering.name() == word.name) {
                let when = if at == 0 { "" } else { " when it fails" };
                let message = format!("a `{}` cannot be `{}`{when}", it.opcode, word.name);
                self.report(ErrorKind::Type, word.text, message);
            }
        }
        for scope in scopes {
            let name = scope.argument.and_then(|text| text.strip_prefix('"')?.strip_suffix('"'));
            if name.is_none_or(|name| name.contains('"')) {
                let message = "a scope is one string, as in `syncscope(\"block\")`";
                self.report(ErrorKind::Syntax, scope.text, message);
            }
        }
    }
}
