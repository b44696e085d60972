//! The kernels of the repository that have launches, each on its own release and target.

use super::judge::Case;
use crate::workbench::{root, sample};
use flate2::read::GzDecoder;
use llvm_ir_parser::{parse, tokens};
use ptx_explorer_launch::Launch;
use ptx_explorer_lowering::USUAL_LEVEL;
use regex::Regex;
use serde_json::{Value, from_str, from_value, json};
use std::{
    collections::HashMap,
    fs::{self, File},
    io::read_to_string,
    path::PathBuf,
};

/// `target` has `llvm`, and may have `sm` and `ptx`.
fn case(name: String, ir: String, launch: &Value, target: &Value) -> Case {
    Case {
        name,
        ir,
        launch: Launch::parse(&launch.to_string()).unwrap(),
        llvm: from_value(target["llvm"].clone()).unwrap(),
        sm: from_value(target["sm"].clone()).unwrap(),
        ptx: from_value(target["ptx"].clone()).unwrap(),
        opt_level: USUAL_LEVEL,
    }
}

/// Each with its name without the ending.
fn files(folder: &str, ending: &str) -> Vec<(String, PathBuf)> {
    let mut all = Vec::new();
    for entry in fs::read_dir(root().join(folder)).unwrap().map(Result::unwrap) {
        if let Some(name) = entry.file_name().to_str().unwrap().strip_suffix(ending) {
            all.push((name.to_owned(), entry.path()));
        }
    }
    all.sort();
    all
}

/// As they stand, with each switch, and solved.
pub fn lessons() -> Vec<Case> {
    let mut all = Vec::new();
    for lesson in ptx_explorer_lab::lessons() {
        let target = json!({"llvm": lesson.llvm.shipped(), "sm": lesson.sm, "ptx": lesson.ptx});
        let (launch, solution) = (from_str(&lesson.launch).unwrap(), &lesson.exercise.solution);
        let switches = lesson.switches.iter().map(|switch| (&*switch.id, &switch.edits[..]));
        for (id, edits) in switches.chain([("as it stands", &[][..]), ("solved", solution)]) {
            all.push(case(format!("{} {id}", lesson.id), lesson.edited(edits), &launch, &target));
        }
    }
    all
}

pub fn recordings() -> Vec<Case> {
    let (mut all, target) = (Vec::new(), json!({"llvm": 22, "sm": "sm_90"}));
    for (name, path) in files("samples/hardware", ".jsonl.gz") {
        let text = read_to_string(GzDecoder::new(File::open(path).unwrap())).unwrap();
        for (line, number) in text.lines().zip(1..) {
            let recorded: Value = from_str(line).unwrap();
            // The recordings of tensor maps have no kernel.
            let Some(file) = recorded["file"].as_str() else { break };
            let ir = sample(&format!("hardware/kernels/{file}"));
            all.push(case(format!("{name} {number}"), ir, &recorded["launch"], &target));
        }
    }
    all
}

pub fn front_ends() -> Vec<Case> {
    let targets: Value = from_str(&sample("frontends/targets.json")).unwrap();
    let launches: Value = from_str(&sample("frontends/launches.json")).unwrap();
    let mut all = Vec::new();
    for (name, entry) in launches.as_object().unwrap() {
        for file in entry["files"].as_array().unwrap().iter().map(|file| file.as_str().unwrap()) {
            let ir = sample(&format!("frontends/{file}"));
            all.push(case(format!("{name} of {file}"), ir, &entry["launch"], &targets[file]));
        }
    }
    all
}

pub fn reported() -> Vec<Case> {
    let expected: Vec<Value> = from_str(&sample("reported/expected.json")).unwrap();
    let runs = expected.iter().filter(|one| one["command"] == "run");
    let read = |one: &Value| {
        let name = one["name"].as_str().unwrap();
        let launch = from_str(&sample(&format!("reported/{name}.launch.json"))).unwrap();
        case(name.into(), sample(&format!("reported/{name}.ll")), &launch, one)
    };
    runs.map(read).collect()
}

/// Without the functions that `kernel` cannot reach, for one of which LLVM may refuse it all.
fn only(kernel: &str, ir: &str) -> String {
    let (module, _) = parse(ir);
    let mut texts: HashMap<_, _> =
        module.functions.iter().map(|one| (one.name.0, one.text)).collect();
    let variables = module.globals.iter().flat_map(|one| tokens(one.text));
    let mut open: Vec<_> = variables.map(|token| token.text).chain([kernel]).collect();
    while let Some(name) = open.pop() {
        open.extend(texts.remove(name).into_iter().flat_map(tokens).map(|token| token.text));
    }
    texts.into_values().fold(ir.to_owned(), |ir, text| ir.replace(text, ""))
}

/// Many of these kernels go wrong in the load of a word that they do not use, which LLVM would drop.
fn with_loads_used(ir: &str) -> String {
    let load = Regex::new(r"(?m)^ +(%\S+) = (load i32,|call i32 @llvm.nvvm.ldg).*$").unwrap();
    load.replace_all(ir, "$0\n  call void asm sideeffect \"\", \"r\"(i32 $1)").into()
}

/// `core/sim/tests/runs/cases.rs` describes the comments before each kernel.
pub fn simulator_cases() -> Vec<Case> {
    let mut all = Vec::new();
    for (file, path) in files("core/sim/tests/cases", ".ll") {
        let (ir, mut settings) = (fs::read_to_string(path).unwrap(), HashMap::new());
        for line in ir.lines() {
            settings.extend(line.strip_prefix("; ").and_then(|comment| comment.split_once(": ")));
            let Some((_, rest)) = line.split_once("ptx_kernel void @") else { continue };
            let kernel = rest.split('(').next().unwrap();
            let mut launch = json!({
                "kernel": kernel,
                "buffers": {"out": {"type": "i32", "count": 64}},
                "args": [{"buffer": "out"}],
            });
            let given: serde_json::Map<_, _> =
                from_str(settings.get("launch").unwrap_or(&"{}")).unwrap();
            launch.as_object_mut().unwrap().extend(given);
            let llvm: u32 = settings.get("llvm").map_or(23, |llvm| llvm.parse().unwrap());
            let target = json!({"llvm": llvm, "sm": settings.get("sm")});
            all.push(case(
                format!("{file} {kernel}"),
                with_loads_used(&only(&format!("@{kernel}"), &ir)),
                &launch,
                &target,
            ));
            settings.clear();
        }
    }
    all
}
