//! The `llvm.*` intrinsics that belong to no target.

use super::{
    arithmetic::Lane,
    body::{Body, Current},
    casts::{Formula, to_integer},
    link::alignment,
    nvvm::stems,
    values,
};
use crate::{
    address::Space,
    float::{Arithmetic, F16, F64, Rounding, Unit, power_of_two},
    program::{Action, Cast, Stack},
    stop::{Result, Stop},
};
use llvm_ir_parser::{Opcode, Type, low_bits, sign_extend, tree::Term};
use ptx_explorer_source::Code;
use std::sync::Arc;

/// They tell the optimizer something, and do nothing.
const HINTS: [&str; 15] = [
    "assume",
    "dbg.assign",
    "dbg.declare",
    "dbg.label",
    "dbg.value",
    "donothing",
    "experimental.noalias.scope.decl",
    "fake.use",
    "invariant.end",
    "invariant.start",
    "lifetime.end",
    "lifetime.start",
    "prefetch",
    "sideeffect",
    "var.annotation",
];

/// They give their first operand back.
const IDENTITIES: [&str; 8] = [
    "annotation",
    "arithmetic.fence",
    "expect",
    "expect.with.probability",
    "launder.invariant.group",
    "ptr.annotation",
    "ssa.copy",
    "strip.invariant.group",
];

/// The wrapped result of `sadd`, `umul` and their kin, and the bound that it went past, if any.
fn checked(
    name: &str,
    bits: u32,
) -> Option<impl Fn(u128, u128) -> (u128, Option<u128>) + Clone + use<>> {
    let (sign, opcode) = name.split_at_checked(1).filter(|(sign, _)| matches!(*sign, "s" | "u"))?;
    let opcode = Opcode::from_name(opcode)?;
    let which =
        [Opcode::Add, Opcode::Sub, Opcode::Mul].iter().position(|&known| known == opcode)?;
    let (is_signed, wrapping, most) = (sign == "s", opcode.integer_function()?, low_bits(bits));
    Some(move |a, b| {
        let wrapped = wrapping(a, b, bits);
        let bound = if is_signed {
            let exact = [i128::checked_add, i128::checked_sub, i128::checked_mul][which];
            let fits = exact(sign_extend(a, bits), sign_extend(b, bits))
                == Some(sign_extend(wrapped, bits));
            (!fits).then(|| if sign_extend(a, bits) < 0 { !(most >> 1) } else { most >> 1 })
        } else {
            let fits = [u128::checked_add, u128::checked_sub, u128::checked_mul][which](a, b)
                .is_some_and(|exact| exact <= most);
            (!fits).then_some(if which == 1 { 0 } else { most })
        };
        (wrapped, bound)
    })
}

fn on_integers(name: &str, bits: u32) -> Option<Formula> {
    let unused = 128 - bits;
    Some(match name {
        "abs" => Arc::new(move |[a, ..]| sign_extend(a, bits).unsigned_abs()),
        "ctpop" => Arc::new(|[a, ..]| a.count_ones().into()),
        "ctlz" => Arc::new(move |[a, ..]| (a.leading_zeros() - unused).into()),
        "cttz" => Arc::new(move |[a, ..]| a.trailing_zeros().min(bits).into()),
        "bswap" => Arc::new(move |[a, ..]| a.swap_bytes() >> unused),
        "bitreverse" => Arc::new(move |[a, ..]| a.reverse_bits() >> unused),
        "fshl" | "fshr" => {
            let is_left = name == "fshl";
            Arc::new(move |[high, low, by]| {
                let by = (by % u128::from(bits)) as u32;
                let left = if is_left { by } else { bits - by };
                high.unbounded_shl(left) | low.unbounded_shr(bits - left)
            })
        }
        "scmp" => Arc::new(move |[a, b, _]| {
            sign_extend(a, bits).cmp(&sign_extend(b, bits)) as i128 as u128
        }),
        "ucmp" => Arc::new(|[a, b, _]| a.cmp(&b) as i128 as u128),
        "ptrmask" => Arc::new(|[a, b, _]| a & b),
        "smax" | "smin" | "umax" | "umin" => binary(name, bits)?,
        _ => return None,
    })
}

/// `name` is an instruction's, or that of an intrinsic that picks one of its operands.
fn binary(name: &str, bits: u32) -> Option<Formula> {
    let operation: fn(u128, u128, u32) -> u128 = match name {
        "smax" => |a, b, n| sign_extend(a, n).max(sign_extend(b, n)) as u128,
        "smin" => |a, b, n| sign_extend(a, n).min(sign_extend(b, n)) as u128,
        "umax" => |a, b, _| a.max(b),
        "umin" => |a, b, _| a.min(b),
        _ => Opcode::from_name(name)?.integer_function()?,
    };
    Some(Arc::new(move |[a, b, _]| operation(a, b, bits)))
}

/// By IR's meaning, for what the registry has no PTX of. `bits` is the width of the result.
fn on_floats(name: &str, unit: Unit, bits: u32) -> Option<Formula> {
    let (format, sign) = (unit.format, u128::from(unit.format.sign()));
    let compute = |operation| -> Formula {
        Arc::new(move |all| unit.compute(operation, all.map(|bits| bits as u64)).into())
    };
    let whole = |rounding: Rounding| -> Formula {
        Arc::new(move |[a, ..]| unit.round(rounding.to_whole(unit.value(a as u64))).into())
    };
    let integer = |rounding: Rounding, is_signed| -> Formula {
        Arc::new(move |[a, ..]| {
            to_integer(rounding.to_whole(unit.value(a as u64)), bits, is_signed)
        })
    };
    Some(match name {
        "fabs" => Arc::new(move |[a, ..]| a & !sign),
        "copysign" => Arc::new(move |[a, b, _]| a & !sign | b & sign),
        "canonicalize" => Arc::new(move |[a, ..]| unit.round(unit.value(a as u64)).into()),
        "sqrt" => compute(Arithmetic::Sqrt),
        "fma" | "fmuladd" => compute(Arithmetic::Fma),
        "floor" => whole(Rounding::Down),
        "ceil" => whole(Rounding::Up),
        "trunc" => whole(Rounding::Zero),
        "round" => whole(Rounding::Away),
        "rint" | "nearbyint" | "roundeven" => whole(Rounding::Nearest),
        "lrint" | "llrint" => integer(Rounding::Nearest, true),
        "lround" | "llround" => integer(Rounding::Away, true),
        "fptosi.sat" | "fptoui.sat" => integer(Rounding::Zero, name == "fptosi.sat"),
        "minnum" | "maxnum" | "minimum" | "maximum" | "minimumnum" | "maximumnum" => {
            let (larger, nan_wins) = (name.contains("max"), name.ends_with("mum"));
            Arc::new(move |[a, b, _]| unit.extreme(a as u64, b as u64, larger, nan_wins).into())
        }
        "ldexp" if format != F64 => Arc::new(move |[a, by, _]| {
            unit.round(unit.value(a as u64) * power_of_two((by as i32).clamp(-400, 400))).into()
        }),
        "is.fpclass" => Arc::new(move |[a, classes, _]| {
            let (a, value) = (a as u64, format.value(a as u64));
            // The classes run from -infinity at bit 2 to +infinity at bit 9.
            let size = if value == 0.0 {
                0
            } else if format.is_subnormal(a) {
                1
            } else {
                2 + u32::from(value.is_infinite())
            };
            let class = if value.is_nan() {
                format.is_quiet(a).into()
            } else if value.is_sign_negative() {
                5 - size
            } else {
                6 + size
            };
            classes >> class & 1
        }),
        _ => return None,
    })
}

impl<'a> Body<'_, 'a> {
    /// One lane after another.
    fn reduce_floats(&mut self, current: &Current<'_, 'a>, name: &str) -> Result {
        let construct = match name {
            "fadd" | "fmul" => format!("ir.{name}"),
            "fmax" | "fmin" => format!("ir.llvm.{}num", &name[1..]),
            "fmaximum" | "fminimum" => format!("ir.llvm.{}", &name[1..]),
            _ => return Err(current.unknown()),
        };
        let form = self.float_form(current.it, &construct, std::slice::from_ref(current.ty));
        let form = form.ok_or_else(|| current.unknown())??;
        if current.it.operands.len() > 1
            && current.it.word("reassoc").or(current.it.word("fast")).is_some()
        {
            self.code.approximate("a reduction that may be regrouped".into());
        }
        let operands = current.it.operands.iter().map(|operand| self.value(operand));
        let lanes = operands.collect::<Result<Vec<_>>>()?.concat();
        let (&first, rest) = lanes.split_first().ok_or_else(|| current.unknown())?;
        let mut total = first;
        for &lane in rest {
            let next = self.code.register();
            self.each_lane_of(current, form, &[next], &[vec![total], vec![lane]])?;
            total = next;
        }
        self.code.copy(current.to, &[total]);
        Ok(())
    }

    fn stack(&mut self, current: &Current<'_, 'a>) -> Result {
        match (current.to, &current.it.operands[..]) {
            (&[to], []) => {
                let space = values::space(current.ty)?;
                let top = self.code.produce(Action::Stack(Stack::Save), &[]);
                self.on_stack(to, top, space);
            }
            ([], [saved]) => {
                let saved = self.generic(saved)?;
                let top = self.code.cast(saved, Cast::FromGeneric(Space::Local));
                self.code.act(Action::Stack(Stack::Restore), &[top], &[]);
            }
            _ => return Err(current.unknown()),
        }
        Ok(())
    }

    fn reduce(&mut self, current: &Current<'_, 'a>, name: &str) -> Result {
        let (mut lanes, bits) = (Vec::new(), self.width(current.ty)?);
        for operand in &current.it.operands {
            let registers = self.value(operand)?;
            lanes.extend(self.lanes(&registers, current.ty)?);
        }
        let formula = binary(name, bits).ok_or_else(|| current.unknown())?;
        let (&first, rest) = lanes.split_first().ok_or_else(|| current.unknown())?;
        let mut total = first;
        for &lane in rest {
            let next = Lane(self.code.register(), lane.1.map(|_| self.code.register()));
            self.apply((next, bits), [total, lane, lane], &formula);
            total = next;
        }
        self.code.copy(current.to, &Vec::from_iter([total.0].into_iter().chain(total.1)));
        Ok(())
    }

    fn move_memory(&mut self, current: &Current<'_, 'a>, sets: bool) -> Result {
        let [target, source, length, ..] = &current.it.operands[..] else {
            return Err(current.unknown());
        };
        let alignments =
            [target, source].map(|one| alignment(&one.attributes).unwrap_or(1).min(16) as usize);
        let (target, length) = (self.generic(target)?, self.one(length)?);
        let source = if sets { self.one(source)? } else { self.generic(source)? };
        self.code.act(Action::MoveBytes { sets, alignments }, &[target, source, length], &[]);
        Ok(())
    }

    /// `name` is without `llvm.`.
    pub fn generic_intrinsic(&mut self, current: &Current<'_, 'a>, name: &str) -> Result {
        let name = stems(name).last().unwrap_or(name);
        if HINTS.contains(&name) {
            return Ok(());
        }
        let (words, operands): (Vec<_>, Vec<_>) =
            (name.split('.').collect(), current.it.operands.iter().take(3).collect());
        let (first, unknown) =
            (operands.first().map_or(&Type::Void, |first| &first.ty.ty), || current.unknown());
        let formula: Formula = match words[..] {
            ["trap" | "ubsantrap"] => return Err(Stop::fault(Code::Trap, "the thread traps")),
            ["memcpy" | "memmove" | "memset"] | ["memcpy" | "memset", "inline"] => {
                return self.move_memory(current, words[0] == "memset");
            }
            ["stacksave" | "stackrestore"] => return self.stack(current),
            _ if IDENTITIES.contains(&name) => {
                let value = self.value(operands.first().ok_or_else(unknown)?)?;
                self.code.copy(current.to, &value);
                return Ok(());
            }
            _ if current.to.is_empty() => return Err(unknown()),
            ["vector", "reduce", operation] if current.ty.is_float() => {
                return self.reduce_floats(current, operation);
            }
            ["vector", "reduce", operation] => return self.reduce(current, operation),
            ["is", "constant"] => {
                let is_constant = operands.iter().all(|it| {
                    !matches!(it.value, Term::Local(_) | Term::Global(_) | Term::Expression(_))
                });
                self.code.pure(current.to[0], [], move |[]| is_constant.into());
                return Ok(());
            }
            ["convert", "to", "fp16"] => {
                let from = self.unit(first)?.format;
                Arc::new(move |[a, ..]| from.convert(a as u64, F16, Rounding::Nearest).into())
            }
            ["convert", "from", "fp16"] => {
                let to = self.unit(current.ty)?.format;
                Arc::new(move |[a, ..]| F16.convert(a as u64, to, Rounding::Nearest).into())
            }
            [operation, "with", "overflow"] => {
                let checked = checked(operation, self.width(first)?).ok_or_else(unknown)?;
                let (value, flag) =
                    current.to.split_at_checked(self.scalars(first)?.len()).ok_or_else(unknown)?;
                let wrapped = checked.clone();
                self.each_lane(
                    (value, first),
                    &operands,
                    Arc::new(move |[a, b, _]| wrapped(a, b).0),
                )?;
                return self.each_lane(
                    (flag, &Type::Int(1)),
                    &operands,
                    Arc::new(move |[a, b, _]| checked(a, b).1.is_some().into()),
                );
            }
            [operation @ ("sadd" | "ssub" | "uadd" | "usub"), "sat"] => {
                let checked = checked(operation, self.width(first)?).ok_or_else(unknown)?;
                Arc::new(move |[a, b, _]| checked(a, b).1.unwrap_or(checked(a, b).0))
            }
            _ if first.scalar().is_float() => {
                if let Some(done) = self.as_construct(current, &format!("ir.llvm.{name}")) {
                    return done;
                }
                on_floats(name, self.unit(first)?, self.width(current.ty)?).ok_or_else(unknown)?
            }
            _ => {
                on_integers(name, self.width(first).map_err(|_| unknown())?).ok_or_else(unknown)?
            }
        };
        self.each_lane((current.to, current.ty), &operands, formula)
    }
}
