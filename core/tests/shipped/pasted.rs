//! Picking names out of lists and source.

use crate::versions::TIMELINE;
use ptx_explorer_core::versions::DiffFilter;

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
        ("name = \"llvm.nvvm.shfl.sync.$mode.i32\"", "shfl.sync.*"),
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
        ("f->setCallingConv(CallingConv::PTX_Kernel); __syncthreads();", "kernel.entry barrier0"),
        ("%a = alloca i8, i64 %n\n%b = alloca i8, align 4", "ir.alloca.dynamic"),
        ("get(Intrinsic::nvvm_foo_bar); int nvvm_version;", "foo.bar"),
        ("[\"barrier0\", \"barier0\", \"h2f\"]", "barrier0 barier0 h2f"),
        ("call void @llvm.nvvm.no.such()", "no.such"),
        ("if (barrier) exit(1); // the fence is rounded\ncall void @llvm.memcpy.p0.p0.i64()", ""),
    ] {
        assert_eq!(names(source), found, "{source}");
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
            picked.iter().map(|name| ptx_explorer_registry::full_name(name) + "\n").collect();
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
}
