//! The buffer from which random kernels take values that LLVM cannot know.

use super::types::{MOST_BYTES, bits, float_bits, integer_bits};
use fastrand::Rng;
use llvm_ir_parser::Type;

/// Each type has so many rows of [`MOST_BYTES`].
pub const ROWS: u32 = 32;

const TYPES: [Type; 9] = [
    Type::Int(8),
    Type::Int(16),
    Type::Int(32),
    Type::Int(64),
    Type::Int(128),
    Type::Half,
    Type::BFloat,
    Type::Float,
    Type::Double,
];

pub fn first_row_of(lane: &Type) -> u32 {
    TYPES.iter().position(|ty| ty == lane).unwrap() as u32 * ROWS
}

pub fn hex(rng: &mut Rng) -> String {
    let mut all = Vec::new();
    for ty in &TYPES {
        let bytes = bits(ty) / 8;
        for _ in 0..ROWS * MOST_BYTES / bytes {
            let value =
                if ty.is_float() { float_bits(rng, ty) } else { integer_bits(rng, bits(ty)) };
            all.extend(&value.to_le_bytes()[..bytes as usize]);
        }
    }
    all.iter().map(|byte: &u8| format!("{byte:02x}")).collect()
}
