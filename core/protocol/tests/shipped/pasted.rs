//! Picking names out of lists and source.

use crate::versions::TIMELINE;
use ptx_explorer_catalog::versions::{DiffFilter, Found};
use ptx_explorer_protocol::{
    link::{Link, View},
    reports,
};
use std::collections::BTreeSet;

fn names(text: &str) -> String {
    TIMELINE.names_in(text).join(" ")
}

#[test]
fn a_list_is_read_however_it_was_saved() {
    for list in [
        "barrier0\nelect.sync\nmax.i",
        "\u{feff}barrier0\r\n\telect.sync \r\n\r\nmax.i\r\n",
        "\"barrier0\", 'llvm.nvvm.elect.sync',max.i,barrier0",
        "barrier0\telect.sync max.i",
        "# what we call (2024)\nbarrier0 # old\n// more: below\nelect.sync; new\n-- and\nmax.i",
        "1. `barrier0`\n2. elect.sync - picks a lane\n3. max.i (signed)",
        "barrier0\relect.sync\rmax.i: signed",
        "* barrier0\n- elect.sync\n- max.i",
    ] {
        assert_eq!(names(list), "barrier0 elect.sync max.i", "{list:?}");
    }
}

#[test]
fn names_are_found_in_any_language() {
    for (source, found) in [
        (
            "%v = call i32 @llvm.nvvm.ldg.global.i.i32.p1(ptr addrspace(1) %p, i32 4)",
            "ldg.global.i.i32.p1",
        ),
        (
            "ccall(\"llvm.nvvm.ldu.global.f.f32.p1f32\", llvmcall, Float32, ())",
            "ldu.global.f.f32.p1",
        ),
        ("b.CreateIntrinsic(llvm::Intrinsic::nvvm_barrier0, {}, {});", "barrier0"),
        (
            "def : Pat<(int_nvvm_wgmma_commit_group_sync_aligned), (X)>;",
            "wgmma.commit_group.sync.aligned",
        ),
        ("return __nvvm_read_ptx_sreg_tid_x();", "read.ptx.sreg.tid.x"),
        (
            "#[link_name = \"llvm.nvvm.barrier0\"] // see llvm.nvvm.barrier0.and.",
            "barrier0 barrier0.and",
        ),
        ("name = \"llvm.nvvm.shfl.sync.$mode.i32\"", "shfl.sync.*.i32"),
        (
            "atomicrmw volatile fadd ptr %p, float 1.0 seq_cst\nfence syncscope(\"block\") acquire",
            "ir.atomicrmw.fadd ir.fence",
        ),
        (
            "call float @llvm.fma.f32(float %a)\n!{ptr @k, !\"maxntidx\", i32 1}",
            "ir.llvm.fma.f32 kernel.maxntid",
        ),
        (
            "\"llvm.nvvm.barrier0.$op\" f\"llvm.nvvm.tcgen05.ld.32x32b.x{n}\"",
            "barrier0.* tcgen05.ld.32x32b.x*",
        ),
        ("s = \"llvm.nvvm.read.ptx.sreg.tid.\" + axis;", "read.ptx.sreg.tid.*"),
        (
            "!nvvm.annotations = !{!0}\n!0 = !{ptr @k, !\"kernel\", i32 1, !\"maxntidy\"}",
            "kernel.maxntid kernel.entry",
        ),
        (
            "f->setCallingConv(CallingConv::PTX_Kernel); __syncthreads();",
            "kernel.entry barrier0 barrier.cta.sync.aligned.all",
        ),
        ("%a = alloca i8, i64 %n\n%b = alloca i8, align 4", "ir.alloca.dynamic"),
        ("get(Intrinsic::nvvm_foo_bar); int nvvm_version;", "foo.bar"),
        ("[\"barrier0\", \"barier0\", \"h2f\"]", "barrier0 barier0 h2f"),
        ("We call these two,\nand no other:\nbarrier0\nin two places.", "barrier0"),
        ("call void @llvm.nvvm.no.such()", "no.such"),
        ("if (barrier) exit(1); // the fence is rounded\ncall void @llvm.memcpy.p0.p0.i64()", ""),
    ] {
        assert_eq!(names(source), found, "{source}");
    }
}

#[test]
fn a_name_that_is_put_together_is_followed_to_its_end() {
    for source in [
        r#"ccall("llvm.nvvm.fma.$(rnd).f", llvmcall)"#,
        r#""llvm.nvvm.fma.$rnd.f""#,
        "`llvm.nvvm.fma.${modes[at]}.f`",
        r#"format!("llvm.nvvm.fma.{}.f", rnd)"#,
        r#"snprintf(name, 64, "llvm.nvvm.fma.%s.f", rnd);"#,
        r#""llvm.nvvm.fma.#{rnd}.f""#,
        r#""llvm.nvvm.fma.\(rnd).f""#,
        r#"name = 'llvm.nvvm.fma.' + mode(a, b) + '.f'"#,
        r#"std::string("llvm.nvvm.fma.") + op->mode() +
            ".f";"#,
        r#"os << "llvm.nvvm." << "fma." << rnd << ".f";"#,
        r#""llvm.nvvm.fma." * rnd * ".f""#,
        r#"string("llvm.nvvm.fma.", rnd, ".f")"#,
        r##"#define NAME(rnd) "llvm.nvvm.fma." #rnd ".f""##,
        "#define ID(rnd) Intrinsic::nvvm_fma_##rnd##_f",
        "case Intrinsic::nvvm_fma_ ## RND ## _f:",
        "def : Pat<(int_nvvm_fma_ # rnd # _f)>;",
        r#"!cast<Intrinsic>("int_nvvm_fma_" # rnd # "_f")"#,
    ] {
        let found = TIMELINE.read(source);
        assert_eq!((found.names, found.unread), (vec!["fma.*.f".to_owned()], vec![]), "{source}");
    }
    for (source, found) in [
        (r#"f("llvm.nvvm.barrier0", "llvm.nvvm.exit", x)  # two"#, "barrier0 exit"),
        (r#"name = "llvm.nvvm.barrier0"  # a comment"#, "barrier0"),
        (r#"emit(f"llvm.{op}.f32", f"llvm.memcpy.{p}")"#, "ir.llvm.*.f32"),
        ("CONCAT(Intrinsic::nvvm_barrier0_, op)", "barrier0.*"),
        (
            "#define B(x) \\\r\n  Intrinsic::nvvm_##x\r\nB(barrier0), B( rotate_b32 )",
            "barrier0 rotate.b32",
        ),
        ("#define LD(n) __nvvm_tcgen05_ld_32x32b_x##n\nLD(2)", "tcgen05.ld.32x32b.x2"),
        ("#define S(d) __shfl_##d##_sync\nS(up)(m, v, 1)", "shfl.sync.up.i32 shfl.sync.up.f32"),
        ("#define A(x) nvvm_barrier0_##x\n#define B(y) A(y)\nB(or)", "barrier0.*"),
    ] {
        assert_eq!(names(source), found, "{source}");
    }
}

#[test]
fn a_pattern_is_matched_whole_and_may_end_with_overloads() {
    let matching = |pattern| Vec::from_iter(TIMELINE.matching(pattern));
    assert_eq!(
        matching("fma.rz*.f"),
        ["fma.rz.f", "fma.rz.ftz.f", "fma.rz.ftz.sat.f", "fma.rz.sat.f"]
    );
    assert_eq!(matching("ldg.global.*.*.p1*"), ["ldg.global.f", "ldg.global.i", "ldg.global.p"]);
    assert_eq!(matching("ldg.global.f.*.p1"), ["ldg.global.f"]);
    assert_eq!(matching("ldu.global.*.i32.p*"), ["ldu.global.i"]);
    assert_eq!(matching("max.*i"), ["max.i", "max.ui"]);
    let julia = report(r#"ccall("llvm.nvvm.fma.$(rnd).f", llvmcall)"#, 16, 23);
    assert!(!julia.contains("bf16") && julia.contains("In all, 0 can"), "{julia}");
}

#[test]
fn cuda_names_stand_for_what_they_compile_to() {
    for (source, found) in [
        ("if (__syncthreads_or(p)) {}", "barrier0.or barrier.cta.red.or.aligned.all"),
        ("v += __shfl_down_sync(~0u, v, 16);", "shfl.sync.down.i32 shfl.sync.down.f32"),
        ("i = blockDim.x*blockIdx.y;", "read.ptx.sreg.ntid.x read.ptx.sreg.ctaid.y"),
        ("atomicAdd(p, 1); clock = 0;", "ir.atomicrmw.add ir.atomicrmw.fadd"),
        ("cuda::ptx::elect_sync(m); mine::mbarrier_inval();", "elect.sync"),
    ] {
        let sorted = |text: &str| BTreeSet::from_iter(text.split(' ').map(str::to_owned));
        assert_eq!(sorted(&names(source)), sorted(found), "{source}");
    }
    let given = ["__syncthreads_or".to_owned()];
    let filter = DiffFilter { family: None, names: Some(&given) };
    assert_eq!(
        TIMELINE.diff(21.into(), 22.into(), filter).unwrap().removed,
        ["llvm.nvvm.barrier0.or"]
    );
}

#[test]
fn an_attribute_is_compared_with_the_plain_ir_that_it_decides() {
    let fast = report(r#"attributes #0 = { "unsafe-fp-math"="true" }"#, 21, 22);
    assert!(fast.contains("`unsafe-fp-math` takes effect on 21, and is ignored in silence on 22"));
    assert!(fast.contains("ir.llvm.sin") && !fast.contains("ir.llvm.exp,"), "{fast}");
    assert_eq!(names(r#"attributes #0 = { "unsafe-fp-math"="false" }"#), "");
    let flush = r#"f->addFnAttr("denormal-fp-math-f32", "preserve-sign");"#;
    assert!(report(flush, 22, 23).contains("In all, 1 can break"));
    let halves = report(flush, 21, 22);
    assert!(halves.contains("The PTX loses `.ftz`") && !halves.contains("in silence"), "{halves}");
    assert!(report("denormal_fpenv", 23, 22).contains("is a syntax error on 22"));
}

/// As the page makes it: through a link.
fn report(text: &str, from: u32, to: u32) -> String {
    let Found { names, unread, .. } = TIMELINE.read(text);
    let unread = unread.iter().map(|one| one.line).collect();
    let (from, to) = (Some(from.into()), Some(to.into()));
    let link = Link { view: View::Diff, llvm: to, from, to, names, unread, ..Link::default() };
    reports::report(&TIMELINE, &Link::parse(&link.to_string()).0).unwrap().document.terminal()
}

#[test]
fn what_cannot_be_read_is_told_and_is_never_said_to_be_safe() {
    for source in [
        "#define ID(name) Intrinsic::nvvm_##name",
        "#define CALL(name) __nvvm_##name()",
        r#"get("llvm.nvvm." + name)"#,
        "x = __nvvm_not_known_here();",
        r#"f.addFnAttr("no-such-fp-math", "true");"#,
        "create<NVVM::Barrier0Op>(loc);",
        "and the barriers, of course",
    ] {
        let said = report(&format!("llvm.nvvm.add.rn.d\n{source}"), 20, 21);
        assert!(said.contains("covers only 1 name: `llvm.nvvm.add.rn.d`."), "{said}");
        assert!(
            said.contains("on 1 line: line 2.") && said.contains("is not known"),
            "{source}: {said}"
        );
    }
    assert!(report(r#"get("llvm.nvvm." + name)"#, 20, 21).contains("covers nothing"));
    assert!(report("barrier0\nbarier0", 20, 21).contains("At least 1 can break"));
}

#[test]
fn no_text_makes_the_reader_panic() {
    let pieces: Vec<_> =
        "llvm.nvvm. nvvm_ __ int_nvvm_ fma \" ' ## # $ ( ) { } % + , \\ \n \r é * . _ - :: A"
            .split(' ')
            .chain([" ", "#define A(x) ", "x"])
            .collect();
    let mut rng = fastrand::Rng::with_seed(6);
    for _ in 0..300 {
        let text: String =
            (0..rng.usize(..40)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        // A link keeps the names apart with commas.
        assert!(
            TIMELINE.names_in(&text).iter().all(|name| !name.is_empty() && !name.contains(','))
        );
    }
}

#[test]
fn what_is_picked_is_picked_again_from_its_own_list() {
    let pieces = [
        "llvm.nvvm.",
        "barrier0",
        "shfl",
        ".sync",
        ".",
        "*",
        "_",
        "nvvm_",
        "atomicrmw ",
        "add",
        "\n",
        ",",
        " ",
        "é",
        ".p1",
        "llvm.",
        "fma",
    ];
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..40 {
        let text: String = (0..60).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        let picked = TIMELINE.names_in(&text);
        let list: String =
            picked.iter().map(|name| ptx_explorer_measured::full_name(name) + "\n").collect();
        assert_eq!(TIMELINE.names_in(&list), picked, "{text:?}");
    }
}

#[test]
fn a_diff_keeps_to_the_names_and_the_family() {
    let listed =
        TIMELINE.names_in("barrier0\ntcgen05.ld.32x32b.x1\nadd.rn.d\nllvm.nvvm.typo\nmax.i");
    let diff = |family| {
        TIMELINE.diff(20.into(), 23.into(), DiffFilter { family, names: Some(&listed) }).unwrap()
    };
    let all = diff(None);
    assert_eq!(
        (all.added, all.removed),
        (vec!["llvm.nvvm.tcgen05.ld.32x32b.x1".to_owned()], vec!["llvm.nvvm.barrier0".to_owned()])
    );
    assert_eq!(all.in_neither, ["llvm.nvvm.typo", "llvm.nvvm.max.i"]);
    let sync = diff(Some("sync"));
    assert_eq!((sync.added.len(), sync.removed.len(), sync.changed.len()), (0, 1, 0));
    assert_eq!(sync.covers.names.unwrap(), ["llvm.nvvm.barrier0"]);
    assert_eq!(
        (sync.covers.family.as_deref(), sync.covers.in_other_families.len()),
        (Some("sync"), 3)
    );
}
