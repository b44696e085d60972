//! Whether an operation takes the types that it is given.

use super::{
    Verifier,
    types::{float_bits, is_abstract},
};
use crate::{
    AtomicOperation, ErrorKind, Opcode, Type,
    tree::{Instruction, Operand, Term},
};
use std::collections::HashSet;

fn is_integer(ty: &Type) -> bool {
    matches!(ty.scalar(), Type::Int(_))
}

fn is_pointer(ty: &Type) -> bool {
    matches!(ty.scalar(), Type::Ptr(_))
}

/// The width of a number, or of a vector of numbers.
fn bits(ty: &Type) -> Option<u64> {
    let lane = float_bits(ty.scalar()).or(ty.scalar().bits())?;
    lane.checked_mul(ty.lanes().unwrap_or(1).into())
}

/// The one cast that turns `from` into `to` and keeps its sense, as a hint.
fn fitting_cast(from: &Type, to: &Type) -> Option<Opcode> {
    let is_narrower = bits(to.scalar()) < bits(from.scalar());
    Some(match (from.scalar(), to.scalar()) {
        _ if from == to || from.lanes() != to.lanes() => return None,
        (Type::Ptr(_), Type::Ptr(_)) => Opcode::AddrSpaceCast,
        (Type::Ptr(_), Type::Int(_)) => Opcode::PtrToInt,
        (Type::Int(_), Type::Ptr(_)) => Opcode::IntToPtr,
        (Type::Int(_), Type::Int(_)) => [Opcode::ZExt, Opcode::Trunc][usize::from(is_narrower)],
        (a, b) if a.is_any_float() && b.is_any_float() && bits(a) != bits(b) => {
            [Opcode::FpExt, Opcode::FpTrunc][usize::from(is_narrower)]
        }
        _ => return None,
    })
}

fn is_valid_cast(opcode: Opcode, from: &Type, to: &Type) -> bool {
    let same_shape = from.lanes() == to.lanes();
    match opcode {
        Opcode::BitCast if is_pointer(from) || is_pointer(to) => {
            from.scalar() == to.scalar() && from.lanes().unwrap_or(1) == to.lanes().unwrap_or(1)
        }
        Opcode::BitCast => bits(from).is_some() && bits(from) == bits(to),
        Opcode::FpToUi | Opcode::FpToSi => {
            same_shape && from.scalar().is_any_float() && is_integer(to)
        }
        Opcode::UiToFp | Opcode::SiToFp => {
            same_shape && is_integer(from) && to.scalar().is_any_float()
        }
        Opcode::SExt => fitting_cast(from, to) == Some(Opcode::ZExt),
        Opcode::PtrToAddr => fitting_cast(from, to) == Some(Opcode::PtrToInt),
        _ => fitting_cast(from, to) == Some(opcode),
    }
}

fn mask_fault(mask: &Operand<'_>, source: &Type) -> Option<String> {
    if mask.ty.ty.lanes().is_none() || *mask.ty.ty.scalar() != Type::Int(32) {
        return Some(format!(
            "the mask of `shufflevector` is a vector of `i32`, not `{}`",
            mask.ty.ty
        ));
    }
    let chosen = match &mask.value {
        Term::Aggregate(members) => &members[..],
        Term::Splat(member) => std::slice::from_ref(&**member),
        Term::Keyword => &[],
        _ => return Some("the mask of `shufflevector` must be a constant".into()),
    };
    let count = 2 * i128::from(source.lanes()?);
    let is_lane = |one: &&Operand<'_>| match one.integer() {
        Some(lane) => (0..count).contains(&lane),
        None => one.value == Term::Keyword,
    };
    let wrong = chosen.iter().find(|one| !is_lane(one))?;
    Some(format!("`shufflevector` has {count} lanes to choose from, and no lane `{}`", wrong.text))
}

fn case_fault(switch: &Instruction<'_>) -> Option<String> {
    let mut seen = HashSet::new();
    for case in switch.operands.iter().skip(2).step_by(2) {
        match case.integer() {
            Some(value) if !seen.insert(value) && case.ty.ty.bits() <= Some(128) => {
                return Some(format!("this `switch` has the case `{}` twice", case.text));
            }
            None if !matches!(case.value, Term::Integer | Term::Expression(_)) => {
                return Some(format!("a case of `switch` is a number, not `{}`", case.text));
            }
            _ => {}
        }
    }
    None
}

/// Whether the operand at `at` is a block. `None` for an argument, which may be anything.
fn is_block(it: &Instruction<'_>, at: usize) -> Option<bool> {
    Some(match it.op {
        Opcode::Br => at > 0 || it.operands.len() == 1,
        Opcode::Switch | Opcode::Phi => at % 2 == 1,
        Opcode::IndirectBr => at > 0,
        Opcode::Invoke if at + 2 >= it.operands.len() => true,
        Opcode::Call | Opcode::Invoke | Opcode::CallBr => return None,
        opcode if opcode.is_debug_record() => return None,
        _ => false,
    })
}

fn block_fault(it: &Instruction<'_>) -> Option<String> {
    it.operands.iter().enumerate().find_map(|(at, operand)| {
        let ty = &operand.ty.ty;
        match is_block(it, at)? {
            true if *ty != Type::Label => {
                Some(format!("`{}` takes a `label` here, not `{ty}`", it.opcode))
            }
            false if is_abstract(ty) => Some(format!("`{}` cannot take `{ty}`", it.opcode)),
            _ => None,
        }
    })
}

impl<'a> Verifier<'_, 'a> {
    pub(super) fn operation(&mut self, it: &Instruction<'a>) {
        match (&it.ty, it.op) {
            (Some(ty), op) if op.is_call() && !matches!(ty.ty, Type::Function(..)) => {
                self.of_result(ty);
            }
            (Some(ty), _) => self.spelt(ty),
            _ => {}
        }
        let held = match it.op {
            Opcode::Alloca | Opcode::Load => it.ty.as_ref(),
            Opcode::GetElementPtr if it.operands.len() > 1 => it.ty.as_ref(),
            Opcode::Store => it.operands.first().map(|value| &value.ty),
            _ => None,
        };
        if let Some(held) = held {
            self.needs_size(&held.ty, held.text, it.op.name());
        }
        let mut types = it.operands.iter().map(|operand| &operand.ty).chain(&it.ty);
        let is_judged = types.all(|spelt| self.is_judged(&spelt.ty));
        if let Some(fault) = is_judged.then(|| self.fault(it).or_else(|| block_fault(it))).flatten()
        {
            self.report(ErrorKind::Type, it.core, fault);
        }
        if let Some(name) = it.result.filter(|_| self.module.result_type(it) == Some(Type::Void)) {
            let message = format!("this `{}` has no result to call `{}`", it.opcode, name.0);
            self.report(ErrorKind::Type, name.0, message);
        }
    }

    fn fault(&self, it: &Instruction<'a>) -> Option<String> {
        let opcode = it.op;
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
        let vector = || needs(0, &|ty| ty.lanes().is_some(), "a vector");
        let floats = |at| needs(at, &|ty| ty.scalar().is_any_float(), "floating-point values");
        let number = |at| needs(at, &|ty| matches!(ty, Type::Int(_)), "an integer");
        let pair = || equals(1, operand(0)?);
        use Opcode::*;
        match opcode {
            _ if opcode.is_integer_binary() => needs(0, &is_integer, "integers").or_else(pair),
            FAdd | FSub | FMul | FDiv | FRem | FNeg | FCmp => floats(0).or_else(pair),
            ICmp => needs(0, &|ty| is_integer(ty) || is_pointer(ty), "integers or pointers")
                .or_else(pair),
            _ if opcode.is_cast() && !is_valid_cast(opcode, operand(0)?, own?) => {
                let (from, to) = (operand(0)?, own?);
                let hint = fitting_cast(from, to).map(|cast| format!(": `{cast}` does"));
                Some(format!(
                    "`{opcode}` cannot turn `{from}` into `{to}`{}",
                    hint.unwrap_or_default()
                ))
            }
            Select => needs(0, &|ty| *ty.scalar() == Type::Int(1), "`i1`")
                .or_else(|| equals(2, operand(1)?))
                .or_else(|| {
                    let count = operand(0)?.lanes()?;
                    needs(1, &|ty| ty.lanes() == Some(count), &format!("a vector of {count}"))
                }),
            Br if it.operands.len() == 3 => equals(0, &Type::Int(1)),
            Switch => number(0)
                .or_else(|| {
                    (2..it.operands.len()).step_by(2).find_map(|at| equals(at, operand(0)?))
                })
                .or_else(|| case_fault(it)),
            Alloca => number(0),
            Load | IndirectBr => pointer(0),
            Store => pointer(1),
            CmpXchg => pointer(0)
                .or_else(|| needs(1, &|ty| !ty.is_float(), "an integer or a pointer"))
                .or_else(|| equals(2, operand(1)?)),
            AtomicRmw => pointer(0).or_else(|| match it.atomic()? {
                atomic if atomic.operation() == Some(AtomicOperation::Xchg) => None,
                atomic if atomic.is_float_arithmetic() => floats(1),
                _ => needs(1, &is_integer, "an integer"),
            }),
            ExtractElement => vector().or_else(|| number(1)),
            InsertElement => {
                vector().or_else(|| equals(1, operand(0)?.scalar())).or_else(|| number(2))
            }
            ShuffleVector => {
                vector().or_else(pair).or_else(|| mask_fault(it.operands.get(2)?, operand(0)?))
            }
            ExtractValue | InsertValue => {
                let step = |ty, &at: &u32| {
                    Type::lanes(ty).is_none().then(|| self.module.member(ty, at.into()))?
                };
                match it.indices.iter().try_fold(operand(0)?, step) {
                    Some(member) => equals(1, member),
                    None => Some(format!("`{}` has no member at these indices", operand(0)?)),
                }
            }
            GetElementPtr => needs(0, &is_pointer, "a pointer")
                .or_else(|| {
                    (1..it.operands.len()).find_map(|at| needs(at, &is_integer, "integers"))
                })
                .or_else(|| {
                    let count = it.operands.iter().find_map(|one| one.ty.ty.lanes())?;
                    let fits = |ty: &Type| ty.lanes().is_none_or(|own| own == count);
                    (1..it.operands.len())
                        .find_map(|at| needs(at, &fits, &format!("{count} lanes")))
                })
                .or_else(|| self.path_fault(it, own?)),
            Call => {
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
                other if !self.is_judged(other) => return None,
                Type::Struct(_) | Type::Packed(_) if *index.ty.ty.scalar() != Type::Int(32) => {
                    return Some(format!("a field is chosen by an `i32`, not `{}`", index.ty.ty));
                }
                Type::Struct(_) | Type::Packed(_) if index.ty.ty.lanes().is_some() => return None,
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
