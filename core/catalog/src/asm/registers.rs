//! Moves IR values into the registers that constraints can name, and back.

use super::{Binding, Style};
use llvm_ir_parser::{Type, Value};

/// The most registers that one value is spread over.
pub const MOST_REGISTERS: usize = 256;

/// How many registers a type takes when nothing else says: 32 bits each, or a wide lane each.
pub fn natural_count(ty: &Type) -> usize {
    let (whole, lane) = (ty.bits().unwrap_or(0), ty.scalar().bits().unwrap_or(64));
    usize::try_from(whole / lane.clamp(32, 64)).unwrap_or(usize::MAX).max(1)
}

impl Binding {
    /// What one register holds, before it is widened or reinterpreted.
    fn part(&self) -> Option<Type> {
        let count = self.registers as u64;
        match &self.ty {
            _ if self.registers > MOST_REGISTERS => None,
            Type::Vector(lanes, element) if u64::from(*lanes) == count => {
                element.bits().map(|_| (**element).clone())
            }
            ty if count == 1 => Some(ty.clone()),
            ty => {
                let bits = ty.bits().filter(|bits| bits.checked_rem(count) == Some(0))?;
                Some(Type::Int((bits / count).try_into().ok()?))
            }
        }
    }

    /// The type that the asm sees in each register, and its constraint.
    pub(super) fn register(&self) -> Option<(Type, char)> {
        Some(match self.part()? {
            Type::Ptr(_) if self.is_short => (Type::Int(32), 'r'),
            // The other spaces' pointers may be short, and an integer is right either way.
            Type::Ptr(own) => match self.cast_to.unwrap_or(own) {
                space @ (0 | 1) => (Type::Ptr(space), 'l'),
                _ => (Type::Int(64), 'l'),
            },
            Type::Float => (Type::Float, 'f'),
            Type::Double => (Type::Double, 'd'),
            part => match part.bits()? {
                1 => (Type::Int(1), 'b'),
                8 | 16 => (Type::Int(16), 'h'),
                32 => (Type::Int(32), 'r'),
                64 => (Type::Int(64), 'l'),
                128 => (Type::Int(128), 'q'),
                _ => return None,
            },
        })
    }

    fn as_vector(&self, part: &Type) -> Type {
        Type::Vector(self.registers as u32, Box::new(part.clone()))
    }
}

pub(super) struct Emitter<'s> {
    style: &'s Style,
    pub lines: Vec<String>,
}

impl<'s> Emitter<'s> {
    pub fn new(style: &'s Style) -> Self {
        Self { style, lines: Vec::new() }
    }

    fn emit(&mut self, instruction: String) -> String {
        let name = Value::Local(format!("{}.{}", self.style.stem, self.lines.len())).to_string();
        self.lines.push(format!("{name} = {instruction}"));
        name
    }

    fn convert(&mut self, value: String, from: &Type, to: &Type) -> String {
        let opcode = match (from, to) {
            _ if from == to => return value,
            (Type::Ptr(_), Type::Ptr(_)) => "addrspacecast",
            (Type::Ptr(_), _) => "ptrtoint",
            (_, Type::Ptr(_)) => "inttoptr",
            _ if from.bits() < to.bits() => "zext",
            _ if from.bits() > to.bits() => "trunc",
            _ => "bitcast",
        };
        self.emit(format!(
            "{opcode} {} {value} to {}",
            self.style.spell(from),
            self.style.spell(to)
        ))
    }

    pub fn split(&mut self, binding: &Binding, register: &Type) -> Vec<String> {
        let part = binding.part().unwrap_or(Type::Void);
        if part == binding.ty {
            let cast = binding.cast_to.map_or(part, Type::Ptr);
            let value = self.convert(binding.value.clone(), &binding.ty, &cast);
            return vec![self.convert(value, &cast, register)];
        }
        let vector = binding.as_vector(&part);
        let whole = self.convert(binding.value.clone(), &binding.ty, &vector);
        let lane = |lane| {
            let value = self.emit(format!("extractelement {vector} {whole}, i32 {lane}"));
            self.convert(value, &part, register)
        };
        (0..binding.registers).map(lane).collect()
    }

    fn join(
        &mut self,
        binding: &Binding,
        register: &Type,
        mut next: impl FnMut(&mut Self) -> String,
    ) -> String {
        let part = binding.part().unwrap_or(Type::Void);
        let mut converted = |emitter: &mut Self| {
            let value = next(emitter);
            emitter.convert(value, register, &part)
        };
        if part == binding.ty {
            return converted(self);
        }
        let vector = binding.as_vector(&part);
        let whole = (0..binding.registers).fold("poison".to_owned(), |whole, lane| {
            let value = converted(self);
            self.emit(format!("insertelement {vector} {whole}, {part} {value}, i32 {lane}"))
        });
        self.convert(whole, &vector, &binding.ty)
    }

    /// Emits the call, and makes a `result` of what it has `returned`.
    pub fn call_and_join(
        &mut self,
        call: String,
        returned: &Type,
        outputs: &[(&Binding, &Type)],
        result: &Type,
    ) {
        if *returned == Type::Void {
            return self.lines.push(call);
        }
        let (all, mut field) = (self.emit(call), 0..);
        let mut next = |emitter: &mut Self| match returned {
            Type::Struct(_) => {
                let (ty, field) = (emitter.style.spell(returned), field.next().unwrap_or(0));
                emitter.emit(format!("extractvalue {ty} {all}, {field}"))
            }
            _ => all.clone(),
        };
        let mut whole = "poison".to_owned();
        for (at, (binding, register)) in outputs.iter().enumerate().filter(|_| returned != result) {
            let value = self.join(binding, register, &mut next);
            if outputs.len() > 1 {
                let (ty, field) = (self.style.spell(result), self.style.spell(&binding.ty));
                whole = self.emit(format!("insertvalue {ty} {whole}, {field} {value}, {at}"));
            }
        }
        // The last line gives the result, so it takes the result's name.
        let last = self.lines.pop().unwrap_or_default();
        let instruction = last.split_once(" = ").map_or("", |(_, instruction)| instruction);
        self.lines.push(format!("{} = {instruction}", self.style.result));
    }
}
