//! A kernel with one random atomic or fence.

use super::values::word;
use fastrand::Rng;

const INTEGERS: &str = "i8 i16 i32 i32 i64 i128";
const FLOATS: &str = "half bfloat float float double";

fn bytes(ty: &str) -> u32 {
    match ty {
        "i8" => 1,
        "i16" | "half" | "bfloat" => 2,
        "i32" | "float" => 4,
        "i128" => 16,
        _ => 8,
    }
}

pub fn module(rng: &mut Rng) -> String {
    let pointer = format!("ptr addrspace({}) %p", word(rng, "0 1 1 3"));
    let scope = match word(rng, "system system system device block cluster singlethread agent") {
        "system" => String::new(),
        name => format!("syncscope(\"{name}\")"),
    };
    let volatile = if rng.u32(..8) == 0 { "volatile" } else { "" };
    let any = word(rng, "monotonic acquire release acq_rel seq_cst");
    let reading = word(rng, "monotonic acquire seq_cst");
    let writing = word(rng, "monotonic release seq_cst");
    let is_float = rng.u32(..3) == 0;
    let ty = word(rng, if is_float { FLOATS } else { INTEGERS });
    let align = format!(", align {}", bytes(ty));
    let line = match rng.u32(..10) {
        0 => format!("fence {scope} {}", word(rng, "acquire release acq_rel seq_cst")),
        1 | 2 => format!(
            "%r = load atomic {volatile} {ty}, {pointer} {scope} {reading}{align}\n  \
             store {ty} %r, ptr %out"
        ),
        3 | 4 => format!("store atomic {volatile} {ty} %v, {pointer} {scope} {writing}{align}"),
        5 | 6 if !is_float => {
            format!("%r = cmpxchg {volatile} {pointer}, {ty} 0, {ty} %v {scope} {any} {reading}")
        }
        _ => {
            let operation = match is_float {
                true => word(rng, "fadd fadd fsub fmax fmin xchg"),
                false => word(rng, "add sub and nand or xor max umin xchg uinc_wrap"),
            };
            format!("%r = atomicrmw {volatile} {operation} {pointer}, {ty} %v {scope} {any}")
        }
    };
    format!(
        "define ptx_kernel void @k({pointer}, {ty} %v, ptr %out) {{\n  {line}\n  ret void\n}}\n"
    )
}
