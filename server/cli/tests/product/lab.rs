//! `run --on sim` and `tensor-map`, and the Lab's kernels through the real LLVM and ptxas.

use crate::{
    binary::{Ran, command, feed, run_bare, store_with},
    http::Server,
};
use ptx_explorer_install::Tool;
use ptx_explorer_lab::{Compiled, Handout, Heading, Lesson, Lowered, designer::design, lessons};
use ptx_explorer_launch::tensor_map::TensorMap;
use serde_json::{Value, json};
use std::{env, fs};

const RING: &str = "../../core/lab/lessons/11-ring";

const BLESS: &str = "BLESS=1 cargo test -p ptx-explorer --test product lab::";

fn run_ring(ir: &str, flags: &str) -> Ran {
    feed(&mut command(&format!("run - --launch {RING}/launch.json {flags}")), ir.as_bytes())
}

fn ring() -> &'static Lesson {
    Lesson::named("ring").unwrap()
}

#[test]
fn the_simulator_needs_no_toolchain() {
    let ran = run_bare(&format!("run {RING}/kernel.ll --launch {RING}/launch.json --json"));
    assert_eq!((ran.code, &ran.json()["outcome"]), (0, &json!("completed")));
    assert!(ran.json()["buffers"]["out"].as_str().unwrap().starts_with("000f0000060f0000"));
}

#[test]
fn a_hang_exits_1_and_shows_its_lines_however_the_file_was_saved() {
    let broken = ring().edited(&ring().switches[0].edits);
    let ran = run_ring(&broken, "");
    assert_eq!(ran.code, 1);
    for words in ["error[hang]", "expects 2,048 bytes; 1,024 arrived", "60 |   %state = call"] {
        assert!(ran.stdout.contains(words), "{}", ran.stdout);
    }
    let windows = format!("\u{feff}{}", broken.replace('\n', "\r\n"));
    assert_eq!(run_ring(&windows, "--json").json(), run_ring(&broken, "--json").json());
}

#[test]
fn ptx_on_standard_input_runs_on_its_own_target_unless_a_flag_names_another() {
    let ptx = ".version 8.0\n.target sm_80\n\
        .entry k(.param .align 64 .b8 map[128], .param .u64 out, .param .u32 n) {\n\
        .reg .pred p;\nelect.sync _|p, -1;\n}";
    let own = run_ring(ptx, "");
    assert!(own.code == 1 && own.stdout.contains("5 | elect.sync"), "{}", own.stdout);
    assert!(own.stdout.contains("for sm_80 with PTX 8.0"), "{}", own.stdout);
    assert_eq!(run_ring(ptx, "--sm 90").code, 0);
}

#[test]
fn limits_and_schedules_are_the_users_to_set() {
    for flags in ["--max-steps 100", "--max-memory 0"] {
        assert_eq!(run_ring(&ring().kernel, &format!("--json {flags}")).json()["outcome"], "limit");
    }
    let last_wins = "define ptx_kernel void @k(ptr byval([128 x i8]) %map, ptr %out, i32 %n) {\n\
        %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()\n\
        %old = atomicrmw xchg ptr %out, i32 %tid monotonic\n ret void\n}";
    let ran = run_ring(last_wins, "--schedules 5");
    assert!(
        ran.code == 0 && ran.stdout.contains("`out` ends up with other bytes"),
        "{}",
        ran.stdout
    );
}

#[test]
fn a_refused_tensor_map_exits_1_with_its_field() {
    let judge = |map: &str| feed(&mut command("tensor-map - --json"), map.as_bytes());
    assert_eq!(judge(r#"{"dims": [32, 8], "box": [32, 8]}"#).code, 0);
    let refused = judge(r#"{"dims": [32, 8], "strides": [130], "box": [32, 8]}"#);
    assert_eq!((refused.code, &refused.json()["problems"][0]["field"]), (1, &json!("strides")));
    assert_eq!(judge(r#"{"dim": [32]}"#).code, 2);
}

fn real_tools() -> Server {
    store_with(Tool::Ptxas);
    store_with(Tool::Llvm(23));
    Server::with("")
}

/// Fails unless LLVM lowers it with no external call, and ptxas takes the result.
fn lowered(server: &Server, name: &str, module: Value) -> Lowered {
    let request = json!({ "module": module, "ptxas": true, "links": true });
    let (_, real) = server.request("POST /api/inspect", &request.to_string());
    let ptx = real["ptx"]["text"].as_str().filter(|ptx| !ptx.contains(".extern .func"));
    assert!(ptx.is_some() && real["assembles"] == true, "{name}: {real}");
    let origins = serde_json::from_value(real["ptx"]["origins"].clone()).unwrap();
    Lowered { ptx: ptx.unwrap().into(), origins }
}

/// Fails unless the compiler takes each variant without a warning.
fn compiled(server: &Server, twin: &Lesson) -> Compiled {
    store_with(Tool::Cuda);
    let compile = |variant| {
        let request = json!({ "source": twin.source(variant), "sm": twin.sm });
        let (_, answer) = server.request("POST /api/compile", &request.to_string());
        assert_eq!(answer["diagnostics"], json!([]), "{} {variant:?}", twin.id);
        ["compiler", "ptx"].map(|field| answer[field].as_str().unwrap().to_owned())
    };
    let (mut compilers, ptx): (Vec<_>, _) = twin.variants().map(|one| compile(one).into()).unzip();
    Compiled { compiler: compilers.remove(0), ptx }
}

/// `BLESS=1` writes the handouts again.
#[test]
fn every_lesson_switch_and_solution_goes_through_the_real_compilers_into_its_handout() {
    let (server, mut stale) = (real_tools(), Vec::new());
    for lesson in lessons() {
        let Lesson { id, llvm, sm, ptx, .. } = lesson;
        let lower = |variant| {
            let module = json!({"ir": lesson.source(variant), "llvm": llvm, "sm": sm, "ptx": ptx});
            lowered(&server, &format!("{id} {variant:?}"), module)
        };
        let mut handout =
            Handout::new(lesson, &Vec::from_iter(lesson.variants().map(lower)), BLESS);
        if let Some(twin) = lesson.twin() {
            handout = handout.with_twin(twin, compiled(&server, twin));
        }
        let text = serde_json::to_string(&handout).unwrap() + "\n";
        let path = format!("../../public/{}", Heading::named(id).unwrap().path());
        if env::var_os("BLESS").is_some() {
            fs::write(&path, &text).unwrap();
        }
        stale.extend((fs::read_to_string(path).ok() != Some(text)).then_some(id));
    }
    assert!(stale.is_empty(), "run `{BLESS}` for {stale:?}");
}

#[test]
fn the_designers_exports_build() {
    let tile = json!({"type": "f16", "dims": [64, 64], "box": [64, 8], "swizzle": "128B"});
    let window = json!({"mode": "im2col", "dims": [8, 4, 4, 2], "lower": [-1, -1], "upper": [-1, -1], "channels": 8, "pixels": 20});
    let server = real_tools();
    for map in [tile, window] {
        let map = TensorMap::parse(&map.to_string()).unwrap();
        let layout = design(&map, &[0, -1], &[1, 1]).layout.unwrap();
        lowered(&server, "the kernel", json!({"ir": layout.kernel, "llvm": 23}));
        let launch = tempfile::NamedTempFile::new().unwrap();
        fs::write(&launch, serde_json::to_string(&layout.launch).unwrap()).unwrap();
        let mut run = command("run - --launch");
        assert_eq!(feed(run.arg(launch.path()), layout.kernel.as_bytes()).code, 0);
    }
}
