"""Compiles the samples into the folders that are named as arguments, or into all four."""

import gzip
import json
import shutil
import sys
import tempfile
from pathlib import Path

from case import Case


def triton() -> dict[str, Case]:
    from triton_kernels import attention, gathered, pointers, scaled, tiles

    return {
        "int8-sm80": pointers(80, "i8 i8 i32", (32, 32, 192), (32, 32, 64), "kn"),
        "tf32-sm80": pointers(80, "f32 f32 f32", (32, 32, 48), (32, 32, 16)),
        "f64-sm80": pointers(80, "f64 f64 f64", (16, 16, 32), (16, 16, 16), precision="ieee"),
        "fp8-sm89": pointers(89, "e5m2 e4m3 f32", (32, 32, 96), (32, 32, 32)),
        "fp8-sm90": tiles(90, "e4m3 e4m3 f32", (64, 32, 128), (64, 32, 64)),
        "int8-sm90": tiles(90, "i8 i8 i32", (64, 32, 192), (64, 32, 64)),
        "tf32-sm90": tiles(90, "f32 f32 f32", (64, 32, 96), (64, 32, 32)),
        "transposed-sm100": pointers(100, "bf16 bf16 f32", (64, 32, 128), (64, 32, 32), "mn"),
        "tf32-sm100": pointers(100, "f32 f32 f32", (64, 32, 64), (64, 32, 16), "kn"),
        "int8-sm100": tiles(100, "i8 i8 i32", (256, 32, 192), (256, 32, 64), num_warps=8),
        "specialised-fp8-sm100": tiles(100, "e4m3 e5m2 f32", (384, 32, 128), (128, 32, 64), specialise=True),
        "gather-scatter-sm100": gathered(100, "f16 f16 f32", (64, 32, 128), (64, 32, 64)),
        "fp8-by-fp4-sm100": scaled(100, "e4m3 e2m1 f16", "ue8m0", (128, 128, 256), (128, 128, 128), num_warps=8),
        "attention-sm100": attention(100, "f16", (64, 96, 32), (64, 32), num_stages=2),
        "mxfp4-sm120": scaled(
            120, "e2m1 e2m1 f16", "ue8m0", (128, 128, 256), (128, 128, 128), num_warps=16, num_stages=1
        ),
    }


def gluon() -> dict[str, Case]:
    from bugs import HALVES, KERNELS
    from gluon_cases import attention, pipelined, scaled, specialised, staged

    return {name: compile() for name, compile in KERNELS.items()} | {
        "through-shared": staged(100, HALVES, (128, 32, 64), (128, 32, 32), "shared"),
        "stored-16x128b": staged(100, HALVES, (128, 32, 64), (128, 32, 32), "store", variant="16x128b"),
        "loaded-16x64b": pipelined(100, HALVES, (128, 32, 32), (128, 32, 32), variant="16x64b"),
        "loaded-16x256b": pipelined(100, HALVES, (64, 32, 32), (64, 32, 32), variant="16x256b"),
        "two-pairs": pipelined(100, HALVES, (256, 32, 96), (256, 32, 32), (4, 1), pair=True, multicast=True),
        "cancelling-pair": specialised(100, HALVES, (512, 32, 32), (128, 32, 32), (2, 1), pair=True, cancels=True),
        "scaled-pair": scaled(100, "e4m3 e5m2 f16", "ue8m0", (256, 128, 128), (256, 128, 128), pair=True),
        "attention-sm103": attention(103, "bf16", (128, 64, 32)),
    }


def bugs() -> dict[str, Case]:
    from bugs import BUGS, KERNELS, with_bug

    with tempfile.TemporaryDirectory() as folder:
        cases = {name: KERNELS[bug[0]](kernels=with_bug(name, Path(folder))) for name, bug in BUGS.items()}
    for case in cases.values():
        del case.files["ll"]
    return cases


def cutlass() -> dict[str, Case]:
    from cutlass_kernels import blackwell, collective, stationary, warpwise

    carved = "StageCountAutoCarveout<sizeof(Epilogue::SharedStorage)>"
    geforce = {
        "SCHEDULE": "KernelSparseTmaWarpSpecializedNvf4Sm120",
        "EPILOGUE": "SparseTmaWarpSpecializedCooperativeSm120",
    }
    return {
        "int4-sm80": warpwise(80, "i4 i4 i32", (64, 128, 512), (64, 64, 128), (16, 8, 64)),
        "sparse-f16-sm80": warpwise(80, "f16 f16 f32", (128, 64, 256), (64, 64, 64), (16, 8, 32), sparse=True),
        "sparse-tf32-sm80": warpwise(80, "f32 f32 f32", (64, 64, 128), (64, 64, 32), (16, 8, 16), sparse=True),
        "sparse-int8-sm80": warpwise(80, "i8 i8 i32", (64, 64, 512), (64, 64, 128), (16, 8, 64), sparse=True),
        "sparse-int4-sm80": warpwise(80, "i4 i4 i32", (64, 64, 1024), (64, 64, 256), (16, 8, 128), sparse=True),
        "sparse-f16-sm90": collective(90, "f16 f16 f32", (256, 128, 384), (128, 64, 128), (1, 2), "kkm", sparse=True),
        "sparse-fp8-sm90": collective(90, "e4m3 e4m3 f32", (128, 64, 768), (128, 64, 256), major="kkm", sparse=True),
        "f16-sm100": blackwell(1, "", "f16 f16 f32", (384, 128, 256), (128, 64, 64)),
        "tf32-sm100": blackwell(1, "", "f32 f32 f32", (128, 128, 96), (64, 64, 32), (1, 2), "mnm"),
        "two-pairs-sm100": blackwell(2, "", "bf16 bf16 f16", (256, 256, 192), (128, 128, 64), (2, 2), "mnn"),
        "fp8-by-fp6-sm100": blackwell(1, "Mxf8f6f4", "e4m3 e3m2 f32", (128, 384, 384), (128, 192, 128), scales="ue8m0"),
        "sparse-pair-sm100": blackwell(
            2, "", "f16 f16 f32", (512, 128, 256), (256, 128, 64), (2, 1), "kkm", sparse=True
        ),
        "sparse-nvfp4-sm100": blackwell(
            1, "Nvf4", "e2m1 e2m1 f32", (128, 256, 768), (128, 128, 256), scales="e4m3", sparse=True
        ),
        "sparse-mxfp8-sm100": blackwell(
            2, "Mxf8f6f4", "e4m3 e4m3 f32", (256, 128, 768), (256, 128, 256), (2, 1), scales="ue8m0", sparse=True
        ),
        "stationary-32-sm100": stationary(100, (64, 128, 64)),
        "stationary-64-sm100": stationary(100, (128, 64, 64)),
        "fp8-by-fp6-sm120": collective(120, "e4m3 e3m2 bf16", (256, 128, 384), (128, 128, 128), scales="ue8m0"),
        "sparse-nvfp4-sm120": collective(
            120,
            "e2m1 e2m1 bf16",
            (128, 128, 768),
            (128, 128, 256),
            (1, 1),
            "kkm",
            True,
            "e4m3",
            STAGES=carved,
            **geforce,
        ),
    }


def save(folder: Path, cases: dict[str, Case]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name, case in cases.items():
        for ending, text in case.files.items():
            (folder / f"{name}.{ending}.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
    lines = [f'"{name}": {json.dumps(case.description(), separators=(",", ":"))}' for name, case in cases.items()]
    (folder / "cases.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main() -> None:
    parts = {part.__name__: part for part in [triton, gluon, bugs, cutlass]}
    for name in sys.argv[1:] or parts:
        if name not in parts:
            sys.exit(f"unknown folder: {name}")
        save(Path(__file__).resolve().parent.parent / name, parts[name]())


if __name__ == "__main__":
    main()
