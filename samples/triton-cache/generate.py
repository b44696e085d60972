"""Fills this folder as Triton fills its cache, with a folder for each kernel. Needs no GPU."""

import json
import os
import shutil
import tempfile
from pathlib import Path

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource

HERE = Path(__file__).resolve().parent
CACHE = tempfile.mkdtemp()
os.environ["TRITON_CACHE_DIR"] = CACHE


@triton.jit
def scale_rows(x_ptr, out_ptr, x_stride, out_stride, n_cols, factor, BLOCK: tl.constexpr):
    row, column = tl.program_id(0), tl.arange(0, BLOCK)
    values = tl.load(x_ptr + row * x_stride + column, column < n_cols)
    tl.store(out_ptr + row * out_stride + column, values.to(tl.float32) * factor, column < n_cols)


@triton.jit
def copy_tiles(source, target):
    corner = [tl.program_id(0) * 16, tl.program_id(1) * 32]
    target.store(corner, source.load(corner))


@triton.jit
def own_map(source, target, rows):
    tiles = tl.make_tensor_descriptor(source, [rows, 32], [32, 1], [8, 32])
    first = tl.program_id(0) * 8
    at = (first + tl.arange(0, 8))[:, None] * 32 + tl.arange(0, 32)[None, :]
    tl.store(target + at, tiles.load([first, 0]))


def emit(kernel: triton.JITFunction, types: list[str], **constants: int) -> None:
    signature = dict(zip(kernel.arg_names, types + ["constexpr"] * len(constants), strict=True))
    aligned = {(at,): [["tt.divisibility", 16]] for at, kind in enumerate(types) if kind.startswith("*")}
    source = ASTSource(kernel, signature, constants, aligned)
    name = triton.compile(source, target=GPUTarget("cuda", 90, 32), options={"num_warps": 2}).name
    group = next(Path(CACHE).glob(f"*/__grp__{name}.json"))
    folder = HERE / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for file in [group, *(group.with_name(f"{name}.{end}") for end in ["json", "ttir", "llir", "ptx"])]:
        text = file.read_text().replace(f"{group.parent}/", "").replace(str(HERE), ".")
        text = text.replace(str(Path(triton.__file__).parent), "triton")
        if file.suffix == ".ptx":
            # Its debug sections spell the paths in bytes.
            text = text.split("\t.section\t.debug_abbrev")[0]
        (folder / file.name).write_text(json.dumps(json.loads(text)) + "\n" if file.suffix == ".json" else text)


emit(scale_rows, ["*bf16", "*fp32", "i32", "i32", "i32", "fp32"], BLOCK=64)
emit(copy_tiles, ["tensordesc<bf16[16, 32]>"] * 2)
emit(own_map, ["*fp16", "*fp16", "i32"])
shutil.rmtree(CACHE)
