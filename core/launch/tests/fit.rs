//! The launches that are made up for a module.

use ptx_explorer_launch::{Fitted, Launch};
use ptx_explorer_ptx::Module;
use serde_json::{Value, json};

/// The launch for the one kernel of some PTX, which must bind.
fn fitted(ptx: &str) -> Launch {
    let ptx = format!(".version 8.0\n.target sm_90\n{ptx}");
    let [Fitted { launch, .. }] = &Launch::default().fitted(&ptx)[..] else {
        panic!("there is one kernel")
    };
    launch.bind_ptx(&Module::parse(&ptx)).unwrap();
    launch.clone()
}

fn args(launch: &Launch) -> Value {
    json!(launch.args)
}

#[test]
fn a_fitted_launch_keeps_what_fits_and_binds() {
    let ir = r#"define ptx_kernel void @k(ptr %out, float %x, ptr byval([128 x i8]) %0, <3 x i8> %v)
        "nvvm.reqntid"="64" "nvvm.cluster_dim"="2" { ret void }"#;
    let old = json!({
        "buffers": {"mine": {"count": 4}, "idle": {"count": 4}},
        "args": [{"buffer": "mine"}, {"buffer": "idle"}],
    });
    let [Fitted { launch, .. }] = &Launch::parse(&old.to_string()).unwrap().fitted(ir)[..] else {
        panic!("there is one kernel")
    };
    assert_eq!(launch.buffers.keys().collect::<Vec<_>>(), ["mine", "arg2"]);
    assert_eq!(launch.bind(&llvm_ir_parser::parse(ir).0, None).unwrap().geometry.block.count(), 64);
}

#[test]
fn ptx_gets_buffers_for_its_addresses_and_numbers_for_the_rest() {
    let launch = fitted(
        ".extern .shared .align 16 .b8 tile[];
        .entry k(.param .u64 n, .param .u64 k_param_1, .param .u64 .ptr .global .align 1 idle, .param .f32 x)
        .reqntid 128 {
            ld.param.u64 %rd1, [n];
            ld.param.u64 %rd2, [k_param_1];
            cvta.to.global.u64 %rd3, %rd2;
            add.s64 %rd4, %rd1, %rd3;
            st.global.u8 [%rd4+1], 0;
        }",
    );
    let wanted = json!([{"i64": 1}, {"buffer": "arg1"}, {"buffer": "idle"}, {"f32": 1}]);
    assert_eq!(args(&launch), wanted);
    assert_eq!((launch.block.unwrap().count(), launch.shared_bytes), (128, 32 << 10));
}

#[test]
fn a_signature_tells_of_a_pointer_that_is_only_passed_on() {
    let launch = fitted(".entry _Z1kPKfm(.param .u64 a, .param .u64 b) { ret; }");
    assert_eq!(args(&launch), json!([{"buffer": "a"}, {"i64": 1}]));
    assert_eq!(launch.kernel.as_deref(), Some("k"));
}

#[test]
fn a_struct_gets_the_fields_that_the_kernel_reads() {
    let launch = fitted(
        ".entry k(.param .align 64 .b8 s[320], .param .align 64 .b8 map[128]) {
            mov.b64 %rd1, s;
            ld.param.v2.u64 {%rd2, %rd3}, [s+16];
            ld.param.u32 %r1, [%rd1+4];
            ld.param.u32 %r2, [s+4000];
            mad.wide.u32 %rd4, %r1, 4, %rd3;
            st.u64 [%rd4], %rd2;
            add.s64 %rd5, %rd1, 64;
            cvta.param.u64 %rd6, %rd5;
            cp.async.bulk.prefetch.tensor.3d.L2.global [%rd6, {%r1, %r1, %r1}];
        }",
    );
    let leaves = launch.leaves().map(|leaf| (leaf.offset, leaf.argument.size()));
    assert_eq!(
        leaves.collect::<Vec<_>>(),
        [(4, 4), (16, 8), (24, 8), (64, 128), (319, 1), (0, 128)]
    );
    assert_eq!(launch.buffers.keys().collect::<Vec<_>>(), ["s_24", "s_64", "map"]);
    assert_eq!(args(&launch)[0]["struct"][3]["tensor_map"]["dims"], json!([32, 32, 1]));
}

#[test]
fn the_kernel_that_a_launch_names_is_the_chosen_one() {
    let ptx = ".entry _Z1kILi4EEvv() { ret; } .entry _ZN3app4fillEv() { ret; }";
    let all = Launch { kernel: Some("fill".into()), ..Launch::default() }.fitted(ptx);
    let said: Vec<_> = all.iter().map(|one| (one.name.as_str(), one.is_chosen)).collect();
    assert_eq!(said, [("k", false), ("app::fill", true)]);
}

#[test]
fn a_tensor_map_suits_the_copy_that_uses_it() {
    let map = |copy: &str| {
        let head = ".entry k(.param .align 64 .b8 map[128]) { mov.b64 %rd1, map;";
        args(&fitted(&format!("{head} cp.async.bulk.prefetch.tensor.{copy}; }}")))[0]["tensor_map"]
            .take()
    };
    assert_eq!(map("2d.L2.global.tile::gather4 [%rd1, {0, 1, 2, 3, 4}]")["box"], json!([32, 1]));
    assert_eq!(map("4d.L2.global.im2col [%rd1, {0, 0, 0, 0}], {0, 0}")["lower"], json!([0, 0]));
    assert_eq!(map("4d.L2.global.im2col::w [%rd1, {0, 0, 0, 0}], {0, 0}")["mode"], "im2col_w");
}
