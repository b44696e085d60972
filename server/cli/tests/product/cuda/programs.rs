//! Files as people write them compile, and their kernels give the right values.

use super::{Project, places};
use crate::binary::{Ran, run_bare, store_with};
use ptx_explorer_install::Tool;
use ptx_explorer_protocol::{compile::reads_as_cuda, link::Link};
use ptx_explorer_ptx::Module;
use serde_json::{Value, json};

const PROGRAM: &str = include_str!("../../../../../samples/cuda/program.cu");
const TWICE: &str = include_str!("../../../../../samples/cuda/twice.cuh");
const LIBRARIES: &str = include_str!("../../../../../samples/cuda/libraries.cu");

/// `in` counts from 0.
fn launch(kernel: &str, args: Value) -> String {
    let counting = json!({"type": "i32", "count": 64, "fill": {"start": 0, "step": 1}});
    let buffers = json!({"in": counting, "out": {"type": "i32", "count": 64}});
    json!({"kernel": kernel, "block": [64], "buffers": buffers, "args": args}).to_string()
}

fn values(ran: &Ran, buffer: &str) -> Vec<i32> {
    let result = ran.json();
    assert_eq!(result["outcome"], "completed", "{result}");
    assert!(places(&result).iter().all(|one| one.starts_with("note")), "{result}");
    let hex = result["buffers"][buffer].as_str().unwrap();
    let word = |at| u32::from_str_radix(&hex[at..at + 8], 16).unwrap().swap_bytes() as i32;
    (0..hex.len()).step_by(8).map(word).collect()
}

fn each(value: fn(i32) -> i32) -> Vec<i32> {
    (0..64).map(value).collect()
}

#[test]
fn a_program_with_host_code_runs() {
    let project = Project::new(&[("src/program.cu", PROGRAM), ("src/twice.cuh", TWICE)]);
    let of = |kernel| launch(kernel, json!([{"buffer": "in"}]));
    let scaled = project.feed("run src/program.cu -D FACTOR=20 --launch - --json", &of("scale"));
    assert_eq!(values(&scaled, "in"), each(|at| (at * 20).min(1000)));

    let ptx = project.run("lower src/program.cu --sm 80").stdout;
    for wanted in [".target sm_80\n", " \"src/program.cu\"", " \"src/twice.cuh\"", "inlined_at"] {
        assert!(ptx.contains(wanted), "{wanted} in {ptx}");
    }
    project.write("program.ptx", ptx.as_bytes());
    let run = |kernel| project.feed("run program.ptx --launch - --json", &of(kernel));
    assert_eq!(values(&run("doubled"), "in"), each(|at| 2 * at));
    assert_eq!(run("report").json()["printed"], "value 5\n");
}

#[test]
fn the_libraries_work_and_add_no_kernel() {
    let project = Project::new(&[("libraries.cu", LIBRARIES)]);
    let lowered = project.run("lower libraries.cu");
    assert_eq!((lowered.code, &*lowered.stderr), (0, ""));
    let functions = Module::parse(&lowered.stdout).functions;
    assert_eq!(functions.iter().filter(|one| one.is_kernel).count(), 6);
    let files = lowered.stdout.lines().filter(|line| line.contains(".file"));
    assert_eq!(files.filter(|line| !line.contains("\"<toolchain>/")).count(), 1);
    project.write("libraries.ptx", lowered.stdout.as_bytes());

    let map = json!({"tensor_map": {"buffer": "in", "type": "i32", "dims": [8, 8], "box": [8, 8]}});
    let buffer = json!({"buffer": "in"});
    for (kernel, input, wanted) in [
        ("transposed", &map, each(|at| at % 8 * 8 + at / 8)),
        ("reversed", &buffer, each(|at| 63 - at)),
        ("warp_sums", &buffer, each(|at| (0..32).map(|lane| at / 32 * 32 + lane).sum())),
        ("scanned", &buffer, each(|at| (0..=at).sum())),
        ("multiplied", &buffer, each(|_| 64)),
        ("narrowed", &buffer, each(|at| at % 16 + at)),
    ] {
        let launch = launch(kernel, json!([input, {"buffer": "out"}]));
        let ran = project.feed("run libraries.ptx --launch - --json", &launch);
        assert_eq!(values(&ran, "out"), wanted, "{kernel}");
    }
}

#[test]
fn a_file_is_read_however_it_was_saved_and_named() {
    const PLAIN: &str = "namespace {\n__global__ void k(float* p) {\n\t*p = *p / 3; // x\n}\n}\n";
    store_with(Tool::Ptxas);
    let project = Project::new(&[("plain/é\"k.cu", PLAIN)]);
    let saved = [b"\xEF\xBB\xBF", &*PLAIN.replace('\n', "\r\n").into_bytes(), b"// caf\xE9"];
    project.write("saved/é\"k.cu", &saved.concat());
    let plain = project.run("lower plain/é\"k.cu --emit sass --json").json();
    assert!(plain["sass"].as_str().unwrap().contains("EXIT"), "{plain}");
    let ptx = project.run("lower saved/é\"k.cu").stdout;
    assert_eq!(ptx.replace("saved/", "plain/"), plain["ptx"].as_str().unwrap());

    let piped = project.feed("compare - --no-sass -- --fast-math", PLAIN);
    assert!(piped.code == 1 && piped.stdout.contains("div.approx.ftz"), "{}", piped.stdout);
}

#[test]
fn what_cannot_be_done_is_refused_before_any_download() {
    const FILE: &str = "../../samples/cuda/program.cu";
    for (arguments, said) in [
        (format!("lower {FILE} --sm 70"), "does not compile for sm_70; it has sm_75, sm_80"),
        (format!("lower {FILE} -D 2x"), "defines no macro"),
        (format!("lower {FILE} --optimise"), "none of LLVM's other options"),
        (format!("lower {FILE} --emit ir"), "--emit ptx and --emit sass"),
        (format!("link make --module {FILE} -D A"), "a link carries one file"),
        (format!("check {FILE} --fix"), "--fix"),
        (format!("check {FILE}"), "toolchain install cuda"),
    ] {
        let ran = run_bare(&arguments);
        assert!(ran.code == 2 && ran.stderr.contains(said), "{arguments}: {}", ran.stderr);
    }
}

#[test]
fn a_link_carries_the_source_and_its_ptx() {
    const SOURCE: &str = "__global__ void k(int* p) {\n  *p = 4242;\n}\n";
    let made = Project::new(&[]).feed("link make --module - --sm 80", SOURCE);
    let (link, problems) = Link::parse(made.stdout.trim().split_once('#').expect(&made.stderr).1);
    assert!(made.code == 0 && problems.is_empty() && link.module().ir == SOURCE);
    let ptx = link.compilation(SOURCE).unwrap().ptx.unwrap();
    assert!(["4242", "sm_80", "\"kernel.cu\""].iter().all(|wanted| ptx.contains(wanted)), "{ptx}");
}

#[test]
fn cuda_is_told_from_ir_and_ptx_by_its_content() {
    for text in [
        PROGRAM,
        TWICE,
        "\u{feff}/* a */ // b\r\n# include <a>",
        "float f();\n__global__ void k() {}",
    ] {
        assert!(reads_as_cuda(text), "{text}");
    }
    for text in [
        "",
        "# A title",
        "; __global__ void k()\ndefine void @k() { ret void }",
        "define void @k() {\n  ret void ; __global__ \n}",
        "int: ret void",
        "// __global__ void k()\n.version 8.0",
        "#define N 4\n.version 8.0",
        "mov.u32 %r1, 1; // __device__ ",
    ] {
        assert!(!reads_as_cuda(text), "{text}");
    }
}
