//! Tells the files of compilers and their libraries from an author's own, by their paths.
//!
//! They may be installed anywhere, so what counts is how a path ends. A folder's name alone is
//! seldom enough: people keep their own work in folders named `cuda`, `triton` and `cutlass`.

/// Runs of folders under which everything is a library's. A `*` at the end of a name is any text.
const FOLDERS: &[&str] = &[
    "<toolchain>",
    "usr/include",
    "usr/local/cuda*/include",
    "targets/*/include",
    "site-packages/nvidia",
    "include/c++",
    "lib/clang",
    "lib/gcc",
    "include/crt",
    "include/cccl",
    "include/nv",
    "libcudacxx/include",
    "cuda/std",
    "cuda/__*",
    "cuda/experimental",
    "include/cooperative_groups",
    "cooperative_groups/details",
    "include/cub",
    "cub/cub",
    "cub/agent",
    "cub/block",
    "cub/detail",
    "cub/thread",
    "cub/warp",
    "include/thrust",
    "thrust/thrust",
    "thrust/detail",
    "thrust/system",
    "include/cutlass",
    "include/cute",
    "cutlass/arch",
    "cute/algorithm",
    "cute/arch",
    "cute/atom",
    "nvidia_cutlass_dsl",
    "triton/language",
    "triton/tools",
    "triton/experimental/gluon",
    "gluon/language",
    "torch/_inductor/runtime",
    "numba/cuda",
    "rustc/*/library",
    "library/core/src",
    "library/alloc/src",
    "library/std/src",
    "library/stdarch",
    ".cargo/registry",
    ".cargo/git",
    ".julia/packages",
    "packages/CUDA/*/src",
    "packages/LLVM/*/src",
    "packages/GPUCompiler",
    "packages/KernelAbstractions",
    "share/julia",
    "mojo/stdlib",
    "DeviceRTL",
];

/// The headers that lie directly in the `include` of CUDA or of clang, without `.h` or `.hpp`.
const HEADERS: &[&str] = &[
    "__clang_cuda_*",
    "__nv_nvrtc_builtin_header",
    "cooperative_groups",
    "cuComplex",
    "cuda_awbarrier*",
    "cuda_bf16",
    "cuda_device_runtime_api",
    "cuda_fp4",
    "cuda_fp6",
    "cuda_fp8",
    "cuda_fp16",
    "cuda_pipeline",
    "cuda_pipeline_helpers",
    "cuda_pipeline_primitives",
    "curand_*",
    "device_atomic_functions",
    "device_double_functions",
    "device_functions",
    "math_functions",
    "surface_indirect_functions",
    "texture_indirect_functions",
    "vector_functions",
    "vector_types",
];

/// What follows `sm_` and a number in the names of more such headers.
const HEADERS_OF_AN_SM: [&str; 3] = ["_atomic_functions", "_intrinsics", "_rt"];

/// Julia records the files of its `Base` with no folder. These are those that kernels reach.
const JULIA_BASE: &str = "Base Base_compiler abstractarray array atomics baseext bool boot \
    broadcast checked complex div essentials fastmath float floatfuncs generator indices int \
    intfuncs iterators math multidimensional namedtuple ntuple number operators pointer promotion \
    range reduce refpointer refvalue reinterpretarray reshapedarray rounding simdloop subarray tuple";

fn fits(pattern: &str, name: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == name, |start| name.starts_with(start))
}

/// Without `.`, and without each `..` and the folder before it.
fn parts(path: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts
}

fn is_header(stem: &str) -> bool {
    let after_sm = stem.strip_prefix("sm_").map(|rest| rest.trim_start_matches(char::is_numeric));
    after_sm.is_some_and(|rest| HEADERS_OF_AN_SM.contains(&rest))
        || HEADERS.iter().any(|header| fits(header, stem))
}

pub fn is_library(path: &str) -> bool {
    let parts = parts(path);
    let Some((&name, folders)) = parts.split_last() else { return true };
    let has = |run: &&str| {
        let windows = &mut folders.windows(run.split('/').count());
        windows.any(|window| run.split('/').zip(window).all(|(one, name)| fits(one, name)))
    };
    let by_name = match name.rsplit_once('.') {
        // No library is included as one of these, wherever it lies.
        Some((_, "cu")) => return false,
        Some((stem, "h" | "hpp")) => is_header(stem),
        Some((stem, "cuh")) => folders.last() == Some(&"cub") && stem.starts_with("util_"),
        Some((stem, "jl")) => {
            matches!(folders, [] | [.., "base"]) && JULIA_BASE.split(' ').any(|one| one == stem)
        }
        Some(_) => false,
        // Such as `cuda/barrier`.
        None => folders.last() == Some(&"cuda") || matches!(name, "<built-in>" | "<unknown>"),
    };
    by_name || FOLDERS.iter().any(has)
}
