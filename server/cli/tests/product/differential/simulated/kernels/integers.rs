//! Operations on integers. None gives poison or divides by zero.

use super::{
    miscompiled::Miscompiled,
    types::{I1, bits, lanes, like, splat, stored, suffix},
    writer::{Value, Writer, named},
};
use crate::differential::values::word;
use llvm_ir_parser::Type;

/// With `llvm.scmp` and `llvm.ucmp`.
const FIRST_WITH_THREE_WAY: u32 = 19;

const PREDICATES: &str = "eq ne ult ule ugt uge slt sle sgt sge";

impl Writer {
    fn divide(&mut self, a: &Value, b: &Value) -> Value {
        let opcode = word(&mut self.rng, "udiv urem sdiv srem");
        // Neither 0 nor -1, by which the smallest number overflows.
        let next = self.binary("add", b, &splat(&b.ty, 1));
        let is_safe = self.compare("icmp ugt", &next, &splat(&b.ty, 1));
        let b = self.select(&is_safe, b, &splat(&b.ty, 1));
        self.binary(opcode, a, &b.name)
    }

    fn shift(&mut self, a: &Value, by: &Value) -> Value {
        let masks_sign = stored(&a.ty) != a.ty && self.miscompiles(Miscompiled::MaskedSignBits);
        let opcode = word(&mut self.rng, if masks_sign { "shl lshr" } else { "shl lshr ashr" });
        // Old releases call a library to divide more than 64 bits.
        let by = match bits(&a.ty) {
            width @ ..=64 => self.binary("urem", by, &splat(&a.ty, width)),
            width => {
                let low = self.binary("and", by, &splat(&a.ty, 127));
                self.overloaded("umin", &[&low, &named(a.ty.clone(), splat(&a.ty, width - 1))])
            }
        };
        self.binary(opcode, a, &by.name)
    }

    fn funnel_shift(&mut self, a: &Value, b: &Value) -> Value {
        let (name, width) = (word(&mut self.rng, "fshl fshr"), bits(&a.ty));
        let is_unmasked = width == 64 && self.miscompiles(Miscompiled::WideRotation);
        // LLVM takes the amount modulo the width, for which old releases would call a library.
        let needs_division = width > 64 && !width.is_power_of_two();
        let by = match is_unmasked || needs_division {
            true => named(a.ty.clone(), splat(&a.ty, self.rng.u32(..width))),
            false => self.operand(&a.ty),
        };
        let low = if self.one_in(3) { a } else { b };
        self.overloaded(name, &[a, low, &by])
    }

    fn count_or_reverse_bits(&mut self, a: &Value) -> Value {
        match word(&mut self.rng, "ctlz cttz abs ctpop bitreverse bswap") {
            name @ ("ctlz" | "cttz" | "abs") => self.overloaded(name, &[a, &named(I1, "false")]),
            "bswap" if !bits(&a.ty).is_multiple_of(16) => self.overloaded("bitreverse", &[a]),
            name => self.overloaded(name, &[a]),
        }
    }

    fn with_overflow(&mut self, a: &Value, b: &Value) -> Value {
        let name = word(&mut self.rng, "sadd uadd ssub usub smul umul");
        let ty = Type::Struct(vec![a.ty.clone(), like(&a.ty, I1)]);
        self.intrinsic(&ty, &format!("{name}.with.overflow.{}", suffix(&a.ty)), &[a, b])
    }

    /// What LLVM makes `mul.wide` and `mul.hi` of.
    fn high_product(&mut self, a: &Value, b: &Value) -> Value {
        let (opcode, width) = (word(&mut self.rng, "sext zext"), bits(&a.ty));
        let wide = like(&a.ty, Type::Int(2 * width));
        let (wide_a, wide_b) = (self.cast(opcode, a, &wide), self.cast(opcode, b, &wide));
        let product = self.binary("mul", &wide_a, &wide_b.name);
        let by = if self.rng.bool() { width } else { self.rng.u32(..width) };
        let high = self.binary("lshr", &product, &splat(&wide, by));
        self.cast("trunc", &high, &a.ty)
    }

    pub fn compare_integers(&mut self, a: &Value, b: &Value) -> Value {
        let predicate = word(&mut self.rng, PREDICATES);
        self.compare(&format!("icmp {predicate}"), a, &b.name)
    }

    pub fn integer_operation(&mut self) -> Value {
        let lane = self.palette.integer_lane(&mut self.rng);
        let ty = self.palette.now_and_then_a_vector(&mut self.rng, lane);
        let (a, b, width) = (self.variable(&ty), self.operand(&ty), bits(&ty));
        let has_three_way = self.llvm >= FIRST_WITH_THREE_WAY
            && width > 1
            && !(width > 64 && self.miscompiles(Miscompiled::WideThreeWayComparison))
            && !(width <= 8
                && lanes(&ty).is_some()
                && self.miscompiles(Miscompiled::ThreeWayBytes));
        match self.rng.u32(..16) {
            0 | 1 if (2..=64).contains(&width) => self.divide(&a, &b),
            2 | 3 if width > 1 => self.shift(&a, &b),
            4 | 5 => self.count_or_reverse_bits(&a),
            6 => self.funnel_shift(&a, &b),
            7 | 8 => {
                let name =
                    word(&mut self.rng, "smin smax umin umax sadd.sat uadd.sat ssub.sat usub.sat");
                self.overloaded(name, &[&a, &b])
            }
            9 => self.with_overflow(&a, &b),
            10 if width <= 64
                && !(width == 1 && self.miscompiles(Miscompiled::HighProductOfBits)) =>
            {
                self.high_product(&a, &b)
            }
            11 => {
                let (condition, other) = (self.compare_integers(&a, &b), self.operand(&ty));
                self.select(&condition, &other, &b.name)
            }
            12 if has_three_way => {
                let name = format!("{}.{1}.{1}", word(&mut self.rng, "scmp ucmp"), suffix(&ty));
                self.intrinsic(&ty, &name, &[&a, &b])
            }
            _ => {
                let opcode = word(&mut self.rng, "add sub mul and or xor");
                self.binary(opcode, &a, &b.name)
            }
        }
    }
}
