//! Whether an operation takes the types that it is given.

use super::Verifier;
use crate::{
    ErrorKind, Type,
    opcode::{self, Form},
    tree::Instruction,
};

fn is_integer(ty: &Type) -> bool {
    matches!(ty.scalar(), Type::Int(_))
}

fn is_pointer(ty: &Type) -> bool {
    matches!(ty.scalar(), Type::Ptr(_))
}

fn lanes(ty: &Type) -> Option<u32> {
    if let Type::Vector(lanes, _) = ty { Some(*lanes) } else { None }
}

/// The one cast that turns `from` into `to` and keeps its sense, as a hint.
fn fitting_cast(from: &Type, to: &Type) -> Option<&'static str> {
    let is_narrower = to.scalar().bits() < from.scalar().bits();
    Some(match (from.scalar(), to.scalar()) {
        _ if from == to || lanes(from) != lanes(to) => return None,
        (Type::Ptr(_), Type::Ptr(_)) => "addrspacecast",
        (Type::Ptr(_), Type::Int(_)) => "ptrtoint",
        (Type::Int(_), Type::Ptr(_)) => "inttoptr",
        (Type::Int(_), Type::Int(_)) => ["zext", "trunc"][usize::from(is_narrower)],
        (a, b) if a.is_float() && b.is_float() && a.bits() != b.bits() => {
            ["fpext", "fptrunc"][usize::from(is_narrower)]
        }
        _ => return None,
    })
}

fn is_valid_cast(opcode: &str, from: &Type, to: &Type) -> bool {
    let same_shape = lanes(from) == lanes(to);
    match opcode {
        "bitcast" if is_pointer(from) || is_pointer(to) => {
            from.scalar() == to.scalar() && lanes(from).unwrap_or(1) == lanes(to).unwrap_or(1)
        }
        "bitcast" => from.bits().is_some() && from.bits() == to.bits(),
        "fptoui" | "fptosi" => same_shape && from.scalar().is_float() && is_integer(to),
        "uitofp" | "sitofp" => same_shape && is_integer(from) && to.scalar().is_float(),
        "sext" => fitting_cast(from, to) == Some("zext"),
        "ptrtoaddr" => fitting_cast(from, to) == Some("ptrtoint"),
        _ => fitting_cast(from, to) == Some(opcode),
    }
}

impl<'a> Verifier<'_, 'a> {
    pub(super) fn operation(&mut self, it: &Instruction<'a>) {
        it.ty.iter().for_each(|ty| self.spelt(ty));
        let is_judged = |ty: &Type| match self.module.resolve(ty).scalar() {
            Type::Other(_) | Type::Named(_) => false,
            Type::Struct(_) | Type::Packed(_) => true,
            _ => !matches!(ty, Type::Named(_)),
        };
        let mut types = it.operands.iter().map(|operand| &operand.ty).chain(&it.ty);
        if let Some(fault) =
            types.all(|spelt| is_judged(&spelt.ty)).then(|| self.fault(it)).flatten()
        {
            self.report(ErrorKind::Type, it.core, fault);
        }
        if let Some(name) = it.result.filter(|_| self.module.result_type(it) == Some(Type::Void)) {
            let message = format!("this `{}` has no result to call `{}`", it.opcode, name.0);
            self.report(ErrorKind::Type, name.0, message);
        }
        let alignment = it.clauses.iter().find(|word| word.name == "align");
        let is_power = |text: &str| text.parse().is_ok_and(u64::is_power_of_two);
        match alignment {
            Some(word) if !word.argument.is_some_and(is_power) => {
                self.report(ErrorKind::Type, word.text, "an alignment is a power of two");
            }
            None if it.word("atomic").is_some() => {
                let message = format!("an atomic `{}` needs `, align N`", it.opcode);
                self.report(ErrorKind::Type, it.core, message);
            }
            _ => {}
        }
        let forbidden: &[&str] = match it.opcode {
            "load" => &["release", "acq_rel"],
            "store" => &["acquire", "acq_rel"],
            "fence" => &["unordered", "monotonic"],
            "atomicrmw" | "cmpxchg" => &["unordered"],
            _ => &[],
        };
        if let Some(word) = forbidden.iter().find_map(|ordering| it.word(ordering)) {
            let message = format!("a `{}` cannot be `{}`", it.opcode, word.name);
            self.report(ErrorKind::Type, word.text, message);
        }
    }

    fn fault(&self, it: &Instruction<'a>) -> Option<String> {
        let opcode = it.opcode;
        let operand = |at: usize| it.operands.get(at).map(|operand| &operand.ty.ty);
        let own = it.ty.as_ref().map(|spelt| &spelt.ty);
        let needs = |at: usize, fits: &dyn Fn(&Type) -> bool, what: &str| {
            let ty = operand(at).filter(|ty| !fits(ty))?;
            Some(format!("`{opcode}` takes {what} here, not `{ty}`"))
        };
        let equals = |at: usize, wanted: &Type| {
            needs(at, &|ty| self.same(ty, wanted), "one type").map(|_| {
                format!("`{opcode}` takes `{wanted}` here, not `{}`", it.operands[at].ty.ty)
            })
        };
        let pointer = |at| needs(at, &|ty| matches!(ty, Type::Ptr(_)), "a pointer");
        let vector = || needs(0, &|ty| lanes(ty).is_some(), "a vector");
        let floats = |at| needs(at, &|ty| ty.scalar().is_float(), "floating-point values");
        match (opcode, opcode::form(opcode)?) {
            (_, Form::IntegerBinary) => needs(0, &is_integer, "integers"),
            (_, Form::FloatBinary) | ("fneg" | "fcmp", _) => floats(0),
            ("icmp", _) => needs(0, &|ty| is_integer(ty) || is_pointer(ty), "integers or pointers"),
            (_, Form::Cast) if !is_valid_cast(opcode, operand(0)?, own?) => {
                let (from, to) = (operand(0)?, own?);
                let hint = fitting_cast(from, to).map(|cast| format!(": `{cast}` does"));
                Some(format!(
                    "`{opcode}` cannot turn `{from}` into `{to}`{}",
                    hint.unwrap_or_default()
                ))
            }
            ("select", _) => needs(0, &|ty| *ty.scalar() == Type::Int(1), "`i1`")
                .or_else(|| equals(2, operand(1)?)),
            ("br", _) if it.operands.len() == 3 => equals(0, &Type::Int(1)),
            ("switch", _) => needs(0, &is_integer, "an integer").or_else(|| {
                (2..it.operands.len()).step_by(2).find_map(|at| equals(at, operand(0)?))
            }),
            ("load", _) => pointer(0),
            ("store", _) => pointer(1),
            ("cmpxchg", _) => pointer(0)
                .or_else(|| needs(1, &|ty| !ty.is_float(), "an integer or a pointer"))
                .or_else(|| equals(2, operand(1)?)),
            ("atomicrmw", _) => pointer(0).or_else(|| match it.flags.last()?.name {
                "xchg" => None,
                operation if operation.starts_with('f') => floats(1),
                _ => needs(1, &is_integer, "an integer"),
            }),
            ("extractelement", _) => vector(),
            ("insertelement", _) => vector().or_else(|| equals(1, operand(0)?.scalar())),
            ("shufflevector", _) => vector().or_else(|| equals(1, operand(0)?)),
            ("extractvalue" | "insertvalue", _) => {
                let step = |ty, &at: &u32| {
                    lanes(ty).is_none().then(|| self.module.member(ty, at.into()))?
                };
                match it.indices.iter().try_fold(operand(0)?, step) {
                    Some(member) => equals(1, member),
                    None => Some(format!("`{}` has no member at these indices", operand(0)?)),
                }
            }
            ("getelementptr", _) => needs(0, &is_pointer, "a pointer")
                .or_else(|| {
                    (1..it.operands.len()).find_map(|at| needs(at, &is_integer, "integers"))
                })
                .or_else(|| self.path_fault(it, own?)),
            ("call", _) => {
                let Type::Function(_, parameters, variadic) = own? else { return None };
                let (wanted, given) = (parameters.len(), it.operands.len());
                if given < wanted || given > wanted && !variadic {
                    return Some(format!("`{}` takes {wanted} arguments, not {given}", own?));
                }
                parameters.iter().enumerate().find_map(|(at, wanted)| equals(at, wanted))
            }
            _ => None,
        }
    }

    fn path_fault<'t>(&'t self, it: &Instruction<'a>, mut ty: &'t Type) -> Option<String> {
        for index in it.operands.iter().skip(2) {
            let member = match self.module.resolve(ty) {
                Type::Array(_, element) | Type::Vector(_, element) => Some(&**element),
                Type::Named(_) | Type::Other(_) => return None,
                _ if lanes(&index.ty.ty).is_some() => return None,
                _ => index.integer().and_then(|at| self.module.member(ty, at.try_into().ok()?)),
            };
            match member {
                Some(member) => ty = member,
                None => return Some(format!("`{ty}` has no member `{}`", index.text)),
            }
        }
        None
    }
}
