//! IR's integer arithmetic and comparisons, and its casts, lane by lane.

use super::{
    body::{Body, Current},
    casts::{Formula, cast},
};
use crate::{
    bits::mask,
    program::{Binary, Op, Reg},
    stop::{Result, Stop},
};
use llvm_ir_parser::{IntPredicate, Opcode, Type, low_bits, tree::Operand};
use ptx_explorer_source::Code;
use std::sync::Arc;

/// One scalar's registers: the second is for the high half of a wide integer.
#[derive(Clone, Copy)]
pub struct Lane(pub Reg, pub Option<Reg>);

impl<'a> Body<'_, 'a> {
    pub fn lanes(&self, registers: &[Reg], ty: &Type) -> Result<Vec<Lane>> {
        let parts = self.width(ty)?.div_ceil(64) as usize;
        Ok(registers.chunks(parts).map(|lane| Lane(lane[0], lane.get(1).copied())).collect())
    }

    /// Applies a formula to each lane. A scalar operand serves every lane.
    pub fn each_lane(
        &mut self,
        (to, ty): (&[Reg], &Type),
        operands: &[&Operand<'a>],
        formula: Formula,
    ) -> Result {
        let mut sources = Vec::new();
        for operand in operands {
            let registers = self.value(operand)?;
            sources.push(self.lanes(&registers, &operand.ty.ty)?);
        }
        let (bits, zero) = (self.width(ty)?, Lane(self.code.constant(0), None));
        for (at, to) in self.lanes(to, ty)?.into_iter().enumerate() {
            let source =
                |number: usize| Some(*sources.get(number)?.get(at).or(sources[number].first())?);
            self.apply(
                (to, bits),
                [0, 1, 2].map(|number| source(number).unwrap_or(zero)),
                &formula,
            );
        }
        Ok(())
    }

    /// Into a scalar of so many bits, which is none of the operands.
    pub fn apply(&mut self, (to, bits): (Lane, u32), from: [Lane; 3], formula: &Formula) {
        let (kept, zero) = (low_bits(bits), self.code.constant(0));
        let ([a, b, c], [x, y, z]) = (from.map(|it| it.0), from.map(|it| it.1.unwrap_or(zero)));
        for (to, shift) in [to.0].into_iter().chain(to.1).zip([0, 64]) {
            let formula = formula.clone();
            self.code.pure(to, [a, b, c, x, y, z], move |words| {
                let whole = |at: usize| u128::from(words[3 + at]) << 64 | u128::from(words[at]);
                ((formula([0, 1, 2].map(whole)) & kept) >> shift) as u64
            });
        }
    }

    pub fn formula(
        &mut self,
        current: &Current<'_, 'a>,
        formula: impl Fn([u128; 3]) -> u128 + Send + Sync + 'static,
    ) -> Result {
        let operands: Vec<_> = current.it.operands.iter().take(3).collect();
        self.each_lane((current.to, current.ty), &operands, Arc::new(formula))
    }

    /// With an operation of the interpreter's own.
    fn direct(
        &mut self,
        to: &[Reg],
        [a, b]: [&Operand<'a>; 2],
        make: fn(Binary) -> Op,
        mask: u64,
    ) -> Result {
        let (a, b) = (self.value(a)?, self.value(b)?);
        for ((&to, a), b) in to.iter().zip(a).zip(b) {
            self.code.push(make(Binary { to, a, b, mask }));
        }
        Ok(())
    }

    fn integers(&mut self, current: &Current<'_, 'a>, a: &Operand<'a>, b: &Operand<'a>) -> Result {
        let (opcode, bits) = (current.it.op, self.width(current.ty)?);
        let make: Option<fn(Binary) -> Op> = match opcode {
            Opcode::Add => Some(Op::Add),
            Opcode::Sub => Some(Op::Sub),
            Opcode::Mul => Some(Op::Mul),
            Opcode::And => Some(Op::And),
            Opcode::Or => Some(Op::Or),
            Opcode::Xor => Some(Op::Xor),
            Opcode::Shl => Some(Op::Shl),
            Opcode::LShr => Some(Op::Shr),
            _ => None,
        };
        if let Some(make) = make.filter(|_| bits <= 64) {
            return self.direct(current.to, [a, b], make, mask(bits));
        }
        if opcode.is_integer_division() && b.integer().is_none_or(|divisor| divisor == 0) {
            let divisors = self.value(b)?;
            for divisor in self.lanes(&divisors, current.ty)? {
                let condition =
                    self.code.derive([divisor.0, divisor.1.unwrap_or(divisor.0)], |[a, b]| {
                        (a | b == 0).into()
                    });
                let (yes, no) = (self.code.label(), self.code.label());
                self.code.push(Op::Branch { condition, yes, no });
                self.code.place(yes);
                let stop = Stop::fault(Code::DivisionByZero, format!("`{opcode}` divides by zero"));
                self.code
                    .push(Op::Stop(stop.help("that is undefined in IR, though a card goes on")));
                self.code.place(no);
            }
        }
        let operation = opcode.integer_function().ok_or_else(|| current.unknown())?;
        self.formula(current, move |[a, b, _]| operation(a, b, bits))
    }

    fn compare(&mut self, current: &Current<'_, 'a>, a: &Operand<'a>, b: &Operand<'a>) -> Result {
        use IntPredicate::*;
        let predicate = current.it.int_predicate().ok_or_else(|| current.unknown())?;
        let bits = self.width(&a.ty.ty)?;
        // With their sign bits flipped, signed numbers are in the order of unsigned ones.
        let bias = u128::from(predicate.is_signed()) << (bits - 1);
        let (make, operands): (fn(Binary) -> Op, _) = match predicate {
            Eq => (Op::Equal, [a, b]),
            Ne => (Op::NotEqual, [a, b]),
            Ult | Slt => (Op::Less, [a, b]),
            Ugt | Sgt => (Op::Less, [b, a]),
            Ule | Sle => (Op::LessOrEqual, [a, b]),
            _ => (Op::LessOrEqual, [b, a]),
        };
        match bits {
            ..=64 => self.direct(current.to, operands, make, bias as u64),
            _ => self.formula(current, move |[a, b, _]| {
                predicate.holds((a ^ bias).cmp(&(b ^ bias))).into()
            }),
        }
    }

    pub fn arithmetic(&mut self, current: &Current<'_, 'a>) -> Result {
        match (current.it.op, &current.it.operands[..]) {
            (Opcode::ICmp, [a, b]) => self.compare(current, a, b),
            (opcode, [a, b]) if opcode.is_integer_binary() => self.integers(current, a, b),
            (Opcode::Trunc | Opcode::ZExt | Opcode::PtrToInt | Opcode::IntToPtr, [value])
                if self.width(&value.ty.ty)?.max(self.width(current.ty)?) <= 64 =>
            {
                let b = self.code.constant(mask(self.width(current.ty)?));
                for (&to, a) in current.to.iter().zip(self.value(value)?) {
                    self.code.push(Op::And(Binary { to, a, b, mask: 0 }));
                }
                Ok(())
            }
            (Opcode::SExt, [value]) if self.width(current.ty)? <= 64 => {
                let (bits, wide) = (self.width(&value.ty.ty)?, self.width(current.ty)?);
                for (&to, from) in current.to.iter().zip(self.value(value)?) {
                    self.code.sign_extend(to, from, bits, wide);
                }
                Ok(())
            }
            (opcode, [value]) if current.it.ty.is_some() && !current.to.is_empty() => {
                let formula = cast(&self.layout, opcode, &value.ty.ty, current.ty)?;
                self.each_lane((current.to, current.ty), &[value], formula)
            }
            _ => Err(current.unknown()),
        }
    }
}
