//! Launches that trial runs have mended.

use crate::{RELEASE, run_with};
use ptx_explorer_catalog::target::Target;
use ptx_explorer_lab::{
    Lesson,
    trial::{Fitted, Trials},
};
use ptx_explorer_launch::{
    Argument, Launch, Outcome, Shape,
    fit::{Choice, Given, Hints, Plan},
};
use serde_json::{Value, json};

fn trials(module: &str) -> Trials<'_> {
    Trials { module, release: &RELEASE, target: Target::resolve(&RELEASE, None, None).unwrap() }
}

fn fitted(module: &str, given: &[(&str, &str)]) -> (Outcome, Value) {
    let mut plan = Plan::new(module, None, &Hints::default()).unwrap();
    for (name, value) in given {
        plan.give(name, Given::typed(value).unwrap()).unwrap();
    }
    let Fitted { launch, outcome, .. } = trials(module).refine(plan);
    (outcome, json!(launch))
}

#[test]
fn lessons_get_their_own_boxes_and_a_launch_that_completes() {
    let boxes = |launch: &Launch| {
        let maps = launch.args.iter().filter_map(|argument| match argument {
            Argument::TensorMap(map) => Some((map.element, map.box_dims.clone(), map.swizzle)),
            _ => None,
        });
        maps.collect::<Vec<_>>()
    };
    for id in ["ring", "gemm", "tcgen05", "pairs"] {
        let lesson = Lesson::named(id).unwrap();
        let trials = Trials { target: lesson.target(&RELEASE).unwrap(), ..trials(&lesson.kernel) };
        let launch = trials.refit(&Launch::default(), &Hints::default()).unwrap().launch;
        assert_eq!(boxes(&launch), boxes(&lesson.parsed_launch()), "{id}");
        assert_eq!(
            run_with(lesson, &lesson.kernel, &launch, 1).outcome,
            Outcome::Completed,
            "{id}"
        );
    }
}

/// Reverses each 64 floats through shared memory.
fn reversal(barrier: &str, guard: &str) -> String {
    format!(
        "@tile = internal addrspace(3) global [64 x float] undef
        define ptx_kernel void @k(ptr %x, ptr %out, i32 %n) {{
          %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
          %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
          %first = mul i32 %block, 64
          %at = add i32 %first, %tid
          %inside = icmp {guard} i32 %at, %n
          br i1 %inside, label %work, label %done
        work:
          %from = getelementptr float, ptr %x, i32 %at
          %value = load float, ptr %from
          %own = getelementptr float, ptr addrspace(3) @tile, i32 %tid
          store float %value, ptr addrspace(3) %own
          {barrier}
          %mirror = sub i32 63, %tid
          %other = getelementptr float, ptr addrspace(3) @tile, i32 %mirror
          %taken = load float, ptr addrspace(3) %other
          %to = getelementptr float, ptr %out, i32 %at
          store float %taken, ptr %to
          br label %done
        done:
          ret void
        }}"
    )
}

const BARRIER: &str = "call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)";
const ARRAYS: [(&str, &str); 2] = [("x", "f32[11,64]"), ("out", "f32[11,64]")];

#[test]
fn the_block_the_grid_and_the_counts_agree() {
    let shapes = |launch: &Value| {
        let count = &launch["buffers"]["out"]["count"];
        json!([launch["block"][0], launch["grid"][0], launch["args"][2]["i32"], count])
    };
    let (outcome, launch) = fitted(&reversal(BARRIER, "slt"), &[]);
    assert_eq!((outcome, shapes(&launch)), (Outcome::Completed, json!([64, 4, 256, 256])));
    assert!(launch["guesses"]["block"].as_str().unwrap().ends_with("went out of bounds"));
    let (outcome, launch) = fitted(&reversal(BARRIER, "slt"), &ARRAYS);
    assert_eq!((outcome, shapes(&launch)), (Outcome::Completed, json!([64, 11, 704, 704])));
}

#[test]
fn a_kernels_own_bug_is_not_fitted_away() {
    let within_warp = "call void @llvm.nvvm.bar.warp.sync(i32 -1)";
    for given in [&[][..], &ARRAYS] {
        assert_eq!(fitted(&reversal(within_warp, "slt"), given).0, Outcome::Race);
    }
    let short = [("x", "f32[700]"), ("out", "f32[700]")];
    assert_eq!(fitted(&reversal("", "sle"), &short).1["grid"][0], 11);
    let ring = &Lesson::named("ring").unwrap().kernel;
    let one_parity = ring.replace("%odd = and i32 %lap, 1", "%odd = and i32 %lap, 0");
    assert_ne!(fitted(&one_parity, &[]).0, Outcome::Completed);
}

/// A reversal in which neighbours race, unless a comparison holds.
fn racing_unless(comparison: &str) -> String {
    let rounds = "br i1 %is_spared, label %next, label %round
        round:
          %near = xor i32 %tid, 1
          %beside = getelementptr float, ptr addrspace(3) @tile, i32 %near
          %lent = load float, ptr addrspace(3) %beside
          store float %lent, ptr addrspace(3) %own
          br label %next
        next:";
    reversal(&format!("{BARRIER}\n%is_spared = icmp {comparison}\n{rounds}\n{BARRIER}"), "slt")
}

#[test]
fn no_size_or_grid_is_cut_until_the_code_that_races_is_skipped() {
    let module = racing_unless("slt i32 %n, 65").replace("i32 %at, %n", "i32 %at, 704");
    assert_eq!(fitted(&module, &ARRAYS).0, Outcome::Race);
    assert_eq!(fitted(&racing_unless("eq i32 %block, 0"), &[]).0, Outcome::Race);
}

#[test]
fn a_launch_that_runs_is_kept_and_another_kernels_is_replaced() {
    let ring = Lesson::named("ring").unwrap();
    let (old, hints) = (ring.parsed_launch(), &Hints::default());
    let kept = trials(&ring.kernel).refit(&old, hints).unwrap().launch;
    assert_eq!((&kept.args, &kept.buffers, kept.block), (&old.args, &old.buffers, old.block));
    let module = reversal(BARRIER, "slt");
    let stale = json!({"buffers": {"a": {"type": "f32", "count": 4}}, "args": [{"buffer": "a"}]});
    let new = trials(&module).refit(&Launch::parse(&stale.to_string()).unwrap(), hints).unwrap();
    assert_eq!(json!(new.launch), fitted(&module, &[]).1);
}

#[test]
fn a_map_that_is_passed_by_its_address_runs() {
    let ring = Lesson::named("ring").unwrap();
    let kernel = ring.kernel.replace(r#"byval([128 x i8]) align 64 "nvvm.grid_constant" "#, "");
    let (outcome, launch) = fitted(&kernel, &[]);
    let map = &launch["args"][0]["tensor_map"];
    assert_eq!((outcome, &map["by_pointer"]), (Outcome::Completed, &json!(true)));
    assert_eq!(map["box"], json!([32, 8]));
}

#[test]
fn a_corner_that_is_a_parameter_is_aligned() {
    let kernel =
        Lesson::named("tile-load").unwrap().kernel.replace("i32 8, i32 4", "i32 %x, i32 4");
    let (outcome, launch) = fitted(&kernel.replacen("%out)", "%out, i32 %x)", 1), &[]);
    assert_eq!((outcome, &launch["args"][2]), (Outcome::Completed, &json!({"i32": 0})));
}

#[test]
fn large_arrays_get_their_whole_grid() {
    let mut plan = Plan::new(&reversal(BARRIER, "slt"), None, &Hints::default()).unwrap();
    plan.block = Choice::known(Shape([64, 1, 1]));
    for name in ["x", "out"] {
        plan.give(name, Given::typed("f32[150001,64]").unwrap()).unwrap();
    }
    let launch = trials(&reversal(BARRIER, "slt")).refine(plan).launch;
    assert_eq!(json!(launch)["grid"][0], 150_001);
}
