//! Functions that are not inlined, and direct, indirect and recursive calls of them.

use super::{
    miscompiled::Miscompiled,
    types::{I1, I32, bits, has_part, lanes, stored},
    writer::{CONTEXT, Value, Writer, named},
};
use crate::differential::values::word;
use llvm_ir_parser::Type;

/// Earlier releases crash on `i128` in a vector or an array that is passed or returned.
const FIRST_TO_PASS_WIDE_LANES: u32 = 22;

struct Parameter {
    ty: Type,
    is_by_value: bool,
    /// What stands before its name, in a heading and in a call.
    spelling: String,
}

struct Signature {
    result: Type,
    parameters: Vec<Parameter>,
}

impl Writer {
    /// The calling convention of most releases has no integers of odd widths.
    fn passed_type(&mut self) -> Type {
        let ty = self.palette.any(&mut self.rng);
        let has_wide_lane = ty != Type::Int(128) && has_part(&ty, |part| bits(part) > 64);
        let has_pair = has_part(&ty, |part| lanes(part) == Some(2) && bits(part) <= 8);
        if has_wide_lane && self.llvm < FIRST_TO_PASS_WIDE_LANES
            || has_pair && self.miscompiles(Miscompiled::PairOfBytes)
        {
            return I32;
        }
        if ty == I1 { ty } else { stored(&ty) }
    }

    fn parameter(&mut self) -> Parameter {
        let ty = self.passed_type();
        let is_cut =
            self.miscompiles(Miscompiled::WideByValue) && has_part(&ty, |part| bits(part) > 64);
        let is_by_value = !is_cut && self.one_in(4);
        let ty = if is_by_value { stored(&ty) } else { ty };
        let spelling = match ty {
            _ if is_by_value => format!("ptr byval({ty}) align 32"),
            Type::Int(..32) => format!("{ty} {}", word(&mut self.rng, "signext zeroext noundef")),
            _ => ty.to_string(),
        };
        Parameter { ty, is_by_value, spelling }
    }

    fn call_of(&mut self, callee: &str, signature: &Signature, levels: &Value) -> Value {
        let (mut arguments, mut copied) = (format!("{CONTEXT}, {levels}"), Vec::new());
        for Parameter { ty, is_by_value, spelling } in &signature.parameters {
            let is_garbled = self.miscompiles(Miscompiled::NarrowFloatArgument)
                && has_part(ty, |part| part.scalar().is_float() && bits(part) == 16);
            let mut argument = if is_garbled { self.unknown(ty) } else { self.operand(ty) };
            if *is_by_value {
                let address = self.alloca(ty);
                self.store(&argument, &address);
                copied.push((ty, address.clone()));
                argument = address;
            }
            arguments += &format!(", {spelling} {}", argument.name);
        }
        let result = &signature.result;
        let result = self.emit(result, format!("call {result} {callee}({arguments})"));
        // The callee has written to its own copy only.
        for (ty, address) in copied {
            let unchanged = self.load(ty, &address);
            self.keep(unchanged);
        }
        result
    }

    fn receive(&mut self, at: usize, Parameter { ty, is_by_value, .. }: &Parameter) {
        if !is_by_value {
            return self.keep(named(ty.clone(), format!("%p{at}")));
        }
        let address = named(Type::Ptr(0), format!("%p{at}"));
        let given = self.load(ty, &address);
        self.keep(given);
        if self.rng.bool() {
            let other = self.operand(ty);
            self.store(&other, &address);
        }
    }

    /// Calls the current function again, unless `%levels` is 0.
    fn recurse(&mut self, name: &str, signature: &Signature) {
        let (levels, result) = (named(I32, "%levels"), self.operand(&signature.result));
        let is_last = self.compare("icmp eq", &levels, "0");
        self.line(format!("br {is_last}, label %last, label %deeper"));
        self.start_block("last");
        self.line(format!("ret {result}"));
        self.start_block("deeper");
        let fewer = self.binary("sub", &levels, "1");
        let result = self.call_of(name, signature, &fewer);
        self.keep(result);
    }

    fn define(&mut self, signature: &Signature, depth: u32) -> String {
        let (name, linkage) = (self.fresh("@f"), word(&mut self.rng, "internal dso_local"));
        let parameters = signature.parameters.iter().enumerate();
        let list: String =
            parameters.clone().map(|(at, one)| format!(", {} %p{at}", one.spelling)).collect();
        let result = &signature.result;
        let heading = format!("{linkage} {result} {name}({CONTEXT}, i32 %levels{list}) noinline");
        self.function(&heading, |this| {
            let result = this.scope(|this| {
                parameters.for_each(|(at, one)| this.receive(at, one));
                if this.one_in(4) {
                    this.recurse(&name, signature);
                }
                this.statements(4, depth);
                this.operand(result)
            });
            this.line(format!("ret {result}"));
        });
        name
    }

    pub fn call(&mut self, depth: u32) -> Value {
        let parameters = (0..self.rng.u32(..4)).map(|_| self.parameter()).collect();
        let signature = Signature { result: self.passed_type(), parameters };
        let mut callee = self.define(&signature, depth);
        if self.one_in(3) {
            let (other, condition) = (self.define(&signature, 0), self.condition());
            callee = self.select(&condition, &named(Type::Ptr(0), callee), &other).name;
        }
        let levels = self.index(3);
        self.call_of(&callee, &signature, &levels)
    }
}
