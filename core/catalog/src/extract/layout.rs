//! Where the scalars of a parameter or a result lie in PTX's parameter space.

use llvm_ir_parser::Type;

/// A lane, a field, or a whole scalar.
#[derive(Debug, Clone, Copy)]
pub struct Leaf {
    pub offset: usize,
    pub bits: usize,
}

/// A pointer counts as 64 bits: callers take a short one's size from the load.
fn bits(scalar: &Type) -> usize {
    scalar.bits().unwrap_or(64) as usize
}

pub fn leaves(ty: &Type) -> Vec<Leaf> {
    let fields = match ty {
        Type::Struct(fields) => &fields[..],
        other => std::slice::from_ref(other),
    };
    let (mut all, mut end) = (Vec::new(), 0usize);
    for field in fields {
        let lanes = if let Type::Vector(lanes, _) = field { *lanes as usize } else { 1 };
        let bits = bits(field.scalar());
        let size = bits.div_ceil(8);
        let start = end.next_multiple_of((size * lanes).next_power_of_two());
        all.extend((0..lanes).map(|lane| Leaf { offset: start + lane * size, bits }));
        end = start + lanes * size;
    }
    all
}

/// Whether a register of `size` bytes holds only a part of a `ty`.
pub fn is_split(ty: &Type, size: usize) -> bool {
    match ty {
        Type::Vector(lanes, element) => *lanes as usize * bits(element) > size * 8,
        other => bits(other) > 64,
    }
}
