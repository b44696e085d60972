#!/bin/sh
# Regenerates every .ll and .ptx.gz file here but julia.ll.
# Usage: generate.sh [cuda] [openmp] [rust] [triton] [nvcc]   (default: all five)
# Tools: CLANG, NVCC, RUSTC, PYTHON (with triton), RUST_SRC (the `library` folder of rust-src).
set -eu
cd "$(dirname "$0")"
: "${CLANG:=clang-22}" "${NVCC:=nvcc}" "${RUSTC:=rustc}" "${PYTHON:=python3}"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

clang_ir() {
    "$CLANG" -S -emit-llvm -fdebug-compilation-dir=. -ffile-prefix-map="$PWD"=. "$@"
}

cuda_file() {
    source=$1 suffix=$2
    shift 2
    clang_ir -x cuda -std=c++20 --cuda-device-only -nocudainc -nocudalib --cuda-feature=+ptx80 \
        --cuda-gpu-arch=sm_90 "$@" "src/$source.cu" -o "cuda-$source-$suffix.ll"
}

cuda() {
    cuda_file reduce O2 -O2
    cuda_file reduce O2-g -O2 -g --cuda-noopt-device-debug
    cuda_file objects O2 -O2
    cuda_file objects O0-g -O0 -g
    cuda_file objects O2-short-ptr -O2 -fcuda-short-ptr
    cuda_file numeric O2 -O2 -ffast-math
    cuda_file hopper O2 -O2
    cuda_file hopper O0-g -O0 -g
}

openmp() {
    for level in O0 O2; do
        clang_ir -fopenmp --offload-arch=sm_80 -nogpulib -nogpuinc --offload-device-only --cuda-feature=+ptx80 \
            "-$level" src/openmp.c -o "openmp-$level.ll"
    done
}

rust_nvptx() {
    RUSTC_BOOTSTRAP=1 "$RUSTC" --edition 2024 --target nvptx64-nvidia-cuda -C target-cpu=sm_80 --crate-type rlib \
        --remap-path-prefix "$PWD=." --remap-path-prefix "$RUST_SRC=library" -L "$scratch" "$@"
}

rust() {
    : "${RUST_SRC:=$("$RUSTC" --print sysroot)/lib/rustlib/src/rust/library}"
    # The kernels need only the metadata of core, and a compiler_builtins that can be empty.
    rust_nvptx -O --crate-name core --cap-lints allow --emit metadata -Z always-encode-mir \
        "$RUST_SRC/core/src/lib.rs" --out-dir "$scratch"
    echo '#![feature(compiler_builtins)] #![compiler_builtins] #![no_std]' |
        rust_nvptx --crate-name compiler_builtins --cap-lints allow --emit metadata - --out-dir "$scratch"
    rust_nvptx -O --emit llvm-ir=rust-O3.ll src/kernels.rs
    # `small` leaves out a kernel whose debug information outweighs all the rest.
    rust_nvptx -O -g --cfg small --emit llvm-ir=rust-O3-g.ll src/kernels.rs
}

triton() {
    TRITON_CACHE_DIR=$scratch "$PYTHON" src/triton_kernels.py
}

# The debug sections are left out: they spell absolute paths, and are a third of the size.
nvcc_file() {
    source=$1 suffix=$2
    shift 2
    "$NVCC" -ptx -std=c++17 -arch=sm_90 "$@" "src/$source.cu" -o "$scratch/out.ptx"
    sed -e '/^[[:space:]]*\.section/,$d' -e '/^[[:space:]]*\.file/s|".*/|"|' "$scratch/out.ptx" |
        gzip -9n >"nvcc-$source-$suffix.ptx.gz"
}

nvcc_files() {
    for source in cub groups pipeline language; do
        nvcc_file $source O3 -O3
        nvcc_file $source G -G
    done
}

[ $# -gt 0 ] || set -- cuda openmp rust triton nvcc
for part; do
    case $part in
    cuda | openmp | rust | triton) "$part" ;;
    nvcc) nvcc_files ;;
    *) echo "unknown front end: $part" >&2 && exit 2 ;;
    esac
done
