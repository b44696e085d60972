//! Writes the text of a random module, and knows which values may be used where.

use super::{
    input,
    types::{I1, I32, MOST_BYTES, Palette, bytes, constant, like, members, splat, stored, suffix},
};
use fastrand::Rng;
use llvm_ir_parser::Type;
use std::{collections::BTreeSet, fmt};

/// Every function has these: the input, the thread's part of the output, and its index in the grid.
pub const CONTEXT: &str = "ptr %in, ptr %own, i32 %id";

/// It is shown with its type.
#[derive(Clone)]
pub struct Value {
    pub ty: Type,
    pub name: String,
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.ty, self.name)
    }
}

/// The function that is being written.
#[derive(Default)]
pub struct Body {
    pub allocas: Vec<String>,
    pub lines: Vec<String>,
    /// The label of the current block.
    pub block: String,
    /// Those that dominate the current line, each with whether it has been used.
    values: Vec<(Value, bool)>,
}

pub struct Writer {
    pub rng: Rng,
    pub llvm: u32,
    pub palette: Palette,
    pub blocks: u32,
    /// In a block.
    pub threads: u32,
    /// Variables and finished functions.
    pub definitions: Vec<String>,
    pub declarations: BTreeSet<String>,
    pub body: Body,
    /// The output has a row for each observation, with [`MOST_BYTES`] for each thread.
    pub rows: u32,
    pub names: u32,
}

impl Writer {
    pub fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    pub fn fresh(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    pub fn line(&mut self, text: impl fmt::Display) {
        self.body.lines.push(format!("  {text}"));
    }

    pub fn start_block(&mut self, label: &str) {
        self.body.lines.push(format!("{label}:"));
        self.body.block = label.into();
    }

    pub fn emit(&mut self, ty: &Type, instruction: impl fmt::Display) -> Value {
        let name = self.fresh("%v");
        self.line(format!("{name} = {instruction}"));
        Value { ty: ty.clone(), name }
    }

    pub fn binary(&mut self, opcode: &str, a: &Value, b: &str) -> Value {
        self.emit(&a.ty, format!("{opcode} {a}, {b}"))
    }

    /// `opcode` is `icmp` or `fcmp`, with its predicate.
    pub fn compare(&mut self, opcode: &str, a: &Value, b: &str) -> Value {
        self.emit(&like(&a.ty, I1), format!("{opcode} {a}, {b}"))
    }

    pub fn select(&mut self, condition: &Value, a: &Value, b: &str) -> Value {
        self.emit(&a.ty, format!("select {condition}, {a}, {} {b}", a.ty))
    }

    pub fn cast(&mut self, opcode: &str, value: &Value, to: &Type) -> Value {
        match value.ty == *to {
            true => value.clone(),
            false => self.emit(to, format!("{opcode} {value} to {to}")),
        }
    }

    /// `name` is without `llvm.`.
    pub fn intrinsic(&mut self, ty: &Type, name: &str, operands: &[&Value]) -> Value {
        let types: Vec<_> = operands.iter().map(|one| one.ty.to_string()).collect();
        self.declarations.insert(format!("declare {ty} @llvm.{name}({})", types.join(", ")));
        let operands: Vec<_> = operands.iter().map(ToString::to_string).collect();
        let call = format!("call {ty} @llvm.{name}({})", operands.join(", "));
        if *ty != Type::Void {
            return self.emit(ty, call);
        }
        self.line(call);
        Value { ty: Type::Void, name: String::new() }
    }

    /// One that is overloaded on its first operand, and gives the same type.
    pub fn overloaded(&mut self, name: &str, operands: &[&Value]) -> Value {
        let ty = &operands[0].ty;
        self.intrinsic(ty, &format!("{name}.{}", suffix(ty)), operands)
    }

    pub fn element(&mut self, ty: &Type, base: &Value, index: &Value) -> Value {
        self.emit(&base.ty, format!("getelementptr {ty}, {base}, {index}"))
    }

    pub fn load(&mut self, ty: &Type, address: &Value) -> Value {
        self.emit(ty, format!("load {ty}, {address}"))
    }

    pub fn store(&mut self, value: &Value, address: &Value) {
        self.line(format!("store {value}, {address}"));
    }

    /// Offers a value to later instructions. If none takes it, it is observed.
    pub fn keep(&mut self, value: Value) {
        if members(&value.ty).is_empty() {
            return self.body.values.push((value, false));
        }
        for (at, ty) in members(&value.ty).iter().enumerate() {
            let member = self.emit(ty, format!("extractvalue {value}, {at}"));
            self.keep(member);
        }
    }

    /// What is kept in `write` does not outlive it.
    pub fn scope<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.body.values.len();
        let result = write(self);
        for (value, is_used) in self.body.values.split_off(outer) {
            // A value with one use is what LLVM folds into that use.
            if !is_used || self.one_in(2) {
                self.observe(&value);
            }
        }
        result
    }

    pub fn next_row(&mut self) -> Value {
        let offset = self.rows * MOST_BYTES * self.blocks * self.threads;
        self.rows += 1;
        self.element(&Type::Int(8), &named(Type::Ptr(0), "%own"), &number(offset))
    }

    /// Stores a scalar or a vector in the output.
    pub fn observe(&mut self, value: &Value) {
        let value = self.without_nan(value);
        let value = self.cast("zext", &value, &stored(&value.ty));
        let address = self.next_row();
        let align = if self.one_in(8) { 1 } else { bytes(&value.ty).next_power_of_two() };
        self.line(format!("store {value}, {address}, align {align}"));
    }

    /// IR fixes neither the sign nor the payload of a NaN.
    pub fn without_nan(&mut self, value: &Value) -> Value {
        if !value.ty.scalar().is_float() {
            return value.clone();
        }
        let is_number = self.compare("fcmp ord", value, &value.name);
        self.select(&is_number, value, &splat(&value.ty, "-77.0"))
    }

    /// From the input, so that LLVM cannot fold any of it.
    pub fn unknown(&mut self, ty: &Type) -> Value {
        if !members(ty).is_empty() {
            return self.aggregate(ty, Self::unknown);
        }
        let (whole, step) = (stored(ty), self.rng.u32(..input::ROWS) | 1);
        let row = self.binary("mul", &named(I32, "%id"), &step.to_string());
        let shift = self.rng.u32(..input::ROWS);
        let row = self.binary("add", &row, &shift.to_string());
        let row = self.binary("urem", &row, &input::ROWS.to_string());
        let row = self.binary("add", &row, &input::first_row_of(whole.scalar()).to_string());
        let row_type = Type::Array(MOST_BYTES.into(), Box::new(Type::Int(8)));
        let address = self.element(&row_type, &named(Type::Ptr(0), "%in"), &row);
        let loaded = self.load(&whole, &address);
        self.cast("trunc", &loaded, ty)
    }

    fn aggregate(&mut self, ty: &Type, make: fn(&mut Self, &Type) -> Value) -> Value {
        let mut whole = named(ty.clone(), "poison");
        for (at, member) in members(ty).iter().enumerate() {
            let member = make(self, member);
            whole = self.emit(ty, format!("insertvalue {whole}, {member}, {at}"));
        }
        whole
    }

    /// A recent value, or one from the input.
    pub fn variable(&mut self, ty: &Type) -> Value {
        if !members(ty).is_empty() {
            return self.aggregate(ty, Self::operand);
        }
        let skipped = self.rng.usize(..4);
        let mut recent = self.body.values.iter_mut().rev().filter(|(value, _)| value.ty == *ty);
        if let Some((value, is_used)) = recent.nth(skipped) {
            *is_used = true;
            return value.clone();
        }
        let value = self.unknown(ty);
        self.body.values.push((value.clone(), true));
        value
    }

    pub fn operand(&mut self, ty: &Type) -> Value {
        match self.one_in(4) {
            true => named(ty.clone(), constant(&mut self.rng, ty)),
            false => self.variable(ty),
        }
    }

    /// An `i32` below `count`, which differs from thread to thread.
    pub fn index(&mut self, count: u32) -> Value {
        let any = self.variable(&I32);
        self.binary("urem", &any, &count.to_string())
    }

    /// `write` ends the function's last block.
    pub fn function(&mut self, heading: &str, write: impl FnOnce(&mut Self)) {
        let outer =
            std::mem::replace(&mut self.body, Body { block: "entry".into(), ..Body::default() });
        write(self);
        let Body { allocas, lines, .. } = std::mem::replace(&mut self.body, outer);
        let lines = [allocas, lines].concat().join("\n");
        self.definitions.push(format!("define {heading} {{\nentry:\n{lines}\n}}"));
    }
}

pub fn named(ty: Type, name: impl Into<String>) -> Value {
    Value { ty, name: name.into() }
}

pub fn number(value: u32) -> Value {
    named(I32, value.to_string())
}
