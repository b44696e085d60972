//! Slices, enums, iterators, atomics, inline assembly and panics in `ptx-kernel` functions.
#![no_std]
#![feature(abi_ptx, asm_experimental_arch, stdarch_nvptx)]

use core::arch::nvptx;
use core::sync::atomic::{AtomicU32, Ordering};

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Range {
    low: f32,
    high: f32,
    bins: u32,
}

#[repr(C, u8)]
pub enum Step {
    Add(i64),
    Rotate(u8),
    Compare(i64),
    Stop,
}

#[cfg(not(small))]
static WEIGHTS: [u32; 5] = [1, 4, 6, 4, 1];

fn global_thread() -> usize {
    unsafe { (nvptx::_block_idx_x() * nvptx::_block_dim_x() + nvptx::_thread_idx_x()) as usize }
}

#[inline(never)]
fn bin(range: Range, value: f32) -> Option<u32> {
    let place = (value - range.low) / (range.high - range.low);
    (0.0..1.0).contains(&place).then(|| (place * range.bins as f32) as u32)
}

#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn histogram(values: *const f32, n: usize, range: Range, counts: *const AtomicU32) {
    let values = unsafe { core::slice::from_raw_parts(values, n) };
    if let Some(index) = values.get(global_thread()).and_then(|&value| bin(range, value)) {
        unsafe { &*counts.add(index as usize) }.fetch_add(1, Ordering::Relaxed);
    }
}

#[cfg(not(small))]
#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn blur(row: &[u32; 1024], out: *mut u32) {
    let i = global_thread();
    let sum = row[i..].iter().zip(&WEIGHTS).fold(0u32, |sum, (x, w)| sum.saturating_add(x * w));
    let lane: u32;
    unsafe {
        core::arch::asm!("mov.u32 {}, %laneid;", out(reg32) lane, options(pure, nomem, nostack));
        nvptx::_syncthreads();
        *out.add(i) = sum / 16 + lane;
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn interpret(steps: *const Step, n: usize, cells: *mut i64) {
    let cell = unsafe { &mut *cells.add(global_thread()) };
    for step in unsafe { core::slice::from_raw_parts(steps, n) } {
        *cell = match *step {
            Step::Add(x) => cell.checked_add(x).unwrap_or(i64::MAX),
            Step::Rotate(by) => cell.rotate_left(by.into()),
            Step::Compare(x) => (*cell).cmp(&x) as i64,
            Step::Stop => return,
        };
    }
}
