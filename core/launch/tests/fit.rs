//! The launches that are made for a module, before any trial run.

use ptx_explorer_launch::{
    Contents, DataFile, Launch,
    fit::{Given, Hints, Metadata, Plan, kernels},
};
use serde_json::{Value, json};
use std::fs;

fn module(ptx: &str) -> String {
    format!(".version 8.0\n.target sm_90\n{ptx}")
}

/// As JSON. It must suit its kernel, and read back as it was written.
fn written(plan: &Plan, module: &str) -> Value {
    plan.check(module).unwrap();
    assert_eq!(Launch::parse(&plan.launch().text()).unwrap(), plan.launch());
    json!(plan.launch())
}

fn fitted_with(module: &str, source: &str) -> Value {
    let hints = Hints { sources: vec![source.into()], metadata: None };
    written(&Plan::new(module, None, &hints).unwrap(), module)
}

fn fitted(ptx: &str) -> Value {
    fitted_with(&module(ptx), "")
}

/// `name:type` for each buffer, in the order of their names.
fn types(launch: &Value) -> String {
    let buffers = launch["buffers"].as_object().unwrap().iter();
    let mut all: Vec<_> =
        buffers.map(|(name, it)| format!("{name}:{}", it["type"].as_str().unwrap())).collect();
    all.sort();
    all.join(" ")
}

#[test]
fn ptx_gets_buffers_for_its_addresses_and_numbers_for_the_rest() {
    let launch = fitted(
        ".extern .shared .align 16 .b8 tile[];
        .entry k(.param .u64 n, .param .u64 k_param_1, .param .u64 .ptr .global .align 1 idle, .param .b32 x)
        .reqntid 128 {
            ld.param.u64 %rd1, [n];
            ld.param.u64 %rd2, [k_param_1];
            ld.param.b32 %r1, [x];
            cvta.to.global.u64 %rd3, %rd2;
            add.s64 %rd4, %rd1, %rd3;
            ld.shared.b32 %r2, [tile];
            mul.f32 %r3, %r2, %r1;
            st.global.b32 [%rd4+4], %r3;
        }",
    );
    let wanted = json!([{"i64": 256}, {"buffer": "arg1"}, {"buffer": "idle"}, {"f32": 1}]);
    assert_eq!(launch["args"], wanted);
    assert_eq!(
        (&launch["block"], &launch["shared_bytes"]),
        (&json!([128, 1, 1]), &json!(48 << 10))
    );
    assert_eq!(launch["buffers"]["arg1"], json!({"type": "f32", "count": 65536, "fill": 0}));
    let guessed = |path: &str| launch["guesses"].get(path).is_some();
    assert!(["args[0]", "shared_bytes", "buffers.idle.type"].into_iter().all(guessed));
    assert!(!["block", "buffers.arg1.type"].into_iter().any(guessed));
}

#[test]
fn a_type_is_found_through_moves_shifts_and_shared_memory() {
    for (body, wanted) in [
        ("ld.global.v2.b32 {a, b}, [p]; mov.b32 {c, d}, b; cvt.f32.f16 e, d;", "f16"),
        ("ld.global.u16 a, [p]; cvt.u32.u16 b, a; shl.b32 c, b, 16; add.f32 d, c, c;", "bf16"),
        ("ld.global.b16 a, [p]; cvt.rn.f16x2.e5m2x2 b, a;", "e5m2"),
        ("ld.global.s8 a, [p]; add.s32 b, a, 1;", "i8"),
        ("ld.global.b64 a, [p]; shfl.sync.bfly.b32 b, a, 1, 31, -1; fma.rn.f64 c, b, b, b;", "f64"),
        ("atom.global.add.u32 a, [p], 1;", "u32"),
        (
            "cp.async.cg.shared.global [s], [p], 16; ldmatrix.sync.aligned.m8n8.x1.shared.b16 {a}, [s];
            mma.sync.aligned.m16n8k8.row.col.f32.bf16.bf16.f32 {d, d, d, d}, {a, a}, {a}, {d, d, d, d};",
            "bf16",
        ),
    ] {
        let launch = fitted(&format!(".entry k(.param .u64 x) {{ ld.param.u64 p, [x]; {body} }}"));
        assert_eq!(launch["buffers"]["x"]["type"], wanted, "{body}");
    }
}

#[test]
fn ir_is_followed_through_the_stack_a_call_and_inline_asm() {
    let ir = r#"define ptx_kernel void @k(ptr %0, { i32, ptr } %pair) !dbg !1 {
          %slot = alloca ptr
          store ptr %0, ptr %slot
          %again = load ptr, ptr %slot
          %bits = call i32 @get(ptr %again)
          %halves = bitcast i32 %bits to <2 x half>
          %y = call i32 @llvm.nvvm.read.ptx.sreg.tid.y()
          %out = extractvalue { i32, ptr } %pair, 1
          store double 1.0, ptr %out
          ret void
        }
        define i32 @get(ptr %from) {
          %bits = call i32 asm "ld.global.b32 $0, [ $1 + 0 ];", "=r,l"(ptr %from)
          ret i32 %bits
        }
        !1 = distinct !DISubprogram(name: "k")
        !2 = !DILocalVariable(name: "weights", arg: 1, scope: !1)
        !3 = !DILocalVariable(name: "other", arg: 1, scope: !4)"#;
    let launch = fitted_with(ir, "");
    assert_eq!(types(&launch), "pair_8:f64 weights:f16");
    assert_eq!(launch["args"][1], json!({"struct": [{"buffer": "pair_8", "at": 8}]}));
    assert_eq!(launch["block"], json!([16, 16, 1]));
}

#[test]
fn a_mangled_name_gives_types_and_the_source_names() {
    let ptx = module(
        ".entry _Z1kPK13__nv_bfloat16P6float4mPh(.param .u64 k_param_0, .param .u64 k_param_1,
            .param .u64 k_param_2, .param .u64 k_param_3) { ret; }",
    );
    assert_eq!(types(&fitted_with(&ptx, "")), "arg0:bf16 arg1:f32 arg3:u8");
    let source = "// __global__ void k(int a, int b, int c, int d) {}
        __global__ void k(const bf *, float4 *, size_t, unsigned char *);
        __global__ void __launch_bounds__(64, 2)\r\nk(const bf *__restrict__ in, /* , */ float4 out[],
            std::size_t n, unsigned char *mask = nullptr) {}";
    let launch = fitted_with(&ptx, source);
    assert_eq!(types(&launch), "in:bf16 mask:u8 out:f32");
    assert_eq!((&launch["kernel"], &launch["args"][2]), (&json!("k"), &json!({"u64": 256})));
}

#[test]
fn a_struct_gets_the_fields_that_the_kernel_reads() {
    let launch = fitted(
        ".entry k(.param .align 64 .b8 s[320], .param .align 64 .b8 map[128], .param .u64 far) {
            mov.b64 %rd1, s;
            ld.param.v2.u64 {%rd2, %rd3}, [s+16];
            ld.param.u32 %r1, [%rd1+4];
            ld.param.u32 %r2, [s+4000];
            mad.wide.u32 %rd4, %r1, 4, %rd3;
            st.u64 [%rd4], %rd2;
            add.s64 %rd5, %rd1, 64;
            cvta.param.u64 %rd6, %rd5;
            cp.async.bulk.prefetch.tensor.3d.L2.global [%rd6, {%r1, %r1, %r1}];
            ld.param.u64 %rd7, [far];
            cp.async.bulk.prefetch.tensor.1d.L2.global [%rd7, {%r1}];
        }",
    );
    let members = launch["args"][0]["struct"].as_array().unwrap();
    assert_eq!(
        json!(Vec::from_iter(members.iter().map(|it| &it["at"]))),
        json!([4, 16, 24, 64, 319])
    );
    assert_eq!(types(&launch), "far:u32 map:u32 s_24:u32 s_64:u32");
    assert_eq!(members[3]["tensor_map"]["dims"], json!([256, 256, 2]));
    assert_eq!(launch["args"][2]["tensor_map"]["by_pointer"], true);
}

#[test]
fn a_tensor_map_suits_the_copy_that_uses_it() {
    let map = |copy: &str| {
        let head = ".entry k(.param .align 64 .b8 map[128]) { mov.b64 %rd1, map;";
        fitted(&format!("{head} cp.async.bulk.prefetch.tensor.{copy}; }}"))["args"][0]["tensor_map"]
            .take()
    };
    assert_eq!(map("2d.L2.global.tile::gather4 [%rd1, {0, 1, 2, 3, 4}]")["box"], json!([64, 1]));
    assert_eq!(map("4d.L2.global.im2col [%rd1, {0, 0, 0, 0}], {0, 0}")["lower"], json!([0, 0]));
    assert_eq!(map("4d.L2.global.im2col::w [%rd1, {0, 0, 0, 0}], {0, 0}")["mode"], "im2col_w");
}

#[test]
fn the_kernel_that_a_launch_names_is_the_chosen_one() {
    let ptx = ".entry _Z1kILi4EEvv() { ret; } .entry _ZN3app4fillEv() { ret; }";
    let all = kernels(ptx, Some("fill"), &Hints::default());
    let said: Vec<_> = all.iter().map(|one| (one.name.as_str(), one.is_chosen)).collect();
    assert_eq!(said, [("k", false), ("app::fill", true)]);
}

#[test]
fn what_suits_of_an_old_launch_is_kept() {
    let ir = r#"define ptx_kernel void @k(ptr %out, float %x, ptr %sums, <3 x i8> %v)
        "nvvm.reqntid"="64" "nvvm.cluster_dim"="2" { store float %x, ptr %sums ret void }"#;
    let old = json!({
        "buffers": {"mine": {"type": "u32", "count": 4}, "idle": {"count": 4}},
        "args": [{"buffer": "mine"}, {"buffer": "idle"}, {"buffer": "idle"}],
    });
    let mut plan = Plan::new(ir, None, &Hints::default()).unwrap();
    assert!(plan.keep(&Launch::parse(&old.to_string()).unwrap()));
    let launch = written(&plan, ir);
    assert_eq!(types(&launch), "mine:u32 sums:f32");
    assert_eq!((&launch["block"], &launch["grid"]), (&json!([64, 1, 1]), &json!([2, 1, 1])));
}

#[test]
fn arrays_give_sizes_and_strides_by_their_names() {
    let ir = "define ptx_kernel void @k(ptr %a, ptr %b, ptr %c, i32 %K, i32 %M, i32 %N, i32 %ldb) {
          %row = getelementptr float, ptr %b, i32 %ldb
          %value = load float, ptr %row
          store float %value, ptr %c
          ret void
        }";
    let mut plan = Plan::new(ir, None, &Hints::default()).unwrap();
    for (name, value) in [("a", "f16[3,5]"), ("1", "f32[5,7]"), ("c", "f32[3,7]"), ("M", "2")] {
        plan.give(name, Given::typed(value).unwrap()).unwrap();
    }
    let launch = written(&plan, ir);
    let numbers = [5, 2, 7, 7].map(|number| json!({ "i32": number }));
    assert_eq!(launch["args"].as_array().unwrap()[3..], numbers);
    assert_eq!(launch["guesses"]["args[3]"], "`K` is taken for `a.shape[1]`");
    assert_eq!(launch["guesses"].get("args[4]"), None);

    let odd = Given::File(Contents::Expect, "c.bin".into(), DataFile::Raw(vec![0; 6]));
    for (name, given, cause) in [
        ("d", Given::typed("1"), "`k` has no parameter `d`; it has a, b, c, K, M, N, ldb"),
        ("N", Given::typed("0.5"), "`N`: `0.5` is not a whole number"),
        ("N", Given::typed("f32[4]"), "`N`: it takes a number, of i32"),
        ("a", Given::typed("7"), "`a`: it takes a file"),
        ("c", Some(odd), "`c`: `c.bin` has 6 bytes"),
    ] {
        let error = plan.give(name, given.unwrap()).unwrap_err().0;
        assert!(error.starts_with(cause), "{error}");
    }
}

fn cached(kernel: &str, ending: &str) -> String {
    fs::read_to_string(format!("../../samples/triton-cache/{kernel}/{kernel}.{ending}")).unwrap()
}

#[test]
fn tritons_metadata_leaves_only_sizes_to_guess() {
    let fitted = |kernel: &str, ending: &str| {
        let metadata = Some(Metadata::parse(&cached(kernel, "json")).unwrap());
        let hints = Hints { sources: vec![cached(kernel, "ttir")], metadata };
        let module = cached(kernel, ending);
        written(&Plan::new(&module, None, &hints).unwrap(), &module)
    };
    let copy = fitted("copy_tiles", "ptx");
    assert_eq!(copy, fitted("copy_tiles", "llir"));
    let map = &copy["args"][5]["tensor_map"];
    assert_eq!(json!([map["type"], map["box"], map["swizzle"]]), json!(["bf16", [32, 16], "64B"]));
    let sides =
        json!([{"i32": 256}, {"i32": 256}, {"i64": 256}, {"i64": 1}, {"i64": 0}, {"i64": 0}]);
    assert_eq!(json!(copy["args"].as_array().unwrap()[6..]), sides);
    let mut guesses: Vec<_> = copy["guesses"].as_object().unwrap().keys().collect();
    guesses.sort();
    assert_eq!(guesses, ["args[0].dims", "args[5].dims", "grid"]);
    let own = fitted("own_map", "ptx");
    assert_eq!(types(&own), "global_scratch:u8 source:f16 target:f16");
    assert_eq!(own["buffers"]["global_scratch"]["count"], 128);
}

#[test]
fn damaged_modules_and_hints_give_a_launch_or_an_error() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut damaged = |text: String| {
        let mut bytes = text.into_bytes();
        for _ in 0..random.usize(..6) {
            let at = random.usize(..bytes.len());
            bytes[at] = *random.choice(b"0199(),<>[]{}%:\" ").unwrap();
        }
        String::from_utf8(bytes).unwrap()
    };
    let mut made = 0;
    for round in 0..150 {
        let kernel = ["copy_tiles", "own_map", "scale_rows"][round % 3];
        let metadata = Metadata::parse(&damaged(cached(kernel, "json"))).ok();
        let hints = Hints { sources: vec![damaged(cached(kernel, "ttir"))], metadata };
        let module = damaged(cached(kernel, ["ptx", "llir"][round % 2]));
        made += usize::from(Plan::new(&module, None, &hints).map(|plan| plan.launch()).is_ok());
    }
    assert!(made > 100, "{made}");
}
