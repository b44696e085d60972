//! `launch`

use crate::binary::{Ran, command, feed, run_bare};
use ptx_explorer_launch::{Buffer, Element, Fill};
use serde_json::json;
use std::{fs, path::Path};

const CACHE: &str = "../../samples/triton-cache";

fn run_in(folder: &Path, arguments: &str) -> Ran {
    feed(command(arguments).current_dir(folder), b"")
}

#[test]
fn any_file_of_a_kernel_in_tritons_cache_gives_a_launch_that_runs() {
    for kernel in ["copy_tiles", "own_map", "scale_rows"] {
        let launch = run_bare(&format!("launch {CACHE}/{kernel}"));
        assert!(launch.stderr.contains("A trial run completed."), "{}", launch.stderr);
        let by_name = run_bare(&format!("launch {CACHE} --kernel {kernel}"));
        assert_eq!(by_name.json(), launch.json());
        let stem = format!("{CACHE}/{kernel}/{kernel}");
        assert_eq!(run_bare(&format!("launch {stem}.ttir")).stdout, launch.stdout);
        for ending in ["ptx", "llir"] {
            let mut run = command(&format!("run {stem}.{ending} --launch -"));
            assert_eq!(feed(&mut run, launch.stdout.as_bytes()).code, 0, "{stem}.{ending}");
        }
    }
    let several = run_bare(&format!("launch {CACHE}"));
    assert!(several.code == 2 && several.stderr.contains("has 3 kernels"), "{}", several.stderr);
}

#[test]
fn arrays_decide_the_sizes_and_the_grid() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::create_dir(folder.join("data")).unwrap();
    for (name, element, step) in [("x", Element::Bf16, 1), ("want", Element::F32, 2)] {
        let fill = Fill::Ramp { start: 0.into(), step: step.into() };
        let array = Buffer { shape: Some(vec![5, 48]), ..Buffer::new(element, 240, fill) };
        let file = fs::File::create(folder.join(format!("data/{name}.npy"))).unwrap();
        array.write_npy(&array.bytes().unwrap(), file).unwrap();
    }
    let kernel = fs::canonicalize(format!("{CACHE}/scale_rows/scale_rows.ptx")).unwrap();
    let kernel = kernel.display();
    let launch = |flags: &str| {
        let given = "--arg x=data/x.npy --expect out_ptr=data/want.npy";
        run_in(folder, &format!("launch {kernel} {given} {flags}"))
    };
    let printed = launch("--arg factor=2 --rtol 1e-6");
    assert!(printed.stderr.contains("completed, with the expected values"), "{}", printed.stderr);
    assert!(printed.stderr.contains("`n_cols` is taken for `x_ptr.shape[1]`"));
    let json = printed.json();
    assert_eq!(
        json!([json["grid"][0], json["args"][2], json["args"][4]]),
        json!([5, {"i32": 48}, {"i32": 48}])
    );
    assert_eq!(json["buffers"]["x_ptr"]["fill"], json!({"file": "data/x.npy"}));

    // Wherever the launch lies, it finds the arrays or holds them.
    fs::create_dir(folder.join("apart")).unwrap();
    for (output, factor, code) in [("data/l.json", 2, 0), ("apart/l.json", 2, 0), ("l.json", 3, 1)]
    {
        let made = launch(&format!("--arg factor={factor} --output {output}"));
        assert_eq!((made.code, &*made.stdout), (0, ""));
        assert_eq!(made.stderr.contains("holds a copy"), output.starts_with("apart"));
        assert_eq!(run_in(folder, &format!("run {kernel} --launch {output}")).code, code);
    }
    for (flags, cause) in [
        ("--arg x=data/want.npy", "holds f32"),
        ("--arg rows=3", "no parameter `rows`; it has x_ptr, out_ptr, x_stride"),
        ("--arg x=nowhere.npy", "nowhere.npy"),
        ("--block 32", "requires [64, 1, 1]"),
        ("--rtol=-1", "`rtol` is -1"),
    ] {
        let refused = launch(flags);
        assert!(refused.code != 0 && refused.stderr.contains(cause), "{}", refused.stderr);
    }
}

#[test]
fn a_module_on_standard_input_must_say_which_kernel() {
    let ptx = "\u{feff}.version 8.0\r\n.target sm_80\r\n.entry a() { ret; }\r\n.entry b() { ret; }";
    let launch = |flags: &str| feed(&mut command(&format!("launch - {flags}")), ptx.as_bytes());
    assert!(launch("").stderr.contains("choose a kernel with --kernel: a, b"));
    assert_eq!(launch("--kernel b --no-trial").json()["kernel"], "b");
    assert_eq!(launch("--kernel c").code, 1);
}
