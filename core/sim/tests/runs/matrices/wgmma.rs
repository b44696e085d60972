//! `wgmma`

use super::{
    kernel::{Finished, Kernel},
    mma::moved,
    operands::{Operands, input_bits, sum_bits},
};
use ptx_explorer_layout::warp::{Product, Sum};

/// Where A and B start in the tile.
const STARTS: [usize; 2] = [0, 12 << 10];

#[derive(Debug, Clone, Copy, PartialEq)]
enum Storage {
    Registers,
    /// In blocks of 8 strips by 16 bytes, which go along K first.
    Blocks,
    /// The same with M or N along the 16 bytes.
    Transposed,
    /// Rows of 128 bytes, from the row with this number on. Their pattern starts with them.
    Swizzled(usize),
}

/// Writes a factor, and gives the instructions that make its descriptor.
fn store(
    kernel: &mut Kernel,
    at: usize,
    storage: Storage,
    bits: usize,
    strips: &[Vec<u64>],
) -> String {
    let chunks = strips[0].len() * bits / 128;
    let (first_row, stride) = match storage {
        Storage::Swizzled(row) => (row, 1024),
        _ => (0, 128 * chunks),
    };
    let start = STARTS[at] + 128 * first_row;
    for (strip, elements) in strips.iter().enumerate() {
        for (k, element) in elements.iter().enumerate() {
            let (chunk, within) = (k * bits / 128, k * bits % 128);
            let (byte, within) = match storage {
                Storage::Swizzled(_) => (strip % 8 * 128 + (chunk ^ (strip % 8)) * 16, within),
                Storage::Transposed => (k * 16, strip % 8 * 16),
                _ => (chunk * 128 + strip % 8 * 16, within),
            };
            for bit in 0..bits {
                let place = 8 * (start + strip / 8 * stride + byte) + within + bit;
                kernel.shared.resize(kernel.shared.len().max(place / 8 + 1), 0);
                kernel.shared[place / 8] |= ((*element >> bit) as u8 % 2) << (place % 8);
            }
        }
    }
    let swizzle = u64::from(matches!(storage, Storage::Swizzled(_)));
    let fields = swizzle << 62 | (first_row as u64) << 49 | (stride as u64 / 16) << 32 | 8 << 16;
    format!(
        ".reg .b64 e{at}; add.u32 x, at, {start}; bfe.u32 x, x, 4, 14; cvt.u64.u32 e{at}, x;
         or.b64 e{at}, e{at}, {fields};"
    )
}

fn run(
    name: &str,
    operands: &Operands,
    storage: [Storage; 2],
    selector: usize,
    sign: i32,
) -> (Finished, Vec<u64>) {
    let (product, mut kernel) = (Product::parse(name).expect(name), Kernel::new("sm_90a", 128));
    let [a, b] = [(product.a, &operands.a), (product.b, &operands.b)].map(|(input, strips)| {
        let bits = |strip: &Vec<f64>| strip.iter().map(|&it| input_bits(input, it)).collect();
        strips.iter().map(bits).collect::<Vec<Vec<_>>>()
    });
    let sums = product.fragment_of_sums(product.d);
    let d = kernel.hold(&sums, 0, |row, column| sum_bits(product.d, operands.c[row][column]));
    let mut before = store(&mut kernel, 1, storage[1], product.bits as usize, &b);
    let mut line = format!("{name} {d}, e0, e1");
    if storage[0] == Storage::Registers {
        let a = kernel.hold(&product.fragment_of_a(), 0, |row, k| a[row][k]);
        line = format!("{name} {d}, {a}, e1");
    } else {
        before += &store(&mut kernel, 0, storage[0], product.bits as usize, &a);
    }
    if let Some(metadata) = product.metadata() {
        let (metadata, group) = (moved(&metadata, selector, 0), &operands.metadata);
        let held = kernel.hold(&metadata, u64::MAX, |row, at| group[row][at]);
        line += &format!(", {}, {selector}", held.first());
    }
    line += &if product.a.is_integer() { ", 1".into() } else { format!(", 1, 1, {sign}") };
    for storage in storage.iter().filter(|&&it| it != Storage::Registers && product.bits == 16) {
        line += if *storage == Storage::Transposed { ", 1" } else { ", 0" };
    }
    let finished = kernel.run(&format!(
        "{before} wgmma.fence.sync.aligned; {line};
         wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;"
    ));
    let has_result = finished.result.outcome.name() != "fault";
    let result = if has_result { finished.matrix(&d, &sums) } else { Vec::new() };
    (finished, result)
}

#[test]
fn every_type_gives_the_product_dense_or_sparse_from_every_storage() {
    use Storage::*;
    let mut random = fastrand::Rng::with_seed(2);
    for (depth, types) in [
        (16, "f32.f16.f16"),
        (16, "f16.f16.f16"),
        (16, "f32.bf16.bf16"),
        (8, "f32.tf32.tf32"),
        (32, "f32.e4m3.e5m2"),
        (32, "f16.e5m2.e4m3"),
        (32, "s32.s8.u8"),
        (32, "satfinite.s32.u8.s8"),
        (256, "s32.b1.b1.and.popc"),
    ] {
        let all = [[Registers, Blocks], [Blocks, Swizzled(0)], [Swizzled(3), Swizzled(5)]];
        let transposed = [[Transposed, Blocks], [Registers, Transposed]];
        for storage in all.into_iter().chain(transposed.into_iter().filter(|_| depth == 16)) {
            for (sparsity, k) in
                [("", depth), (".sp", 2 * depth)].into_iter().filter(|it| it.1 < 512)
            {
                let n = [8, 24, 48][random.usize(..3)];
                let name = format!("wgmma.mma_async{sparsity}.sync.aligned.m64n{n}k{k}.{types}");
                let product = Product::parse(&name).expect(&name);
                let operands = Operands::new(&product, &mut random);
                let sign = if product.a.is_integer() || random.bool() { 1 } else { -1 };
                let selector = if depth <= 16 { random.usize(..2) } else { 0 };
                let (finished, result) = run(&name, &operands, storage, selector, sign);
                let wanted = operands.result(&product, |_, _, _| sign.into());
                assert_eq!(result, wanted, "{name} {storage:?}: {:?}", finished.result.diagnostics);
                let note = if product.a.is_integer() { "unrecorded" } else { "wgmma-rounding" };
                assert_eq!(finished.codes(), [note]);
            }
        }
    }
}

#[test]
fn fp8_keeps_thirteen_bits() {
    let name = "wgmma.mma_async.sync.aligned.m64n8k32.f32.e4m3.e4m3";
    let product = Product::parse(name).unwrap();
    let mut operands = Operands::new(&product, &mut fastrand::Rng::with_seed(0));
    operands.a[0].fill(0.0);
    (operands.a[0][0], operands.b[0][0], operands.c[0][0]) = (1.0, 3.0, 16384.0);
    let result = run(name, &operands, [Storage::Blocks; 2], 0, 1).1;
    assert_eq!(result[0], sum_bits(product.d, 16386.0));
}

#[test]
fn a_fault_counts_rows_over_the_whole_warpgroup() {
    let name = "wgmma.mma_async.sp.sync.aligned.m64n8k64.s32.s8.s8";
    let mut operands =
        Operands::new(&Product::parse(name).unwrap(), &mut fastrand::Rng::with_seed(0));
    operands.metadata[43][15] = 0b1111;
    let finished = run(name, &operands, [Storage::Blocks; 2], 0, 1).0;
    finished.assert_fault("row 43 of A, for columns 60 to 63, is 0b1111");
}

#[test]
fn a_descriptor_that_leads_outside_says_how() {
    let (name, mut kernel) =
        ("wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16", Kernel::new("sm_90a", 128));
    let d = kernel.hold(&Product::parse(name).unwrap().fragment_of_sums(Sum::F32), 0, |_, _| 0);
    // A stride of 1,024 where 64 was meant.
    let finished = kernel.run(&format!(
        ".reg .b64 e; bfe.u32 x, at, 4, 14; cvt.u64.u32 e, x; or.b64 e, e, 0x40000080000;
         wgmma.fence.sync.aligned; {name} {d}, e, e, 1, 1, 1, 0, 0;"
    ));
    let help = finished.result.diagnostics[0].help.as_ref().unwrap();
    assert!(help.contains("row or column 16, at 0") && help.contains("offset of 16384"), "{help}");
}
