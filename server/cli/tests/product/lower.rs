//! `lower`

use crate::binary::{CRASH, ELECT, Ran, command, feed, run, run_bare, store_with};
use ptx_explorer_install::Tool;
use serde_json::Value;
use std::process::Command;

fn lower(arguments: &str, ir: impl AsRef<[u8]>) -> Ran {
    feed(&mut command(&format!("lower - {arguments}")), ir.as_ref())
}

/// A kernel with default alignments, a library call, shared memory and a foreign data layout.
const KERNEL: &str = "target datalayout = \"e-i64:32\"\n@tile = addrspace(3) global [64 x i64] undef\n\
declare float @sqrtf(float) memory(none)\n\
define ptx_kernel void @k(ptr %out, i32 %i, float %x) {\n\
  %at = getelementptr [64 x i64], ptr addrspace(3) @tile, i32 0, i32 %i\n  %v = load i64, ptr addrspace(3) %at\n\
  store volatile i64 %v, ptr %out\n  %root = call float @sqrtf(float %x)\n  store volatile float %root, ptr %out\n  ret void\n}\n";

#[test]
fn the_ptx_is_llcs_byte_for_byte() {
    for llvm in [20, 22] {
        let llc = store_with(Tool::LlvmDev(llvm)).llc(llvm).unwrap();
        for (ours, theirs) in
            [("--ptx 86", "-mattr=+ptx86"), ("--ptx default --short-ptr", "--nvptx-short-ptr")]
        {
            let mut llc = Command::new(&llc);
            let real = feed(
                llc.args(["-mtriple=nvptx64-nvidia-cuda", "-mcpu=sm_90a", theirs]),
                KERNEL.as_bytes(),
            );
            assert_eq!(real.code, 0, "{}", real.stderr);
            assert_eq!(lower(&format!("--llvm {llvm} {ours}"), KERNEL).stdout, real.stdout);
        }
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = lower("--llvm 20", ELECT).stdout;
    assert!(clean.contains("elect.sync"));
    let windows = format!("\u{feff}{}", ELECT.replace('\n', "\r\n").replace("  ", "\t"));
    assert_eq!(lower("--llvm 20", &windows).stdout, clean);
    assert_eq!(
        lower("--llvm 20", windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
            .stdout,
        clean
    );
    assert_eq!(lower("--llvm 20", [b"; caf\xe9\n", ELECT.as_bytes()].concat()).stdout, clean);
}

#[test]
fn a_refusal_exits_1_with_a_diagnostic() {
    let first = |arguments: &str, ir: &str| {
        let ran = lower(&format!("--json {arguments}"), ir);
        assert_eq!((ran.code, &ran.json()["ptx"]), (1, &Value::Null), "{}", ran.stdout);
        ran.json()["diagnostics"][0].clone()
    };
    let syntax = first("--llvm 20", "define void @f() {\n  ret nonsense\n}");
    assert_eq!(
        (&syntax["code"], &syntax["line"], &syntax["column"]),
        (&"llvm-syntax".into(), &2.into(), &7.into())
    );
    let pasted = first("--llvm 20", "define\u{a0}void @f() {\n  ret void\n}");
    assert!(pasted["help"].as_str().unwrap().contains("U+00A0"), "{pasted}");
    let too_old = first("--llvm 20 --sm 80", ELECT);
    assert_eq!(too_old["message"], "Cannot select: intrinsic %llvm.nvvm.elect.sync");
    assert!(too_old["help"].as_str().unwrap().contains("sm_90+"));
    assert_eq!(first("--llvm 20", CRASH)["severity"], "error");
    // LLVM 23 reports this one and then claims success.
    let unknown = "declare void @llvm.nvvm.nonesuch()\ndefine void @f() {\ncall void @llvm.nvvm.nonesuch()\nret void\n}";
    assert!(first("", unknown)["message"].as_str().unwrap().contains("nonesuch"));
}

#[test]
fn a_ptx_version_is_never_changed_in_silence() {
    let ran = lower("--llvm 20 --sm 90a --ptx 70", ELECT);
    assert!(ran.stdout.contains(".version 8.0"));
    assert!(ran.stderr.contains("LLVM 20 writes PTX 8.0 instead of 7.0"), "{}", ran.stderr);
}

#[test]
fn sass_and_optimised_ir_are_emitted() {
    let double = "define i32 @f(i32 %a) {\n%b = add i32 %a, %a\nret i32 %b\n}";
    assert!(lower("--llvm 20 --emit ir", double).stdout.contains("shl i32 %a, 1"));
    assert!(lower("--llvm 20 --emit sass", ELECT).stdout.contains("ELECT"));
    let rejected = lower(
        "--llvm 20 --emit sass",
        "define void @f() {\ncall void asm sideeffect \"nonesuch;\", \"\"()\nret void\n}",
    );
    assert_eq!(rejected.code, 1);
    assert!(rejected.stderr.contains("error[ptxas]"), "{}", rejected.stderr);
}

#[test]
fn what_is_missing_or_unreadable_exits_2() {
    let (offline, absent, bitcode) = (
        run_bare("lower - --llvm 20"),
        run("lower absent.ll --llvm 20"),
        lower("--llvm 20", b"BC\xC0\xDE"),
    );
    assert_eq!([offline.code, absent.code, bitcode.code], [2, 2, 1]);
    assert!(offline.stderr.contains("offline"), "{}", offline.stderr);
    assert!(absent.stderr.contains("absent.ll") && bitcode.stderr.contains("read this bitcode"));
}
