//! What the registers of a matrix instruction start with. Every element and every scale is 1, so
//! an element of the result counts the products that went into it.

use super::{lowered::Lowered, subject::Operand};
use ptx_explorer_ptx::Element;

/// Of every four elements of a sparse A, the first two are stored.
pub const METADATA: u32 = 0x4444_4444;

/// A word in which every element is 1. `is_padded` where one of 4 bits takes a byte.
pub fn ones(element: Element, is_padded: bool) -> u32 {
    let (one, bits) = match element {
        Element::F16 => (0x3c00, 16),
        Element::Bf16 => (0x3f80, 16),
        Element::Tf32 | Element::F32 => (1f32.to_bits(), 32),
        Element::E4m3 | Element::Ue4m3 => (0x38, 8),
        Element::E5m2 => (0x3c, 8),
        Element::E3m2 => (0x0c, 8),
        Element::E2m3 => (0x08, 8),
        Element::E2m1 if is_padded => (0x08, 8),
        Element::E2m1 => (0x2, 4),
        Element::Ue8m0 => (0x7f, 8),
        Element::U8 | Element::S8 => (1, 8),
        Element::U4 | Element::S4 => (1, 4),
        Element::B1 => (1, 1),
        _ => (1, 32),
    };
    (0..32).step_by(bits).fold(0, |word, shift| word | one << shift)
}

/// For an operand of `mma` or `wmma.mma`.
pub fn factor(Operand { position, ty, .. }: Operand<'_>, ptx: &Lowered<'_>) -> String {
    let types: Vec<_> = ptx.names().flat_map(|name| name.types()).map(|ty| ty.element).collect();
    let is_sparse = ptx.has("sp");
    // The PTX lists D, A, B and C; then the metadata and its selector; then each scale and its two.
    let element = match ptx.index_of(position) {
        _ if ty.scalar().is_float() => None,
        Some(index @ (1 | 2)) => types.get(index),
        Some(4) if is_sparse => return format!("{METADATA:#x}"),
        Some(index @ 4..) if index % 2 == 1 => return "0".into(),
        Some(4..) => types.last(),
        _ => None,
    };
    let is_padded = ptx.has("f8f6f4") || ptx.has("mxf8f6f4");
    element.map_or("1".into(), |&element| format!("{:#x}", ones(element, is_padded)))
}

/// That of a `wmma` matrix with no gaps.
pub fn stride(ptx: &Lowered<'_>) -> String {
    let shape = ptx.names().flat_map(|name| name.modifiers()).find_map(|word| {
        let sides: Vec<_> = word.strip_prefix('m')?.split(['n', 'k']).collect();
        <[&str; 3]>::try_from(sides).ok()
    });
    let [m, n, k] = shape.unwrap_or(["16"; 3]);
    match ptx.has("row") {
        true if ptx.has("a") => k,
        true => n,
        false if ptx.has("b") => k,
        false => m,
    }
    .into()
}
