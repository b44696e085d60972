//! What the compiler, the checker and ptxas say lands on the author's line.

use super::{Project, places};
use crate::binary::store_with;
use ptx_explorer_install::Tool;

const WRONG: &str = r#"#include <type_traits>
#include "wrong.cuh"
#define MINE(p) (p)[threadIdx.x]
__global__ void k(int* p) {
	int   unused;  /* é */  MINE(p)   =   missing;
  member(1);
  std::make_signed<float> library;
}
"#;
const HEADER: &str = "__device__ int zero() { return absent; }
template <class T> __device__ T member(T x) { return x.field; }
";
const LAUNCH: &str =
    r#"{"block": [32], "buffers": {"p": {"type": "i32", "count": 32}}, "args": [{"buffer": "p"}]}"#;

#[test]
fn errors_land_on_their_line_and_column_in_every_format() {
    let project = Project::new(&[("k.cu", WRONG), ("lib/wrong.cuh", HEADER), ("k.json", LAUNCH)]);
    let checked = project.run("check k.cu -I lib --json");
    let found = places(&checked.json());
    for wanted in [
        "error 2:1 lib/wrong.cuh:1:32",
        "error 5:40 k.cu:5:40",
        "warning 5:8 k.cu:5:8",
        "error 6:3 lib/wrong.cuh:2:54",
        "error 7:3 k.cu:7:3",
    ] {
        assert!(found.contains(&wanted.into()), "{wanted} in {found:?}");
    }
    assert_eq!(checked.code, 1);
    for (arguments, wanted) in [
        ("check k.cu -I lib", "--> lib/wrong.cuh:2:54\n"),
        ("check k.cu -I lib --format sarif", r#""uri": "lib/wrong.cuh""#),
        (
            "run k.cu -I lib --launch k.json --format github",
            "::error file=k.cu,line=5,endLine=5,col=40,endColumn=47,title=cuda::",
        ),
        ("run k.cu -I lib --launch k.json --json", r#""file": "lib/wrong.cuh""#),
    ] {
        let ran = project.run(arguments);
        assert!(ran.code == 1 && ran.stdout.contains(wanted), "{arguments}: {}", ran.stdout);
    }
}

#[test]
fn bad_inline_asm_is_one_error_on_the_line_that_wrote_it() {
    const SOURCE: &str = r#"__device__ inline void bump(int& x) {
  asm volatile("add.s32 %0, %0, 1;\n\t"
               "add.s33 %0, %0, 1;\n\t"
               "add.s32 %0,\n"
               "  %0, 1;"
               : "+r"(x));
}
__global__ void k(int* p) {
  bump(p[0]);
  bump(p[0]);
}
"#;
    store_with(Tool::Ptxas);
    let project = Project::new(&[("k.cu", SOURCE)]);
    let checked = project.run("check k.cu --json");
    assert_eq!((checked.code, places(&checked.json())), (1, vec!["error 3:16 k.cu:3:16".into()]));
    assert!(project.run("matrix k.cu").stdout.contains("First see line 3: "));
    let lowered = project.run("lower k.cu --emit sass");
    assert_eq!(lowered.code, 1);
    assert!(
        lowered.stderr.starts_with("error[ptxas]") && lowered.stderr.contains("--> k.cu:3:16"),
        "{}",
        lowered.stderr
    );
}

#[test]
fn a_race_is_shown_in_the_source() {
    const SOURCE: &str = "__global__ void k(int* p) {
  __shared__ int ring[32];
  ring[threadIdx.x] = p[threadIdx.x];
  p[threadIdx.x] = ring[31 - threadIdx.x];
}
";
    let project = Project::new(&[("k.json", LAUNCH)]);
    let ran = project.feed("run - --launch k.json", SOURCE);
    assert_eq!(ran.code, 1);
    assert!(
        ran.stdout.contains("<stdin>:4:3") && ran.stdout.contains("= ring[31 - threadIdx.x];"),
        "{}",
        ran.stdout
    );
}

#[test]
fn a_function_of_a_newer_target_is_an_error_at_its_call() {
    const SOURCE: &str =
        "#include <cuda/ptx>\n__global__ void k() {\n  cuda::ptx::fence_proxy_async();\n}\n";
    let answer = Project::new(&[]).feed("lower - --sm 80 --json", SOURCE).json();
    assert_eq!(places(&answer), ["error 3:3 <stdin>:3:3"]);
    assert!(answer["ptx"].is_null() && answer.to_string().contains("before sm_90"), "{answer}");
}
