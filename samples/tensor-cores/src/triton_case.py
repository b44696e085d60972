"""Compiles a Triton or Gluon kernel with no GPU, and passes its arguments as Triton's launcher does."""

from dataclasses import dataclass
from math import prod

import triton
from case import MAP_TYPES, SWIZZLES, Case, Matrix
from triton.backends.compiler import GPUTarget
from triton.backends.nvidia.driver import TMA_DTYPE_DEVICE_TO_HOST
from triton.compiler import ASTSource
from triton.experimental.gluon._runtime import GluonASTSource

TYPES = {"f16": "fp16", "f32": "fp32", "f64": "fp64", "e4m3": "fp8e4nv", "e5m2": "fp8e5", "e2m1": "u8", "ue8m0": "u8"}


@dataclass
class Tiles:
    """A descriptor of a buffer. Only Gluon names a `layout`. `shape` is the matrix's own unless it is given."""

    buffer: str
    block: list[int]
    layout: object = None
    shape: list[int] | None = None


def element_type(matrix: Matrix) -> str:
    return TYPES.get(matrix.format, matrix.format)


def stored_shape(matrix: Matrix) -> list[int]:
    outer, inner = matrix.shape if matrix.columns[0][1] == 1 else matrix.shape[::-1]
    return [outer, inner // 2 if matrix.bits == 4 else inner]


def descriptor_arguments(tiles: Tiles, matrix: Matrix, meta: dict) -> list[dict]:
    shape = tiles.shape or stored_shape(matrix)
    strides = [prod(shape[at + 1 :]) for at in range(len(shape))]
    tensor_map = {
        "buffer": tiles.buffer,
        "type": MAP_TYPES[TMA_DTYPE_DEVICE_TO_HOST[meta["elem_type"]]],
        "dims": [shape[-1] * (2 if meta["fp4_padded"] else 1), *shape[-2::-1]],
        "strides": [stride * meta["elem_size"] for stride in strides[-2::-1]],
        "box": list(meta["block_size"])[::-1],
        "swizzle": SWIZZLES[meta["swizzle"]],
    }
    return [{"tensor_map": tensor_map}, *({"i32": size} for size in shape), *({"i64": step} for step in strides)]


def compiled(kernel, sm: int, grid: list[int], matrices: dict[str, Matrix], args: list, buffers=None, **named) -> Case:
    """An argument is a buffer's name, `Tiles` or an integer. `named` has the constants and Triton's options."""
    buffers = dict(buffers or {})

    def type_of(arg) -> str:
        if isinstance(arg, Tiles):
            layout = f",{arg.layout!r}" if arg.layout else ""
            return f"tensordesc<{element_type(matrices[arg.buffer])}{arg.block}{layout}>"
        if isinstance(arg, str):
            return "*" + (element_type(matrices[arg]) if arg in matrices else buffers[arg]["type"])
        return "i32"

    constants = {name: named.pop(name) for name in kernel.arg_names[len(args) :]}
    signature = dict(zip(kernel.arg_names, [*map(type_of, args), *["constexpr"] * len(constants)], strict=True))
    aligned = [at for at, arg in enumerate(args) if isinstance(arg, str) or isinstance(arg, int) and arg % 16 == 0]
    attributes = {(at,): [["tt.divisibility", 16]] for at in aligned}
    source = (GluonASTSource if kernel.is_gluon() else ASTSource)(kernel, signature, constants, attributes)
    binary = triton.compile(source, target=GPUTarget("cuda", sm, 32), options=named)

    meta, passed = binary.metadata, []
    descriptors = iter(meta.tensordesc_meta or [])
    for arg in args:
        if isinstance(arg, Tiles):
            passed += descriptor_arguments(arg, matrices[arg.buffer], next(descriptors))
        else:
            passed.append({"buffer" if isinstance(arg, str) else "i32": arg})
    if meta.global_scratch_size:
        buffers["scratch"] = {"type": "u8", "count": meta.global_scratch_size * meta.num_ctas * prod(grid)}
    passed += [{"buffer": "scratch"} if meta.global_scratch_size else {"i64": 0}, {"i64": 0}]
    launch = {"grid": [grid[0] * meta.num_ctas, *grid[1:]], "shared_bytes": meta.shared}
    if meta.num_ctas > 1:
        launch["cluster"] = meta.num_ctas
    files = {"ll": binary.asm["llir"], "ptx": binary.asm["ptx"]}
    return Case(f"sm_{sm}{'a' * (sm >= 90)}", files, launch | {"buffers": buffers, "args": passed}, matrices)
