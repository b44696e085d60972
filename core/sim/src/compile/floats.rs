//! Floating-point instructions and intrinsics. Each lane runs the PTX that the chosen LLVM was
//! measured to make of the scalar operation, so that flushing and fusing are that release's.
//!
//! Only what the registry lacks, as that of an own LLVM may, runs by IR's meaning.

use super::{
    body::{Body, Current},
    values::format,
};
use crate::{
    bits::mask,
    float::{self, Arithmetic, F32, Unit},
    program::{Binary, Op, Reg},
    stop::Result,
};
use llvm_ir_parser::{
    Opcode, Type,
    tree::{Definition, Instruction, Operand, Term},
};
use ptx_explorer_measured::{FeatureName, Form, Signature};

fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

fn has_flag(instruction: &Instruction<'_>, flag: &str) -> bool {
    instruction.flags.iter().any(|word| word.name == flag || word.name == "fast")
}

/// An `fmul` whose result an addition uses.
struct Product<'f, 'a> {
    it: &'f Instruction<'a>,
    block: usize,
    uses: usize,
    is_negated: bool,
    /// The one that is extracted, of a product of vectors.
    lane: Option<usize>,
}

impl<'b, 'a> Body<'b, 'a> {
    pub fn unit(&self, ty: &Type) -> Result<Unit> {
        let format = format(ty)?;
        Ok(Unit { flush: self.float_mode.flushes && format == F32, ..Unit::new(format) })
    }

    /// Of a construct on scalars, with the instruction's flags and the function's mode.
    pub fn float_form(
        &self,
        it: &Instruction<'_>,
        name: &str,
        types: &[Type],
    ) -> Option<Result<&'b Form>> {
        let flags = ["fast", "afn"].into_iter().find(|flag| has_flag(it, flag)).unwrap_or("none");
        let predicate =
            it.flags.last().filter(|_| it.op == Opcode::FCmp).map_or("", |word| word.name);
        let (mode, signature) = (self.float_mode, &self.job.release.intrinsic(name)?.signature);
        let given = [flags, on_or_off(mode.is_unsafe), mode.denormals(), predicate];
        let choices = signature.immediates.values().map(|choice| {
            given.into_iter().find(|word| choice.value_names.iter().any(|(_, name)| name == word))
        });
        let choices: Vec<_> = choices.collect::<Option<_>>()?;
        let form = self.construct(name, types, &choices)?;
        // PTX that was measured without flushing says nothing of a function that flushes.
        let is_silent = mode.flushes && !choices.contains(&"flush") && types[0].is_float();
        (form.is_err() || !is_silent).then_some(form)
    }

    /// Runs a form on each lane. `operands` have a register for each, or one for all.
    pub fn each_lane_of(
        &mut self,
        current: &Current<'_, 'a>,
        form: &Form,
        to: &[Reg],
        operands: &[Vec<Reg>],
    ) -> Result {
        let bits = self.width(current.ty)?;
        for (lane, &to) in to.iter().enumerate() {
            let own: Vec<_> =
                operands.iter().map(|all| vec![all[lane.min(all.len() - 1)]]).collect();
            self.emit(form, &own, &[to]).ok_or_else(|| current.unknown())?;
            // A narrow result may be made in a wider register, or a wide one of a signed constant.
            if form.ptx.0.len() > 1 || bits < 32 {
                let b = self.code.constant(mask(bits));
                self.code.push(Op::And(Binary { to, a: to, b, mask: 0 }));
            }
        }
        Ok(())
    }

    /// `None` if the registry has no PTX for it.
    pub fn as_construct(&mut self, current: &Current<'_, 'a>, name: &str) -> Option<Result> {
        let (operands, signature) =
            (&current.it.operands, &self.job.release.intrinsic(name)?.signature);
        let given = operands.iter().map(|one| one.ty.ty.scalar()).zip(&signature.operands);
        let given: Vec<_> =
            given.chain([current.ty.scalar()].into_iter().zip(&signature.results)).collect();
        let of_slot =
            |slot| Some(given.iter().find(|(_, ty)| Signature::slot(ty) == Some(slot))?.0.clone());
        let types: Vec<_> = (0..signature.overloads.len()).map(of_slot).collect::<Option<_>>()?;
        if operands.len() + signature.immediates.len() != signature.operands.len()
            || current.to.is_empty()
        {
            return None;
        }
        let form = self.float_form(current.it, name, &types)?;
        // With a constant exponent, LLVM may lower what it otherwise refuses.
        if form.is_err()
            && name.contains("pow")
            && !matches!(operands.last()?.value, Term::Local(_))
        {
            return None;
        }
        Some(form.and_then(|form| {
            let values = operands.iter().map(|one| self.value(one)).collect::<Result<Vec<_>>>()?;
            self.each_lane_of(current, form, current.to, &values)
        }))
    }

    fn defining(&self, operand: &Operand<'a>) -> Option<(Definition, usize, &'b Instruction<'a>)> {
        let definition @ Definition::Instruction(block, at) = self.scope.definition(operand)?
        else {
            return None;
        };
        Some((definition, block, &self.function.blocks[block].instructions[at]))
    }

    /// Whether a block is the current one, or one that LLVM merges with it.
    fn is_here(&self, block: usize) -> bool {
        self.runs[block] == self.runs[self.block]
    }

    fn product(&self, operand: &Operand<'a>) -> Option<Product<'b, 'a>> {
        let (mut definition, mut block, mut it) = self.defining(operand)?;
        let is_negated = it.op == Opcode::FNeg && self.is_here(block);
        if is_negated {
            (definition, block, it) = self.defining(it.operands.first()?)?;
        }
        let mut lane = None;
        // LLVM takes vectors of these apart first.
        if let (Opcode::ExtractElement, Type::Float | Type::Double, [vector, at]) =
            (it.op, &operand.ty.ty, &it.operands[..])
        {
            lane = Some(usize::try_from(at.integer()?).ok()?);
            (definition, block, it) = self.defining(vector)?;
        }
        let uses = self.uses.get(&definition).copied().unwrap_or(0);
        (it.op == Opcode::FMul).then_some(Product { it, block, uses, is_negated, lane })
    }

    /// Whether the release makes the same of a product and its sum as of `llvm.fma`.
    fn fuses(&self, product: &Instruction<'_>, sum: &Instruction<'_>, ty: &[Type]) -> bool {
        let flags =
            [has_flag(product, "contract"), has_flag(sum, "contract"), self.float_mode.is_unsafe];
        let pair = self.construct("ir.contraction", ty, &flags.map(on_or_off));
        match pair.zip(self.construct("ir.llvm.fma", ty, &["ieee"])) {
            Some((Ok(pair), Ok(fused))) => pair.ptx == fused.ptx,
            Some(_) => false,
            None => flags[0] && flags[1],
        }
    }

    /// Runs an `fadd` or an `fsub` with one of its products, if LLVM fuses them. It does so within
    /// a block, and of two products takes the one with fewer uses.
    fn fused(&mut self, current: &Current<'_, 'a>, terms: [&Operand<'a>; 2]) -> Option<Result> {
        let ty = std::slice::from_ref(current.ty.scalar());
        let products = [0, 1].into_iter().filter_map(|at| Some((at, self.product(terms[at])?)));
        let (near, far): (Vec<_>, Vec<_>) = products
            .filter(|(_, product)| self.fuses(product.it, current.it, ty))
            .partition(|(_, product)| self.is_here(product.block));
        let Some((at, product)) = near.into_iter().min_by_key(|(_, product)| product.uses) else {
            if !far.is_empty() {
                let message = "ptxas may fuse this with a multiplication in another block, which LLVM leaves apart";
                self.code.may_differ(message.into());
            }
            return None;
        };
        let subtracts = current.it.op == Opcode::FSub;
        let [a, b] = &product.it.operands[..] else { return None };
        let negated = [product.is_negated != (subtracts && at == 1), false, subtracts && at == 0];
        Some(self.multiply_add(current, [a, b, terms[1 - at]], negated, product.lane))
    }

    fn multiply_add(
        &mut self,
        current: &Current<'_, 'a>,
        operands: [&Operand<'a>; 3],
        negated: [bool; 3],
        lane: Option<usize>,
    ) -> Result {
        let (unit, mut values) = (self.unit(current.ty)?, Vec::new());
        for (operand, is_negated) in operands.into_iter().zip(negated) {
            let mut lanes = self.value(operand)?;
            if let Some(lane) = lane.filter(|_| lanes.len() > 1) {
                lanes = vec![*lanes.get(lane).ok_or_else(|| current.unknown())?];
            }
            for lane in lanes.iter_mut().filter(|_| is_negated) {
                *lane = self.code.derive([*lane], move |[bits]| bits ^ unit.format.sign());
            }
            values.push(lanes);
        }
        if let Some(form) =
            self.float_form(current.it, "ir.llvm.fma", std::slice::from_ref(current.ty.scalar()))
        {
            return self.each_lane_of(current, form?, current.to, &values);
        }
        for (lane, &to) in current.to.iter().enumerate() {
            let from = [0, 1, 2].map(|at| values[at][lane]);
            self.code.pure(to, from, move |all| unit.compute(Arithmetic::Fma, all));
        }
        Ok(())
    }

    /// Fast-math flags let LLVM rewrite several instructions together, which is not followed here.
    fn note_liberties(&mut self, it: &Instruction<'a>) {
        let is_unsafe = self.float_mode.is_unsafe
            && self.job.backend().heeds(FeatureName::EffectUnsafeFpMath) != Some(false);
        let allows = |flag| is_unsafe || has_flag(it, flag);
        let is_arithmetic = |operand| {
            self.defining(operand).is_some_and(|(.., it)| {
                matches!(it.op, Opcode::FAdd | Opcode::FSub | Opcode::FMul | Opcode::FDiv)
            })
        };
        let is_offset = |operand| {
            self.defining(operand).is_some_and(|(.., it)| {
                let is_constant = |term: &Operand<'_>| matches!(term.value, Term::Float);
                matches!(it.op, Opcode::FAdd | Opcode::FSub) && it.operands.iter().any(is_constant)
            })
        };
        let liberty = match it.op {
            Opcode::FDiv if allows("arcp") => "multiply by a reciprocal",
            Opcode::FAdd | Opcode::FSub | Opcode::FMul
                if allows("reassoc") && it.operands.iter().any(is_arithmetic) =>
            {
                "regroup this with the arithmetic before it"
            }
            Opcode::FMul
                if allows("contract") && allows("ninf") && it.operands.iter().any(is_offset) =>
            {
                "multiply out this product of a sum"
            }
            _ => return,
        };
        self.code.may_differ(format!("fast math lets LLVM {liberty}"));
    }

    pub fn float_instruction(&mut self, current: &Current<'_, 'a>) -> Result {
        self.note_liberties(current.it);
        if let (Opcode::FAdd | Opcode::FSub, [a, b]) = (current.it.op, &current.it.operands[..])
            && let Some(done) = self.fused(current, [a, b])
        {
            return done;
        }
        self.as_construct(current, &format!("ir.{}", current.it.opcode))
            .unwrap_or_else(|| self.as_written(current))
    }

    fn as_written(&mut self, current: &Current<'_, 'a>) -> Result {
        let it = current.it;
        if it.ty.is_some() {
            return self.arithmetic(current);
        }
        let unit = self.unit(&it.operands.first().ok_or_else(|| current.unknown())?.ty.ty)?;
        let operation = match it.op {
            Opcode::FAdd => Arithmetic::Add,
            Opcode::FSub => Arithmetic::Sub,
            Opcode::FMul => Arithmetic::Mul,
            Opcode::FDiv => Arithmetic::Div,
            Opcode::FNeg => {
                return self.formula(current, move |[a, ..]| a ^ u128::from(unit.format.sign()));
            }
            Opcode::FCmp => {
                let predicate = it.flags.last().map_or("", |word| word.name);
                let holds = float::comparison(predicate).ok_or_else(|| current.unknown())?;
                return self.formula(current, move |[a, b, _]| {
                    holds(unit.value(a as u64), unit.value(b as u64)).into()
                });
            }
            _ => return Err(current.unknown()),
        };
        self.formula(current, move |all| {
            unit.compute(operation, all.map(|bits| bits as u64)).into()
        })
    }
}
