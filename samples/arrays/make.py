"""Writes the arrays in this folder, with numpy and ml_dtypes: `python make.py`."""

import ml_dtypes
import numpy as np

grid = np.arange(6, dtype=np.float32).reshape(2, 3)
narrow = [0.5, 1, 2, 4]
arrays = {
    "grid": grid,
    "doubled": 2 * grid,
    "fortran": np.asfortranarray(np.arange(24, dtype=">i2").reshape(2, 3, 4)),
    "scalar": np.float64(2.5),
    "empty": np.zeros((0, 3), np.float16),
    "bool": np.array([True, False]),
    "bf16": np.array(narrow, ml_dtypes.bfloat16),
    "bf16-bits": np.array(narrow, ml_dtypes.bfloat16).view(np.uint16),
    "e4m3": np.array(narrow, ml_dtypes.float8_e4m3fn),
    "e5m2": np.array(narrow, ml_dtypes.float8_e5m2),
    "ue8m0": np.array(narrow, ml_dtypes.float8_e8m0fnu),
    "e2m1": np.array(narrow, ml_dtypes.float4_e2m1fn),
    "e2m1-pairs": np.array([[0x21], [0x64]], np.uint8),
    "objects": np.array([None]),
    "records": np.zeros(1, [("a", "f4"), ("b", "i4")]),
    "complex": np.zeros(1, np.complex64),
}
for name, array in arrays.items():
    np.save(name, array)
for version in (2, 3):
    with open(f"version-{version}.npy", "wb") as file:
        np.lib.format.write_array(file, grid, version=(version, 0))
