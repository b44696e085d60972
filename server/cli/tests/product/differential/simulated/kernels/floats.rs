//! Operations on floats whose results IEEE 754 fixes. None has a fast-math flag.

use super::{
    types::splat,
    writer::{Value, Writer},
};
use crate::differential::values::word;

const PREDICATES: &str = "oeq one olt ole ogt oge ord ueq une ult ule ugt uge uno";

impl Writer {
    pub fn compare_floats(&mut self, a: &Value, b: &Value) -> Value {
        let predicate = word(&mut self.rng, PREDICATES);
        self.compare(&format!("fcmp {predicate}"), a, &b.name)
    }

    pub fn float_operation(&mut self) -> Value {
        let lane = self.palette.float_lane(&mut self.rng);
        let ty = self.palette.now_and_then_a_vector(&mut self.rng, lane);
        let (a, b) = (self.variable(&ty), self.operand(&ty));
        match self.rng.u32(..12) {
            0 => self.emit(&ty, format!("fneg {a}")),
            1..4 => {
                let name = word(&mut self.rng, "fabs sqrt floor ceil trunc rint nearbyint round");
                self.overloaded(name, &[&a])
            }
            4 => {
                let c = self.operand(&ty);
                self.overloaded("fma", &[&a, &b, &c])
            }
            5 => {
                let sign = self.without_nan(&b);
                self.overloaded("copysign", &[&a, &sign])
            }
            6 => {
                let name = word(&mut self.rng, "minnum maxnum");
                let extreme = self.overloaded(name, &[&a, &b]);
                // Of two zeros it may be either, and this makes both positive.
                self.binary("fadd", &extreme, &splat(&ty, "0.0"))
            }
            7 => {
                let (condition, other) = (self.compare_floats(&a, &b), self.operand(&ty));
                self.select(&condition, &other, &b.name)
            }
            _ => {
                let opcode = word(&mut self.rng, "fadd fsub fmul fdiv");
                self.binary(opcode, &a, &b.name)
            }
        }
    }
}
