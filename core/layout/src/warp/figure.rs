//! The tables of an instruction, with their names and what a drawing of them leaves unsaid.

use super::{
    factors::Selected,
    product::{Family, Product},
    rows::{Direction, Rows},
    types::{Input, Sparsity},
};
use crate::{Figure, Operand};

/// Where the lanes are for another value of the operand that selects them.
fn selection(what: &str, selector: &str, selected: &Selected) -> String {
    match selected.lanes {
        4 => format!("Every lane gives {what}, so {selector} must be 0."),
        2 => format!(
            "Two lanes in four give {what}. They are drawn for {selector} 0; 1 selects the other \
             two."
        ),
        _ => format!(
            "One lane in four gives {what}. It is drawn for {selector} 0; 1, 2 and 3 select its \
             neighbours."
        ),
    }
}

fn remarks_on_elements(product: &Product) -> impl Iterator<Item = &'static str> {
    let has = |input| product.a == input || product.b == input;
    let remarks = [
        (
            product.family == Family::Wgmma,
            "B is in shared memory, where a descriptor finds it. A is there too, or in registers.",
        ),
        (
            product.is_four_products(),
            "The warp computes four products of 8×8×4. Lanes 0 to 3 and 16 to 19 compute the \
             first.",
        ),
        (has(Input::Tf32), "The low 13 bits of a tf32 are ignored."),
        (has(Input::E3m2) || has(Input::E2m3), "A 6-bit element is in the low bits of its byte."),
        (has(Input::E2m1) && product.bits == 8, "An e2m1 is in bits 2 to 5 of its byte."),
    ];
    remarks.into_iter().filter_map(|(applies, remark)| applies.then_some(remark))
}

fn of_product(product: &Product) -> Figure {
    let depth = if product.sparsity.is_some() { "stored K" } else { "K" };
    let mut operands = vec![Operand::new("A", &[1], ["M", depth], product.fragment_of_a())];
    operands.extend(product.fragment_of_b().map(|b| Operand::new("B", &[2], ["K", "N"], b)));
    let sums =
        |name, at: &[usize], sum| Operand::new(name, at, ["M", "N"], product.fragment_of_sums(sum));
    match product.family {
        Family::Wgmma => operands.push(sums("D", &[0], product.d)),
        _ if product.c == product.d => operands.push(sums("C and D", &[3, 0], product.d)),
        _ => operands.extend([sums("C", &[3], product.c), sums("D", &[0], product.d)]),
    }
    for operand in &mut operands {
        operand.matrices = product.matrices();
    }
    let mut next = if product.family == Family::Wgmma { 3 } else { 4 };
    let mut remarks: Vec<_> = remarks_on_elements(product).map(String::from).collect();
    if let (Some(sparsity), Some(metadata)) = (product.sparsity, product.metadata()) {
        remarks.push(String::from(match sparsity {
            Sparsity::OneOfTwo => {
                "A stores one element of each group of two along K. Its metadata is 0b0100 for \
                 the first, and 0b1110 for the second."
            }
            Sparsity::TwoOfFour => {
                "A stores two elements of each group of four along K. Two bits of metadata give \
                 the place of each."
            }
            Sparsity::FourOfEight => {
                "A stores two pairs of each group of eight along K. Two bits of metadata give the \
                 place of each pair."
            }
        }));
        remarks.push(selection("metadata", "the selector", &metadata));
        operands.push(Operand::new("Metadata", &[next], ["M", "group"], metadata.fragment));
        next += 2;
    }
    if let Some([a, b]) = product.scales() {
        let (blocks, length) = (a.fragment.columns, product.shape.k / a.fragment.columns);
        remarks.push(format!(
            "A scale is for {length} elements along K. They are drawn from byte 0 on; the byte id \
             names the first byte{}.",
            if blocks > 1 { format!(", and is a multiple of {blocks}") } else { String::new() }
        ));
        remarks.push(selection("the scales of A", "the thread id", &a));
        remarks.push(selection("the scales of B", "the thread id", &b));
        operands.push(Operand::new("Scales of A", &[next], ["M", "block"], a.fragment));
        operands.push(Operand::new(
            "Scales of B",
            &[next + 2],
            ["block", "N"],
            b.fragment.transposed(),
        ));
    }
    Figure { operands, remarks }
}

fn of_rows(rows: &Rows) -> Figure {
    let axes = ["row", "column"];
    if rows.direction == Direction::Move {
        let given = Operand::new("Source", &[1], axes, rows.untransposed().fragment());
        let remark = "Both show the same matrix: where each element is before, and where after.";
        let operands = vec![given, Operand::new("Result", &[0], axes, rows.fragment())];
        return Figure { operands, remarks: vec![remark.into()] };
    }
    let mut remarks = vec![
        "A row is 16 bytes of shared memory. One lane gives the address of each, so the rows need \
         not follow each other."
            .to_string(),
    ];
    if let Some(bits) = rows.packed_bits {
        remarks.push(format!(
            "In memory, a row's 16 elements of {bits} bits fill its first {} bytes. In a \
             register, each is in the low bits of a byte.",
            2 * bits
        ));
    }
    let position = usize::from(rows.direction == Direction::Store);
    let matrix = Operand {
        matrices: rows.matrices,
        addressed_by: (0..rows.count() as u8).collect(),
        ..Operand::new("Shared memory", &[position], axes, rows.fragment())
    };
    Figure { operands: vec![matrix], remarks }
}

fn of_wmma() -> Figure {
    let remarks = [
        "The layout of a `wmma` fragment is unspecified, and differs between architectures. Only \
         `wmma.load` and `wmma.store` know which lane holds which element.",
        "The simulator lays a fragment out as those of several `mma`, as ptxas does for 16-bit \
         floats on sm_90. A kernel that relies on that may fail on a card.",
    ];
    Figure { operands: Vec::new(), remarks: remarks.map(String::from).into() }
}

pub(crate) fn figure(name: &str) -> Option<Figure> {
    if name.starts_with("wmma.") {
        return Some(of_wmma());
    }
    Product::parse(name).as_ref().map(of_product).or_else(|| Some(of_rows(&Rows::parse(name)?)))
}
