//! Moves IR values into the registers that constraints can name, and back.

use super::{Binding, Style};
use llvm_ir_parser::{Opcode, Statement, Type, Typed, Value};

pub struct Emitter<'s> {
    style: &'s Style,
    pub lines: Vec<Statement>,
}

impl<'s> Emitter<'s> {
    pub fn new(style: &'s Style) -> Self {
        Self { style, lines: Vec::new() }
    }

    fn emit(&mut self, statement: Statement) -> Value {
        let name = Value::Local(format!("{}.{}", self.style.stem, self.lines.len()));
        self.lines.push(statement.defining(name.clone()));
        name
    }

    fn convert(&mut self, value: Value, from: &Type, to: &Type) -> Value {
        let op = match (from, to) {
            _ if from == to => return value,
            (Type::Ptr(_), Type::Ptr(_)) => Opcode::AddrSpaceCast,
            (Type::Ptr(_), _) => Opcode::PtrToInt,
            (_, Type::Ptr(_)) => Opcode::IntToPtr,
            _ if from.bits() < to.bits() => Opcode::ZExt,
            _ if from.bits() > to.bits() => Opcode::Trunc,
            _ => Opcode::BitCast,
        };
        self.emit(Statement::cast(op, &self.style.typed(from, value), &self.style.spell(to)))
    }

    pub fn split(&mut self, binding: &Binding, register: &Type) -> Vec<Value> {
        let part = binding.part().unwrap_or(Type::Void);
        if part == binding.ty {
            let cast = binding.cast_to.map_or(part, Type::Ptr);
            let value = self.convert(Value::Spelt(binding.value.clone()), &binding.ty, &cast);
            return vec![self.convert(value, &cast, register)];
        }
        let vector = binding.as_vector(&part);
        let whole = self.convert(Value::Spelt(binding.value.clone()), &binding.ty, &vector);
        let whole = Typed::new(&vector, whole);
        let lane = |lane| {
            let value = self.emit(Statement::extract_element(&whole, lane));
            self.convert(value, &part, register)
        };
        (0..binding.registers).map(lane).collect()
    }

    fn join(
        &mut self,
        binding: &Binding,
        register: &Type,
        mut next: impl FnMut(&mut Self) -> Value,
    ) -> Value {
        let part = binding.part().unwrap_or(Type::Void);
        let mut converted = |emitter: &mut Self| {
            let value = next(emitter);
            emitter.convert(value, register, &part)
        };
        if part == binding.ty {
            return converted(self);
        }
        let vector = binding.as_vector(&part);
        let mut whole = Value::Poison;
        for lane in 0..binding.registers {
            let value = Typed::new(&part, converted(self));
            whole = self.emit(Statement::insert_element(&Typed::new(&vector, whole), &value, lane));
        }
        self.convert(whole, &vector, &binding.ty)
    }

    /// Emits the call, and makes a `result` of what it has `returned`.
    pub fn call_and_join(
        &mut self,
        call: Statement,
        returned: &Type,
        outputs: &[(&Binding, &Type)],
        result: &Type,
    ) {
        if *returned == Type::Void {
            return self.lines.push(call);
        }
        let (style, mut fields) = (self.style, 0..);
        let all = style.typed(returned, self.emit(call));
        let mut next = |emitter: &mut Self| match returned {
            Type::Struct(_) => {
                emitter.emit(Statement::extract_value(&all, fields.next().unwrap_or(0)))
            }
            _ => all.value.clone(),
        };
        let mut whole = Value::Poison;
        for (at, (binding, register)) in outputs.iter().enumerate().filter(|_| returned != result) {
            let value = style.typed(&binding.ty, self.join(binding, register, &mut next));
            if outputs.len() > 1 {
                whole = self.emit(Statement::insert_value(&style.typed(result, whole), &value, at));
            }
        }
        // The last line gives the result, so it takes the result's name.
        if let Some(last) = self.lines.pop() {
            self.lines.push(last.defining(Value::Spelt(style.result.clone())));
        }
    }
}
