//! What the instructions that compute from registers give, where no recording has them.

use crate::{release, values};
use ptx_explorer_catalog::target::Target;
use ptx_explorer_launch::{Element, Launch, RunResult};
use ptx_explorer_sim::{Job, Options};
use serde_json::{Value, json};

/// The extensions with `cvt` leave copies of the sign above each narrow operand.
const BEFORE: &str = ".reg .pred p, q; .reg .b8 d8, a8; .reg .b16 d16, a16, b16, c16; \
    .reg .b32 d, a, b, c, t; .reg .b64 d64, a64, b64, c64, t64; \
    mov.b64 a64, $1; mov.b64 b64, $2; mov.b64 c64, $3; \
    cvt.s32.s64 a, a64; cvt.s32.s64 b, b64; cvt.s32.s64 c, c64; cvt.s8.s64 a8, a64; \
    cvt.s16.s64 a16, a64; cvt.s16.s64 b16, b64; cvt.s16.s64 c16, c64; \
    mov.b64 d64, 0; mov.b32 d, 0; mov.b16 d16, 0; cvt.u8.u32 d8, d;";
const AFTER: &str = "cvt.u64.u32 t64, d; or.b64 d64, d64, t64; cvt.u64.u16 t64, d16; \
    or.b64 d64, d64, t64; cvt.u64.u8 t64, d8; or.b64 $0, d64, t64;";

/// Some PTX, and its operands.
type Computation<'a> = (&'a str, [u64; 3]);

/// No target has every form, so the kernel is for one of which the grammar knows nothing.
fn run(ir: &str, launch: Value) -> RunResult {
    let (launch, release) = (&Launch::parse(&launch.to_string()).unwrap(), release(23));
    let target = Target::resolve(release, "sm_101a".parse().ok(), None).unwrap();
    Job { ir, launch, release, target, options: Options::default() }.run()
}

/// Runs the body of a kernel on one thread, with so many 64-bit words at `%out`.
fn run_body(body: &str, count: usize) -> RunResult {
    let buffers = json!({"out": {"type": "i64", "count": count}});
    let ir = format!("define ptx_kernel void @k(ptr %out) {{\n{body}\nret void\n}}");
    run(&ir, json!({"block": 1, "buffers": buffers, "args": [{"buffer": "out"}]}))
}

fn compute(all: &[Computation<'_>]) -> RunResult {
    let lines = all.iter().enumerate().map(|(at, (ptx, operands))| {
        let operands = operands.map(|bits| format!("i64 {}", bits.cast_signed())).join(", ");
        format!(
            "%d{at} = call i64 asm \"{{ {BEFORE} {ptx}; {AFTER} }}\", \"=l,l,l,l\"({operands})
             %p{at} = getelementptr i64, ptr %out, i32 {at}
             store i64 %d{at}, ptr %p{at}\n"
        )
    });
    run_body(&lines.collect::<String>(), all.len())
}

fn words(result: &RunResult) -> Vec<u64> {
    assert_eq!(result.outcome.name(), "completed", "{:?}", result.diagnostics.last());
    let words = result.buffers["out"].0.chunks(8);
    words.map(|bytes| u64::from_le_bytes(bytes.try_into().unwrap())).collect()
}

#[test]
fn each_row_of_the_table_gives_its_result() {
    let hex = |word: &str| u64::from_str_radix(word, 16).unwrap();
    let lines = include_str!("../instructions/values.txt").lines();
    let rows = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| {
        let (ptx, numbers) = line.rsplit_once(';').unwrap();
        let (given, wanted) = numbers.split_once(" -> ").unwrap();
        let mut given = given.split_whitespace().map(hex);
        ((ptx, [(); 3].map(|()| given.next().unwrap_or(0))), hex(wanted))
    });
    let (all, wanted): (Vec<_>, Vec<_>) = rows.unzip();
    let results = all.iter().zip(wanted).zip(words(&compute(&all)));
    let wrong: Vec<_> = results
        .filter(|((_, wanted), got)| wanted != got)
        .map(|(((ptx, given), wanted), got)| {
            format!("{ptx} of {given:x?}: {got:x}, not {wanted:x}")
        })
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn every_small_number_survives_a_wider_format() {
    // The type, its last magnitude that is a finite number, and its sign.
    for (ty, largest, sign) in [
        ("e4m3", 0x7e, 0x80),
        ("e5m2", 0x7b, 0x80),
        ("e3m2", 0x1f, 0x20),
        ("e2m3", 0x1f, 0x20),
        ("e2m1", 0x7, 0x8),
        ("s2f6", 0x7f, 0x80),
        ("ue8m0", 0xfe, 0),
    ] {
        let (size, stride) = if ty == "e2m1" { (8, 4) } else { (16, 8) };
        let rounding = if ty == "ue8m0" { "rp" } else { "rn" };
        let wide = if ty.starts_with('e') { "f16x2" } else { "bf16x2" };
        let ptx = format!(
            "cvt.rn.{wide}.{ty}x2 t, a{size}; cvt.{rounding}.satfinite.{ty}x2.{wide} d{size}, t"
        );
        let pairs: Vec<_> =
            (0..=largest).map(|low| (largest - low + sign) << stride | low).collect();
        let all: Vec<_> = pairs.iter().map(|&pair| (&ptx[..], [pair, 0, 0])).collect();
        assert_eq!(words(&compute(&all)), pairs, "{ty}");
    }
}

#[test]
fn the_carry_lasts_from_one_asm_statement_to_the_next() {
    let body = "%low = call i64 asm sideeffect \"add.cc.u64 $0, $1, 2;\", \"=l,l\"(i64 -1)
        %other = call i64 asm sideeffect \"add.u64 $0, $1, 1;\", \"=l,l\"(i64 %low)
        %high = call i64 asm sideeffect \"addc.u64 $0, $1, 40;\", \"=l,l\"(i64 %other)
        store i64 %high, ptr %out";
    assert_eq!(words(&run_body(body, 1)), [43]);
}

#[test]
fn an_operand_of_inline_asm_takes_a_selector() {
    let ir = "define ptx_kernel void @k(ptr %out) {
        %d = call i32 asm \"vmad.s32.u32.u32 $0, -$1.b1, $1.b0, $2;\", \"=r,r,r\"(i32 770, i32 1)
        store i32 %d, ptr %out
        ret void
    }";
    let buffers = json!({"out": {"type": "i32", "count": 1}});
    let launch = json!({"block": 1, "buffers": buffers, "args": [{"buffer": "out"}]});
    assert_eq!(values(&crate::run(ir, launch), "out", Element::I32), [-5.0]);
}

#[test]
fn a_result_that_is_in_doubt_has_a_note() {
    for (ptx, notes) in [
        ("cvt.rs.satfinite.e4m3x4.f32 d, {a, a, b, b}, c", &["unrecorded"][..]),
        ("fma.rn.oob.f16 d16, a16, b16, c16", &["unrecorded"]),
        ("vadd.s32.s32.s32.sat d.b1, a, b, c", &["unrecorded"]),
        ("rcp.approx.ftz.f64 d64, a64", &["approximate"]),
        ("vadd4.s32.s32.s32.sat d, a, b, c", &[]),
    ] {
        let result = compute(&[(ptx, [0; 3])]);
        let codes: Vec<_> = result.diagnostics.iter().map(|note| json!(note.code)).collect();
        assert_eq!(codes, notes, "{ptx}");
    }
}
