//! `.file` and `.loc`, as nvcc and LLVM write them.

use ptx_explorer_ptx::source_map;

fn module(body: &str, files: &[&str]) -> String {
    let files = files.iter().zip(1..).map(|(name, number)| format!(".file {number} {name}\n"));
    format!(".entry k() {{\n{body}\n}}\n{}", String::from_iter(files))
}

/// The author's frames of each instruction that is `trap`.
fn stacks(text: &str) -> Vec<String> {
    let (map, lines) = (source_map(text), text.lines().zip(1..));
    let spelt = |line| Vec::from_iter(map.stack(line, &[]).iter().map(|it| it.brief())).join(" ");
    lines.filter(|(text, _)| text.contains("trap;")).map(|(_, line)| spelt(line)).collect()
}

const FILES: [&str; 2] = [r#""k.cu""#, r#""/x/include/cuda/barrier""#];

#[test]
fn a_call_is_followed_to_the_copy_that_control_is_in() {
    let wait = |line, label| {
        format!(
            ".loc 1 {line} 3\n.loc 2 50 5, function_name f, inlined_at 1 {line} 3\n\
             .loc 2 9 1, function_name g, inlined_at 2 50 5\n@p trap;\n@p bra {label};\n"
        )
    };
    let cold =
        "first:\n.loc 2 0 1\n@p trap;\n.loc 2 10 1, function_name g, inlined_at 2 50 5\ntrap;";
    let text = module(&format!("{}{}ret;\n{cold}", wait(7, "first"), wait(8, "second")), &FILES);
    assert_eq!(stacks(&text), ["k.cu:7", "k.cu:8", "", "k.cu:7"]);
    assert_eq!(stacks(&format!("\u{feff}{}", text.replace('\n', "\r\n"))), stacks(&text));
    assert_eq!(source_map(&text).lines_of("k.cu", 8), [10, 11, 12]);
}

#[test]
fn older_llvms_give_calls_in_a_comment_and_a_directory_apart() {
    let body = ".loc 2 291 36 // standard.py:291:36 @[ k.py:4:9 @[ k.py:20:5 ] ]\ntrap;";
    let text = module(body, &[r#""/w/caf\303\251" "k.py""#, r#""/v/triton/language/standard.py""#]);
    assert_eq!(stacks(&text), ["k.py:4 k.py:20"]);
    assert_eq!(source_map(&text).file("k.py").unwrap().path(), "/w/café/k.py");
}

#[test]
fn all_of_an_inline_asm_is_at_the_line_of_its_call() {
    let asm = "// begin inline asm\n{\n.loc 1 43 5\ntrap;\n}\n// end inline asm";
    let text = module(&format!(".loc 1 39 5\n{asm}\n.loc 1 40 5\ntrap;"), &FILES);
    assert_eq!(stacks(&text), ["k.cu:39", "k.cu:40"]);
}

#[test]
fn no_place_is_given_where_it_could_be_wrong() {
    let second = ".entry other() {\ntrap;\n}\n";
    let body = ".loc 1 3 1 mov.b32 a, b; .loc 1 4 1 trap;\n.loc 9 5 1\ntrap;\n.loc 1 6 1\ntrap;";
    assert_eq!(stacks(&(module(body, &FILES) + second)), ["", "", "k.cu:6", ""]);
}

#[test]
fn a_library_is_known_wherever_it_is_installed() {
    let is_library = |path: &&str| {
        let text = module(".loc 1 1 1\ntrap;", &[&format!("\"{path}\"")]);
        source_map(&text).files()[0].is_library
    };
    let theirs = [
        "<toolchain>/include/anything.h",
        "/opt/c/bin/../targets/sbsa-linux/include/crt/mma.hpp",
        r"C:\\CUDA\\v12.9\\include\\sm_30_intrinsics.hpp",
        "third_party/cccl/cub/cub/block/block_scan.cuh",
        "include/cuda/__barrier/barrier_block_scope.h",
        "deps/cutlass/include/cute/tensor.hpp",
        "/v/site-packages/triton/experimental/gluon/language/_standard.py",
        "/rustc/0123abc/library/core/src/ptr/mod.rs",
        "/home/u/.julia/packages/CUDA/x1/src/device/array.jl",
        "./abstractarray.jl",
    ];
    let ours = [
        "/home/u/cuda/include/tiles.h",
        "include/cuda/kernels.cuh",
        "/home/u/cutlass/examples/gemm.cu",
        "/home/u/triton/python/tutorials/matmul.py",
        "/v/site-packages/server/kernels.py",
        "/home/u/work/array.jl",
        "/usr/local/cuda/include/../../../../home/u/cuda_helpers.h",
        "<stdin>",
    ];
    assert_eq!(Vec::from_iter(theirs.into_iter().chain(ours).filter(is_library)), theirs);
}

#[test]
fn any_directives_give_frames_that_some_loc_has() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..300 {
        let mut point = || format!("{} {} {}", random.u8(0..4), random.u8(0..4), random.u8(0..2));
        let mut line = |at| match at % 4 {
            0 => format!(".loc {}", point()),
            1 => format!(".loc {}, function_name f, inlined_at {}", point(), point()),
            2 => format!(".loc {} // a @[ k.cu:{} ]", point(), point().replace(' ', ":")),
            _ => "trap;".into(),
        };
        let mut lines: Vec<_> = (0..24).map(&mut line).collect();
        random.shuffle(&mut lines);
        let map = source_map(&module(&lines.join("\n"), &FILES));
        for (text, at) in lines.iter().zip(2..) {
            assert!(map.frames(at).all(|frame| text == "trap;" && (1..4).contains(&frame.line)));
            assert!(
                map.own(at).is_none_or(|own| map.lines_of(&own.file.name, own.line).contains(&at))
            );
        }
    }
}
