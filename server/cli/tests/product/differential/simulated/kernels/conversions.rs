//! Casts, and operations that take vectors apart and put them together.

use super::{
    miscompiled::Miscompiled,
    types::{I32, MOST_BYTES, bits, bytes, lanes, like, splat, stored, suffix},
    writer::{Value, Writer, number},
};
use crate::differential::values::word;
use llvm_ir_parser::Type;

impl Writer {
    fn float_to_integer(&mut self, value: &Value, to: &Type) -> Value {
        let opcode = word(&mut self.rng, "fptosi fptoui");
        if self.one_in(3) {
            let name = format!("{opcode}.sat.{}.{}", suffix(to), suffix(&value.ty));
            return self.intrinsic(to, &name, &[value]);
        }
        // What is out of range would be poison. A half has no power of two above the 15th.
        let most = if *value.ty.scalar() == Type::Half { 15 } else { 63 };
        let bound = splat(&value.ty, format!("{}.0", 1u64 << most.min(bits(to) - 1)));
        let size = self.overloaded("fabs", &[value]);
        let fits = self.compare("fcmp olt", &size, &bound);
        let given = if opcode == "fptosi" { value } else { &size };
        let given = self.select(&fits, given, "zeroinitializer");
        self.cast(opcode, &given, to)
    }

    fn convert(&mut self, value: &Value, to: &Type) -> Value {
        let (from, is_wider) = (&value.ty, bits(to) > bits(&value.ty));
        let masks_sign = stored(to) != *to && self.miscompiles(Miscompiled::MaskedSignBits);
        let loses_sign = bits(from) == 1 && self.miscompiles(Miscompiled::SignedBitToFloat);
        let tests_zero = bits(to) == 1 && self.miscompiles(Miscompiled::FloatToBit);
        let opcode = match (from.scalar().is_float(), to.scalar().is_float()) {
            (false, false) if is_wider && masks_sign => "zext",
            (false, false) if is_wider => word(&mut self.rng, "sext zext"),
            (false, false) => "trunc",
            (true, true) if is_wider => "fpext",
            (true, true) if bits(to) < bits(from) => "fptrunc",
            (false, true) if loses_sign => "uitofp",
            // Older releases call a library for floats and integers of more than 64 bits.
            (false, true) if bits(from) <= 64 => word(&mut self.rng, "sitofp uitofp"),
            (true, false) if bits(to) <= 64 && !tests_zero => {
                return self.float_to_integer(value, to);
            }
            _ => {
                let is_float = from.scalar().is_float();
                let between =
                    like(from, if is_float == to.scalar().is_float() { Type::Float } else { I32 });
                let between = self.convert(value, &between);
                return self.convert(&between, to);
            }
        };
        self.cast(opcode, value, to)
    }

    /// To integers of another width, with the same bits in all.
    fn reinterpret(&mut self, value: &Value) -> Value {
        let has_odd_lanes =
            lanes(&value.ty).is_some() && bits(&value.ty) > 1 && stored(&value.ty) != value.ty;
        if has_odd_lanes && self.miscompiles(Miscompiled::OddLanesAsBytes) {
            return value.clone();
        }
        let all = bits(&value.ty) * lanes(&value.ty).unwrap_or(1);
        let widths = [8, 16, 32, 64, all].into_iter();
        let widths: Vec<_> = widths.filter(|&one| one <= 128 && all.is_multiple_of(one)).collect();
        let Some(width) = self.rng.choice(widths) else { return value.clone() };
        let to = match all / width {
            1 => Type::Int(width),
            lanes => Type::Vector(lanes, Box::new(Type::Int(width))),
        };
        let value = self.without_nan(value);
        self.cast("bitcast", &value, &to)
    }

    pub fn conversion(&mut self) -> Value {
        let from = self.palette.plain(&mut self.rng);
        let to = like(&from, self.palette.scalar(&mut self.rng));
        let value = self.variable(&from);
        match bytes(&to) > MOST_BYTES || from == to || self.one_in(8) {
            true => self.reinterpret(&value),
            false => self.convert(&value, &to),
        }
    }

    pub fn vector_operation(&mut self) -> Value {
        let lane = self.palette.scalar(&mut self.rng);
        let ty = self.palette.vector_of(lane.clone());
        let (vector, count) = (self.variable(&ty), lanes(&ty).unwrap());
        // LLVM indexes a vector through memory, where it misplaces lanes that are not whole bytes.
        let index = match stored(&ty) == ty && self.rng.bool() {
            true => self.index(count),
            false => number(self.rng.u32(..count)),
        };
        match self.rng.u32(..5) {
            0 => self.emit(&lane, format!("extractelement {vector}, {index}")),
            1 => {
                let new = self.operand(&lane);
                self.emit(&ty, format!("insertelement {vector}, {new}, {index}"))
            }
            2 if !lane.is_float() => {
                let name = word(&mut self.rng, "add mul and or xor smin smax umin umax");
                self.intrinsic(&lane, &format!("vector.reduce.{name}.{}", suffix(&ty)), &[&vector])
            }
            2 => {
                let (name, start) = (word(&mut self.rng, "fadd fmul"), self.operand(&lane));
                let name = format!("vector.reduce.{name}.{}", suffix(&ty));
                self.intrinsic(&lane, &name, &[&start, &vector])
            }
            _ => {
                let other = self.operand(&ty);
                let mask: Vec<_> =
                    (0..count).map(|_| number(self.rng.u32(..2 * count)).to_string()).collect();
                let mask = format!("{} <{}>", like(&ty, I32), mask.join(", "));
                self.emit(&ty, format!("shufflevector {vector}, {other}, {mask}"))
            }
        }
    }
}
