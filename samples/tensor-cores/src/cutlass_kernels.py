"""Configures CUTLASS's GEMMs, compiles them, and turns what their host side prints into a launch."""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

from case import BITS, MAP_TYPES, SWIZZLES, Case, Matrix

# These two are describe.h's.
BUFFERS = dict(enumerate(["a", "b", "c", "a_scales", "b_scales", "a_kept"], 0x7B00))
MAP_MARK = 0x70616D726F736E65

TYPES = {"f16": "cutlass::half_t", "bf16": "cutlass::bfloat16_t", "f32": "float", "f64": "double"}
TYPES |= {"i4": "cutlass::int4b_t", "i8": "int8_t", "u8": "uint8_t", "i32": "int32_t"}


def type_of(format: str) -> str:
    return TYPES.get(format, f"cutlass::float_{format}_t")


def extent(sizes: tuple) -> str:
    return f"Extent<{', '.join(map(str, sizes))}>"


def compile_both(source: str, sm: str, macros: dict) -> tuple[str, list[dict]]:
    """The kernel's PTX, and the lines that its host side prints."""
    cutlass, virtual = os.environ["CUTLASS"], sm.replace("sm", "compute")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "macros.h").write_text("".join(f"#define {name} {value}\n" for name, value in macros.items()))
        flags = ["-std=c++17", "-w", "-DNDEBUG", "-DCUTLASS_ENABLE_DIRECT_CUDA_DRIVER_CALL", "--expt-relaxed-constexpr"]
        flags += [
            "-I.",
            f"-I{cutlass}/include",
            f"-I{cutlass}/tools/util/include",
            f"-gencode=arch={virtual},code={virtual}",
        ]
        flags += ["-Xcompiler=-ftrivial-auto-var-init=zero", "--keep", "-o", "host"]
        subprocess.run(
            [os.environ.get("NVCC", "nvcc"), *flags, Path(__file__).resolve().with_name(source)], cwd=folder, check=True
        )
        printed = subprocess.run([Path(folder, "host")], check=True, stdout=subprocess.PIPE).stdout
        ptx = Path(folder, source).with_suffix(".ptx")
        # The names of the headers' unused constants hold a hash of the source's path.
        text = re.sub(r"^\.global .*_INTERNAL_.*\[1\];\n", "", ptx.read_text(), flags=re.MULTILINE)
        return text, [json.loads(line) for line in printed.splitlines()]


def struct(params: bytes, maps: list[dict]) -> dict:
    members, at = [], 0
    while at < len(params):
        word = int.from_bytes(params[at : at + 8], "little")
        if word == MAP_MARK:
            found = maps[params[at + 16]]
            names = {"type": MAP_TYPES[found["type"]], "swizzle": SWIZZLES[found["swizzle"]]}
            members.append({"tensor_map": found | names | {"buffer": BUFFERS[found["buffer"] >> 32]}})
            at += 120
        elif word >> 32 in BUFFERS:
            members.append({"buffer": BUFFERS[word >> 32]})
        elif members and "hex" in members[-1]:
            members[-1]["hex"] += params[at : at + 8].hex()
        else:
            members.append({"hex": params[at : at + 8].hex()})
        at += 8
    return {"struct": members}


def stored(format: str, line: dict, each: int) -> Matrix:
    """CuTe gives every column of the whole matrix a place, though `each` of them may share one element."""
    rows, columns = ([digit for digit in line[name] if digit[0] > 1] for name in ["rows", "columns"])
    if columns[0][1] == 0:
        return Matrix(format, rows, columns[1:])
    columns[0] = [columns[0][0] // each, columns[0][1] * each]
    return Matrix(format, *([[size, step // each] for size, step in digits if size > 1] for digits in [rows, columns]))


def built(source: str, sm: int, formats: str, size: tuple, major: str, sparse: bool, scales: str, macros: dict) -> Case:
    """`major` names the index that is contiguous in A, in B and in C."""
    kinds = dict(zip("abc", formats.split())) | {"a_scales": scales, "b_scales": scales}
    kinds["a_kept"] = "1of2" if kinds["a"] == "f32" else "2of4"
    defaults = {"ARCH": f"Sm{sm}", "IS_SPARSE": int(sparse), "IS_SCALED": int(bool(scales))}
    defaults |= {f"SIZE_{name}": value for name, value in zip("MNK", size)}
    defaults["SUM"] = {"i32": "int32_t", "f64": "double"}.get(kinds["c"], "float")
    for name, index, along_rows in zip("ABC", major, "knn"):
        bits = BITS.get(kinds[name.lower()], 8)
        defaults[f"TYPE_{name}"] = type_of(kinds[name.lower()])
        defaults[f"LAYOUT_{name}"] = "layout::RowMajor" if index == along_rows else "layout::ColumnMajor"
        defaults[f"ALIGN_{name}"] = (128 if bits < 8 else 128 // bits) << (sparse and name == "A")
    target = f"sm_{sm}{'a' * (sm >= 90)}"
    ptx, lines = compile_both(source, target, defaults | macros)

    in_pairs = kinds["a"] == "i4" or "mxf4" in ptx
    each = {"a": 1 + sparse, "a_kept": 2 if kinds["a"] == "f32" else 8 if in_pairs else 4}
    printed = {line["matrix"]: line for line in lines if "matrix" in line}
    matrices = {name: stored(kinds[name], line, each.get(name, 1)) for name, line in printed.items()}
    launch = lines[-1]
    if launch["cluster"] == [1, 1, 1]:
        del launch["cluster"]
    launch["args"] = [struct(bytes(launch.pop("params")), [line["map"] for line in lines if "map" in line])]
    return Case(target, {"ptx": ptx}, launch, matrices)


def collective(
    sm: int, formats: str, size: tuple, tile: tuple, cluster=(1, 1), major="kkn", sparse=False, scales="", **macros
) -> Case:
    defaults = {
        "TILE": extent(tile),
        "CLUSTER": extent(cluster),
        "CLASS": f"OpClass{'BlockScaled' * bool(scales)}{'Sparse' * sparse}TensorOp",
        "STAGES": "StageCount<2>",
        "SCHEDULE": "collective::KernelScheduleAuto",
        "EPILOGUE": "collective::EpilogueScheduleAuto",
    }
    for name, format in zip("AB", formats.split()) if scales else []:
        defaults[f"TYPE_{name}"] = (
            f"cutlass::{'mx' if scales == 'ue8m0' else 'nv'}_float{BITS.get(format, 8)}_t<{type_of(format)}>"
        )
    return built("collective.cu", sm, formats, size, major, sparse, scales, defaults | macros)


def blackwell(blocks: int, kind: str, *problem, sparse=False, **named) -> Case:
    """On sm_100a, with one or two `blocks` on each mma."""
    schedule = f"Kernel{'Sparse' * sparse}TmaWarpSpecialized{blocks}Sm{kind}Sm100"
    epilogue = f"TmaWarpSpecialized{blocks}Sm{kind * sparse}"
    return collective(100, *problem, sparse=sparse, SCHEDULE=schedule, EPILOGUE=epilogue, **named)


def warpwise(
    sm: int, formats: str, size: tuple, tile: tuple, instruction: tuple, major="kkn", sparse=False, **macros
) -> Case:
    warp = (tile[0] // 2, tile[1] // 2, tile[2])
    defaults = {"TILE": extent(tile), "WARP": extent(warp), "INSTRUCTION": extent(instruction), "STAGES": 3}
    return built("warpwise.cu", sm, formats, size, major, sparse, "", defaults | macros)


def stationary(sm: int, size: tuple) -> Case:
    return built("stationary.cu", sm, "f16 f16 f32", size, "kkn", False, "", {})
