"""Matrix products and attention in Triton. In each product, C = A × Bᵀ."""

import triton
import triton.language as tl
from case import Case, dense, interleaved
from triton_case import Tiles, compiled


@triton.jit
def cells(base, rows, columns, height, width, BY_COLUMNS: tl.constexpr):
    if BY_COLUMNS:
        return base + rows[:, None] + columns[None, :] * height
    else:
        return base + rows[:, None] * width + columns[None, :]


@triton.jit
def by_pointers(a, b, c, m, n, k, TILE: tl.constexpr, MAJOR: tl.constexpr, PRECISION: tl.constexpr):
    rows = tl.program_id(0) * TILE[0] + tl.arange(0, TILE[0])
    columns = tl.program_id(1) * TILE[1] + tl.arange(0, TILE[1])
    total = tl.zeros((TILE[0], TILE[1]), c.dtype.element_ty)
    for start in range(0, k, TILE[2]):
        depths = start + tl.arange(0, TILE[2])
        left = tl.load(cells(a, rows, depths, m, k, MAJOR[0] == "m"))
        right = tl.load(cells(b, depths, columns, k, n, MAJOR[1] == "k"))
        total = tl.dot(left, right, total, input_precision=PRECISION, out_dtype=total.dtype)
    tl.store(cells(c, rows, columns, m, n, False), total)


@triton.jit
def by_tiles(a, b, c, m, n, k, TILE: tl.constexpr, MAJOR: tl.constexpr, SPECIALISE: tl.constexpr):
    across = n // TILE[1]
    count = m // TILE[0] * across
    for tile in tl.range(tl.program_id(0), count, tl.num_programs(0), flatten=True, warp_specialize=SPECIALISE):
        row, column = tile // across * TILE[0], tile % across * TILE[1]
        total = tl.zeros((TILE[0], TILE[1]), tl.int32 if c.dtype == tl.int32 else tl.float32)
        for depth in range(0, k, TILE[2]):
            left = a.load([depth, row]).T if MAJOR[0] == "m" else a.load([row, depth])
            right = b.load([column, depth]).T if MAJOR[1] == "k" else b.load([depth, column])
            total = tl.dot(left, right, total, out_dtype=total.dtype)
        c.store([row, column], total.to(c.dtype))


@triton.jit
def block_scales(scales, row, depth, ROWS: tl.constexpr, COLUMNS: tl.constexpr):
    blocks = scales.load([0, row // 128, depth * (COLUMNS // 4), 0, 0])
    return blocks.reshape(ROWS // 128, COLUMNS // 4, 32, 4, 4).trans(0, 3, 2, 1, 4).reshape(ROWS, COLUMNS)


@triton.jit
def by_scaled_tiles(
    a, b, c, a_scales, b_scales, k, TILE: tl.constexpr, FORMATS: tl.constexpr, SPECIALISE: tl.constexpr
):
    row, column = tl.program_id(0) * TILE[0], tl.program_id(1) * TILE[1]
    SCALES: tl.constexpr = a_scales.block_shape[2] * 4
    total = tl.zeros((TILE[0], TILE[1]), tl.float32)
    for step in tl.range(k // TILE[2], warp_specialize=SPECIALISE):
        left, right = a.load([row, step * a.block_shape[1]]), b.load([column, step * b.block_shape[1]])
        left_scales = block_scales(a_scales, row, step, TILE[0], SCALES)
        right_scales = block_scales(b_scales, column, step, TILE[1], SCALES)
        total = tl.dot_scaled(left, left_scales, FORMATS[0], right.T, right_scales, FORMATS[1], total)
    c.store([row, column], total.to(c.dtype))


@triton.jit
def by_rows(a, b, c, sources, targets, k, TILE: tl.constexpr):
    at = tl.program_id(0) * TILE[0] + tl.arange(0, TILE[0])
    rows = tl.load(sources + at)
    total = tl.zeros((TILE[0], TILE[1]), tl.float32)
    for depth in range(0, k, TILE[2]):
        total = tl.dot(a.gather(rows, depth), b.load([0, depth]).T, total)
    c.scatter(total.to(c.dtype), tl.load(targets + at), 0)


@triton.jit
def attend(q, k, v, c, keys, SPECIALISE: tl.constexpr):
    row = tl.program_id(0) * q.block_shape[0]
    queries = q.load([row, 0])
    peak = tl.full([q.block_shape[0]], float("-inf"), tl.float32)
    mass = tl.zeros([q.block_shape[0]], tl.float32)
    total = tl.zeros(c.block_shape, tl.float32)
    for key in tl.range(0, keys, k.block_shape[0], warp_specialize=SPECIALISE):
        scores = tl.dot(queries, k.load([key, 0]).T) * 0.0625
        higher = tl.maximum(peak, tl.max(scores, 1))
        weights, decay = tl.exp2(scores - higher[:, None]), tl.exp2(peak - higher)
        total = tl.dot(weights.to(v.dtype), v.load([key, 0]), total * decay[:, None])
        peak, mass = higher, mass * decay + tl.sum(weights, 1)
    c.store([row, 0], (total / mass[:, None]).to(c.dtype))


def operands(formats: str, size: tuple, major: str = "kk") -> dict:
    """`formats` names those of A, B and C. `major` names the index that is contiguous in A, and in B."""
    (a, b, c), (m, n, k) = formats.split(), size
    return {"a": dense(a, m, k, major[0] == "m"), "b": dense(b, n, k, major[1] == "n"), "c": dense(c, m, n)}


def blocks(matrices: dict, tile: tuple, major: str = "kk") -> list[list[int]]:
    """The shapes of a tile of A, B and C as they are stored."""
    a, b = ([tile[at], tile[2] // (2 if matrices[name].bits == 4 else 1)] for at, name in enumerate("ab"))
    return [a[::-1] if major[0] == "m" else a, b[::-1] if major[1] == "n" else b, list(tile[:2])]


def scales(matrices: dict, format: str, size: tuple, tile: tuple, layouts=(None, None)) -> list[Tiles]:
    """Adds the scales of A and B to `matrices`, and returns their descriptors."""
    each = 32 if format == "ue8m0" else 16
    descriptors = []
    for name, rows, tile_rows, layout in zip(["a_scales", "b_scales"], size, tile, layouts):
        matrices[name] = interleaved(format, rows, size[2] // each)
        block, shape = ([1, r // 128, k // each // 4, 2, 256] for r, k in [(tile_rows, tile[2]), (rows, size[2])])
        descriptors.append(Tiles(name, block, layout, shape))
    return descriptors


def pointers(sm: int, formats: str, size: tuple, tile: tuple, major="kk", precision="tf32", **options) -> Case:
    grid = [size[0] // tile[0], size[1] // tile[1]]
    constants = {"TILE": tile, "MAJOR": tuple(major), "PRECISION": precision}
    return compiled(by_pointers, sm, grid, operands(formats, size, major), [*"abc", *size], **constants, **options)


def tiles(sm: int, formats: str, size: tuple, tile: tuple, major="kk", specialise=False, grid=1, **options) -> Case:
    matrices = operands(formats, size, major)
    args = [*map(Tiles, "abc", blocks(matrices, tile, major)), *size]
    return compiled(
        by_tiles, sm, [grid], matrices, args, TILE=tile, MAJOR=tuple(major), SPECIALISE=specialise, **options
    )


def scaled(sm: int, formats: str, scale_format: str, size: tuple, tile: tuple, specialise=False, **options) -> Case:
    matrices = operands(formats, size)
    args = [*map(Tiles, "abc", blocks(matrices, tile)), *scales(matrices, scale_format, size, tile), size[2]]
    constants = {"TILE": tile, "FORMATS": tuple(formats.split()[:2]), "SPECIALISE": specialise}
    return compiled(
        by_scaled_tiles, sm, [size[0] // tile[0], size[1] // tile[1]], matrices, args, **constants, **options
    )


def gathered(sm: int, formats: str, size: tuple, tile: tuple, **options) -> Case:
    """The rows of A and of C are in two different orders, which the kernel reads from lists."""
    matrices, buffers = operands(formats, size), {}
    for name, index, low in [("a", "sources", 8), ("c", "targets", 2)]:
        high, width = size[0] // low, matrices[name].shape[1]
        matrices[name].rows = [[low, high * width], [high, width]]
        buffers[index] = {"type": "i32", "fill": [row % low * high + row // low for row in range(size[0])]}
    args = [Tiles("a", [1, tile[2]]), Tiles("b", list(tile[1:])), Tiles("c", [1, tile[1]]), *buffers, size[2]]
    return compiled(by_rows, sm, [size[0] // tile[0]], matrices, args, buffers, TILE=tile, **options)


def heads(format: str, size: tuple) -> dict:
    """C = softmax(Q × Kᵀ × ln 2 / 16) × V, for so many queries, keys and features."""
    queries, keys, features = size
    q, k = dense(format, queries, features), dense(format, keys, features)
    return {"q": q, "k": k, "v": k, "c": dense("f16", queries, features)}


def attention(sm: int, format: str, size: tuple, tile: tuple, specialise=False, **options) -> Case:
    args = [Tiles(name, [tile[name in "kv"], size[2]]) for name in "qkvc"] + [size[1]]
    return compiled(attend, sm, [size[0] // tile[0]], heads(format, size), args, SPECIALISE=specialise, **options)
