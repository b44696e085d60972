//! An operand or a result of inline asm, and the registers that it takes.

use llvm_ir_parser::Type;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Input,
    Output,
    /// An input that is updated in place.
    Tied,
}

/// An IR value and the registers that hold it.
#[derive(Debug, Clone)]
pub struct Binding {
    pub role: Role,
    pub ty: Type,
    /// An input's.
    pub value: String,
    pub registers: usize,
    /// For a pointer: the space that the instruction takes it in, if not its own.
    pub cast_to: Option<u32>,
    /// For a pointer: whether its register has 32 bits.
    pub is_short: bool,
}

/// The most registers that one value is spread over.
const MOST_REGISTERS: usize = 256;

/// How many registers a type takes when nothing else says: 32 bits each, or a wide lane each.
pub fn natural_count(ty: &Type) -> usize {
    let (whole, lane) = (ty.bits().unwrap_or(0), ty.scalar().bits().unwrap_or(64));
    usize::try_from(whole / lane.clamp(32, 64)).unwrap_or(usize::MAX).max(1)
}

impl Binding {
    /// What one register holds, before it is widened or reinterpreted.
    pub fn part(&self) -> Option<Type> {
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
    pub fn register(&self) -> Option<(Type, char)> {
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

    pub fn as_vector(&self, part: &Type) -> Type {
        Type::Vector(self.registers as u32, Box::new(part.clone()))
    }
}
