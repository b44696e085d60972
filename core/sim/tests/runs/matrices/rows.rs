//! `ldmatrix`, `stmatrix` and `movmatrix`.

use super::{kernel::Kernel, mma::instructions_of, operands::matrix};
use ptx_explorer_layout::warp::{Direction, Rows};

/// The lanes give their addresses backwards, with a gap after each row.
const ADDRESS: &str = "sub.u32 x, 31, thread; mad.lo.u32 x, x, 32, at;";

#[test]
fn every_load_and_store_of_llvm_moves_its_rows() {
    let mut names = instructions_of("ldmatrix.");
    names.extend(instructions_of("stmatrix."));
    names.retain(|name| name.contains("matrix") && name.contains("shared"));
    assert_eq!(names.len(), 27);
    let mut random = fastrand::Rng::with_seed(3);
    for name in names {
        let (rows, mut kernel) = (Rows::parse(&name).expect(&name), Kernel::new("sm_100a", 32));
        let (fragment, bits) = (rows.fragment(), rows.packed_bits.unwrap_or(rows.bits()));
        let elements = matrix(fragment.rows, fragment.columns, || random.u64(..1 << bits));
        let mut memory = vec![0xff; 1024];
        for (row, elements) in elements.iter().enumerate() {
            let whole =
                elements.iter().rev().fold(u128::MAX, |all, &it| all << bits | u128::from(it));
            memory[32 * (31 - row)..][..16].copy_from_slice(&whole.to_le_bytes());
        }
        if rows.direction == Direction::Load {
            kernel.shared = memory;
            let held = kernel.hold(&fragment, 0, |_, _| 0);
            let finished = kernel.run(&format!("{ADDRESS} {name} {held}, [x];"));
            assert_eq!(finished.matrix(&held, &fragment), elements.concat(), "{name}");
            assert_eq!(finished.codes().is_empty(), bits == 16, "{name}");
        } else {
            kernel.shared = vec![0xff; 1024];
            let held = kernel.hold(&fragment, 0, |row, column| elements[row][column]);
            assert_eq!(
                kernel.run(&format!("{ADDRESS} {name} [x], {held};")).shared(),
                memory,
                "{name}"
            );
        }
    }
}

#[test]
fn movmatrix_transposes() {
    let fragment = Rows::parse("ldmatrix.sync.aligned.m8n8.x1.b16").unwrap().fragment();
    let mut kernel = Kernel::new("sm_80", 32);
    let held = kernel.hold(&fragment, 0, |row, column| (8 * row + column) as u64);
    let finished =
        kernel.run(&format!("movmatrix.sync.aligned.m8n8.trans.b16 {0}, {0};", held.first()));
    let wanted = Vec::from_iter((0..64).map(|at| at % 8 * 8 + at / 8));
    assert_eq!(finished.matrix(&held, &fragment), wanted);
}
