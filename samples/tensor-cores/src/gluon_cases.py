"""The layouts and arguments of Gluon's kernels. `kernels` is gluon_kernels.py, or a copy of it with a bug."""

import gluon_kernels
from case import Case, Matrix
from triton.experimental.gluon import language as gl
from triton.experimental.gluon.language.nvidia.blackwell import TensorMemoryLayout
from triton_case import Tiles, compiled, element_type
from triton_kernels import blocks, heads, operands, scales


def laid_out(name: str, matrix: Matrix, block: list[int], bases=(), padded=False) -> Tiles:
    element = gl.uint8 if matrix.bits == 4 else gl.dtype(element_type(matrix).replace("i", "int"))
    return Tiles(name, block, gl.NVMMASharedLayout.get_default_for(block, element, False, padded, list(bases)))


def product(formats: str, size: tuple, tile: tuple, cluster: tuple, pair: bool) -> tuple:
    """Matrices, their descriptors and the accumulator's layout, for a `tile` that a cluster of blocks shares."""
    down, across = ([1 << bit for bit in range(count.bit_length() - 1)] for count in cluster)
    of_c = [[step, 0] for step in down] + [[0, step] for step in across]
    of_a = [[step, 0] for step, _ in of_c]
    of_b = [[step << pair, 0] for _, step in of_c]
    if pair:
        of_b[0] = [1, 0]
    matrices = operands(formats, size)
    mixed = matrices["a"].bits != matrices["b"].bits
    shapes = zip("abc", blocks(matrices, tile), [of_a, of_b, of_c])
    tiles = [
        laid_out(name, matrices[name], block, bases, mixed and matrices[name].bits == 4)
        for name, block, bases in shapes
    ]
    return matrices, tiles, TensorMemoryLayout((min(tile[0] // cluster[0], 128), tile[1] // cluster[1]), 1, of_c, pair)


def pipelined(
    sm,
    formats,
    size,
    tile,
    cluster=(1, 1),
    pair=False,
    multicast=False,
    variant="32x32b",
    kernels=gluon_kernels,
    **options,
) -> Case:
    matrices, tiles, layout = product(formats, size, tile, cluster, pair)
    options |= {"SUM": layout, "MULTICAST": multicast, "VARIANT": variant, "num_ctas": cluster[0] * cluster[1]}
    grid = [size[0] // tile[0], size[1] // tile[1]]
    return compiled(kernels.pipelined, sm, grid, matrices, [*tiles, size[2] // tile[2]], **options)


def specialised(
    sm,
    formats,
    size,
    tile,
    cluster=(1, 1),
    pair=False,
    multicast=False,
    cancels=False,
    kernels=gluon_kernels,
    **options,
) -> Case:
    matrices, tiles, layout = product(formats, size, tile, cluster, pair)
    answer = gl.SwizzledSharedLayout(1, 1, 1, [0], [[0]] * len(layout.cga_layout)) if cancels else None
    options |= {"SUM": layout, "MULTICAST": multicast, "ANSWER": answer, "num_ctas": cluster[0] * cluster[1]}
    count = size[0] // tile[0]
    return compiled(
        kernels.specialised, sm, [count if cancels else 1], matrices, [*tiles, size[2] // tile[2], count], **options
    )


def staged(sm, formats, size, tile, route, pair=False, variant="32x32b", kernels=gluon_kernels, **options) -> Case:
    matrices, tiles, layout = product(formats, size, tile, (1 + pair, 1), pair)
    left = TensorMemoryLayout((layout.block[0], tile[2]), 1, layout.cga_layout, pair)
    options |= {"SUM": layout, "LEFT": left, "ROUTE": route, "VARIANT": variant, "num_ctas": 1 + pair}
    return compiled(kernels.staged, sm, [1], matrices, [*tiles, size[2] // tile[2]], **options)


def scaled(sm, formats, scale_format, size, tile, pair=False, kernels=gluon_kernels, **options) -> Case:
    matrices, tiles, layout = product(formats, size, tile, (1 + pair, 1), pair)
    layouts = [gl.NVMMASharedLayout(0, 8, 5, cga_layout=[[0, split, 0, 0, 0]] * pair) for split in [1, 0]]
    args = [*tiles, *scales(matrices, scale_format, size, tile, layouts), size[2] // tile[2]]
    options |= {"SUM": layout, "FORMATS": tuple(formats.split()[:2]), "num_ctas": 1 + pair}
    return compiled(kernels.block_scaled, sm, [1], matrices, args, **options)


def attention(sm, format, size, kernels=gluon_kernels, **options) -> Case:
    (queries, keys, features), matrices = size, heads(format, size)
    tiles = [laid_out(name, matrices[name], [features if name in "kv" else queries, features]) for name in "qkvc"]
    options |= {"SUM": TensorMemoryLayout((queries, features), 1), "REDUCE": sm == 103}
    return compiled(kernels.attend, sm, [1], matrices, [*tiles, keys // features], **options)
