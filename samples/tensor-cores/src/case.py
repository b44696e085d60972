"""A case: a compiled kernel, its launch, and where its matrices lie in the launch's buffers."""

from dataclasses import dataclass
from math import prod

BITS = {
    "e2m1": 4,
    "e2m3": 6,
    "e3m2": 6,
    "i4": 4,
    "2of4": 4,
    "1of2": 4,
    "f16": 16,
    "bf16": 16,
    "f32": 32,
    "i32": 32,
    "f64": 64,
}

# The driver's CUtensorMapDataType and CUtensorMapSwizzle, by number, as a launch file spells them.
MAP_TYPES = ["u8", "u16", "u32", "i32", "u64", "i64", "f16", "f32", "f64", "bf16", "f32_ftz", "tf32", "tf32_ftz"]
MAP_TYPES += ["16u4_align8b", "16u4_align16b", "16u6_align16b"]
SWIZZLES = ["none", "32B", "64B", "128B", "128B-atom32B", "128B-atom32B-flip8B", "128B-atom64B"]


@dataclass
class Matrix:
    """`rows` and `columns` give the digits of an index, lowest first, each as [size, stride in elements]."""

    format: str
    rows: list[list[int]]
    columns: list[list[int]]

    @property
    def bits(self) -> int:
        return BITS.get(self.format, 8)

    @property
    def shape(self) -> list[int]:
        return [prod(size for size, _ in digits) for digits in (self.rows, self.columns)]

    def buffer(self) -> dict:
        count = 1 + sum((size - 1) * stride for size, stride in self.rows + self.columns)
        if self.bits >= 16:
            return {"type": self.format, "count": count}
        return {"type": "u8", "count": -(-count * self.bits // 8)}


def dense(format: str, rows: int, columns: int, by_columns: bool = False) -> Matrix:
    if by_columns:
        return Matrix(format, [[rows, 1]], [[columns, rows]])
    return Matrix(format, [[rows, columns]], [[columns, 1]])


def interleaved(format: str, rows: int, columns: int) -> Matrix:
    """Scales in blocks of 128 × 4, each in the order in which tensor memory holds it."""
    return Matrix(format, [[32, 16], [4, 4], [rows // 128, 128 * columns]], [[4, 1], [columns // 4, 512]])


@dataclass
class Case:
    sm: str
    files: dict[str, str]
    launch: dict
    matrices: dict[str, Matrix]

    def description(self) -> dict:
        buffers = {name: matrix.buffer() for name, matrix in self.matrices.items()}
        launch = self.launch | {"buffers": buffers | self.launch.get("buffers", {})}
        matrices = {name: vars(matrix) for name, matrix in self.matrices.items()}
        return {"sm": self.sm, "files": list(self.files), "launch": launch, "matrices": matrices}
