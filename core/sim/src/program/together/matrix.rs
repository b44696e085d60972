//! Matrix instructions, with their tables.

use super::wiring::Wiring;
use crate::{float::Rounding, tensor_core::Elements};
use ptx_explorer_layout::warp::{Input, Product, Rows, Selected, Sum};

/// An `ldmatrix` or an `stmatrix`. The cells are the rows' bytes, `cell_bytes` to each.
#[derive(Debug, Clone)]
pub struct MatrixRows {
    pub rows: Rows,
    pub wiring: Wiring,
    pub cell_bytes: usize,
}

/// An `mma` or a `wmma.mma`. The cells of A and B are those of [`Elements`], but doubles lie strip
/// after strip. Those of C and D lie row after row.
#[derive(Debug, Clone)]
pub struct Multiply {
    pub product: Product,
    /// Of doubles.
    pub rounding: Rounding,
    pub a: Wiring,
    pub b: Wiring,
    pub c: Wiring,
    pub d: Wiring,
    pub metadata: Option<Selected>,
    pub scales: Option<[Selected; 2]>,
}

/// The tables are those of one warp.
#[derive(Debug, Clone)]
pub struct Wgmma {
    pub product: Product,
    /// `None` where a descriptor finds A.
    pub a: Option<Wiring>,
    pub sums: Wiring,
    pub metadata: Option<Selected>,
}

fn cell(product: &Product, depth: usize, strip: usize, k: usize) -> usize {
    if product.a == Input::F64 { strip * depth + k } else { Elements::cell(depth, strip, k) }
}

fn wiring_of_a(product: &Product) -> Wiring {
    Wiring::new(&product.fragment_of_a(), |row, k| cell(product, product.stored_depth(), row, k))
}

fn wiring_of_sums(product: &Product, sum: Sum) -> Wiring {
    Wiring::new(&product.fragment_of_sums(sum), |row, column| row * product.shape.n + column)
}

impl MatrixRows {
    pub fn new(rows: Rows) -> Self {
        // Without a transposition, a register is four bytes that lie side by side.
        let (fragment, bits) = (rows.fragment(), if rows.transposes { rows.bits() } else { 32 });
        let cell = |row, column| (row * fragment.columns + column) / (bits / rows.bits()) as usize;
        let wiring = Wiring::in_parts_of(bits, &fragment, cell);
        Self { rows, wiring, cell_bytes: bits as usize / 8 }
    }
}

impl Multiply {
    pub fn new(product: Product, rounding: Rounding) -> Option<Self> {
        // The matrices of B that lie one below the other become strips of one factor.
        let (n, k) = (product.shape.n, product.shape.k);
        let cell_of_b = |row, column| cell(&product, k, row / k * n + column, row % k);
        Some(Self {
            product,
            rounding,
            a: wiring_of_a(&product),
            b: Wiring::new(&product.fragment_of_b()?, cell_of_b),
            c: wiring_of_sums(&product, product.c),
            d: wiring_of_sums(&product, product.d),
            metadata: product.metadata(),
            scales: product.scales(),
        })
    }

    /// The input that follows C.
    pub fn first_extra(&self) -> usize {
        self.a.registers() + self.b.registers() + self.c.registers()
    }
}

impl Wgmma {
    pub fn new(product: Product, has_a_in_registers: bool) -> Self {
        let own = product.of_one_warp();
        let a = has_a_in_registers.then(|| wiring_of_a(&own));
        Self { product, a, sums: wiring_of_sums(&own, own.d), metadata: own.metadata() }
    }

    /// The input that has B's descriptor.
    pub fn b_input(&self) -> usize {
        self.sums.registers() + self.a.as_ref().map_or(1, Wiring::registers)
    }

    /// The input that says whether to add to the accumulators. The other flags follow it.
    pub fn first_flag(&self) -> usize {
        self.b_input() + if self.metadata.is_some() { 3 } else { 1 }
    }

    /// Whether it has a sign for A and one for B.
    pub fn has_signs(&self) -> bool {
        !self.product.a.is_integer()
    }

    /// Whether it says of each descriptor if that transposes.
    pub fn can_transpose(&self) -> bool {
        self.product.bits == 16
    }
}
