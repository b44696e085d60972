"""Writes the LLVM IR of some Triton kernels to the current folder. Needs no GPU."""

from pathlib import Path

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource


@triton.jit
def add(x: tl.tensor, y: tl.tensor, out: tl.tensor, n: tl.tensor, BLOCK: tl.constexpr) -> None:
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    inside = at < n
    tl.store(out + at, tl.load(x + at, inside) + tl.load(y + at, inside), inside)


@triton.jit
def softmax(rows: tl.tensor, width: tl.tensor, BLOCK: tl.constexpr) -> None:
    column = tl.arange(0, BLOCK)
    cells = rows + tl.program_id(0) * width + column
    scores = tl.load(cells, column < width, float("-inf"))
    weights = tl.exp(scores - tl.max(scores, 0))
    tl.store(cells, weights / tl.sum(weights, 0), column < width)


@triton.jit
def matmul(a: tl.tensor, b: tl.tensor, c: tl.tensor, n: tl.tensor, TILE: tl.constexpr) -> None:
    row = (tl.program_id(0) * TILE + tl.arange(0, TILE))[:, None]
    column = (tl.program_id(1) * TILE + tl.arange(0, TILE))[None, :]
    total = tl.zeros((TILE, TILE), tl.float32)
    for start in range(0, n, 32):
        k = start + tl.arange(0, 32)
        total = tl.dot(tl.load(a + row * n + k[None, :]), tl.load(b + k[:, None] * n + column), total)
    tl.store(c + row * n + column, total)


@triton.jit
def tma_matmul(a: tl.tensor_descriptor, b: tl.tensor_descriptor, c: tl.tensor_descriptor, depth: tl.tensor) -> None:
    row = tl.program_id(0) * 64
    column = tl.program_id(1) * 64
    total = tl.zeros((64, 64), tl.float32)
    for k in range(0, depth, 32):
        total = tl.dot(a.load([row, k]), b.load([k, column]), total)
    c.store([row, column], total)


@triton.jit
def tma_copy(source: tl.tensor_descriptor, target: tl.tensor_descriptor) -> None:
    corner = [tl.program_id(0) * 32, tl.program_id(1) * 32]
    target.store(corner, source.load(corner))


@triton.jit
def tma_own_maps(source: tl.tensor, target: tl.tensor, tiles: tl.tensor) -> None:
    for tile in range(tiles):
        rows = tl.make_tensor_descriptor(source + tile * 256, [8, 32], [32, 1], [8, 32])
        doubled = tl.make_tensor_descriptor(target + tile * 256, [7, 32], [32, 1], [8, 32])
        doubled.store([0, 0], rows.load([0, 0]) * 2)


def emit(name: str, kernel: triton.JITFunction, sm: int, types: list[str], **constants: int) -> None:
    signature = dict(zip(kernel.arg_names, types + ["constexpr"] * len(constants), strict=True))
    aligned = {(i,): [["tt.divisibility", 16]] for i, kind in enumerate(types) if not kind.startswith("tensordesc")}
    source = ASTSource(kernel, signature, constants, aligned)
    compiled = triton.compile(source, target=GPUTarget("cuda", sm, 32), options={"num_warps": 4, "num_stages": 2})
    ir = compiled.asm["llir"].replace(str(Path(__file__).resolve().parent), "src")
    ir = ir.replace(str(Path(triton.__file__).parent), "triton")
    Path(f"triton-{name}.ll").write_text(ir)


def main() -> None:
    tiles = ["tensordesc<fp16[64, 32]>", "tensordesc<fp16[32, 64]>", "tensordesc<fp32[64, 64]>", "i32"]
    emit("add", add, 90, ["*fp32", "*fp32", "*fp32", "i32"], BLOCK=512)
    emit("softmax", softmax, 90, ["*fp32", "i32"], BLOCK=512)
    emit("matmul-sm80", matmul, 80, ["*fp16", "*fp16", "*fp32", "i32"], TILE=32)
    emit("tma-copy", tma_copy, 90, ["tensordesc<fp32[32, 32]>"] * 2)
    emit("tma-own-maps", tma_own_maps, 90, ["*bf16", "*bf16", "i32"])
    emit("tma-matmul-sm90", tma_matmul, 90, tiles)
    emit("tma-matmul-sm100", tma_matmul, 100, tiles)


if __name__ == "__main__":
    main()
