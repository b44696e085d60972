"""Asks MMA-Sim for small products: generate.py OUTPUT STRIPS ROUNDS. See README.md."""

import gzip
import json
import random
import sys

import numpy
import torch
from mmasim.nv_ptx import isa_mma, isa_tcgen05mma, isa_wgmma, sim

# The bits of the exponent and of the fraction.
FIELDS = {"f64": (11, 52), "f32": (8, 23), "tf32": (8, 23), "f16": (5, 10), "bf16": (8, 7), "e4m3": (4, 3),
          "e5m2": (5, 2), "e3m2": (3, 2), "e2m3": (2, 3), "e2m1": (2, 1), "ue8m0": (8, 0), "ue4m3": (4, 3)}
OPERANDS = ["near", "wide", "tiny", "huge", "special", "cancelling", "zeros"]
TABLES = [
    ("mma", sim.MMA, isa_mma.mma_shape_and_type),
    ("mma", sim.MMABlockScale, isa_mma.mma_block_scale_shape_and_type),
    ("wgmma", sim.WGMMA, isa_wgmma.wgmma_shape_and_type),
    ("tcgen05", sim.TCGen05MMA, isa_tcgen05mma.tcgen05mma_shape_and_type),
    ("tcgen05", sim.TCGen05MMABlockScale, isa_tcgen05mma.tcgen05mma_block_scale_shape_and_type),
]


def width(ty):
    return 8 if ty == "ue8m0" else 1 + sum(FIELDS[ty])


def number(ty, operands, is_addend=False):
    exponent, fraction = FIELDS[ty]
    top, bias = 2**exponent - 1, 2 ** (exponent - 1) - 1
    sign, bits = random.getrandbits(1) << exponent + fraction, random.getrandbits(fraction)
    if operands == "special" and random.random() < (0.3 if is_addend or ty[0] == "u" else 0.03):
        return (sign | top << fraction | random.choice([0, 0, 2**fraction - 1, bits])) % 2 ** width(ty)
    is_zero = random.random() < {"zeros": 0.8, "tiny": 0.7 if is_addend else 0.2}.get(operands, 0.03)
    if is_zero and ty != "ue8m0":
        return sign
    # Half of an 8-bit exponent's range brings a product to the end of the sum's.
    reach = bias if is_addend or exponent < 8 else bias // 2 + 4
    centre, spread = {"wide": (0, reach // 2 + 2), "tiny": (-reach, 4), "huge": (reach - 4, 3),
                      "zeros": (0, reach + 1)}.get(operands, (0, 3))
    field = bias + centre + random.randint(-spread, spread)
    field = max(0, min(field, top - (exponent > 4)))
    if exponent == 4 and (field, bits) == (15, 7):
        bits = 6
    return (sign | field << fraction | bits) % 2 ** width(ty)


def tensor(rows, ty, dtype, is_packed=False):
    array = numpy.array(rows, dtype=f"u{max(width(ty) // 8, 1)}")
    if ty == "e2m1":
        array = array[:, 0::2] << 4 | array[:, 1::2] if is_packed else array << 2
    return torch.from_numpy(array.view(f"i{array.itemsize}").copy()).view(dtype)


def case(instruction, generation, form, model, operands, strips):
    d, a, b, *rest = [word for word in form.split(".") if word in FIELDS]
    scale = rest.pop() if rest and rest[-1][0] == "u" else None
    types = {"a": a, "b": b, "c": rest[0] if rest else d, "d": d, "scale": scale}
    def matrix(ty, length, *how):
        return [[number(ty, operands, *how) for _ in range(length)] for _ in range(strips)]
    bits = {"a": matrix(a, model.k), "b": matrix(b, model.k), "c": matrix(types["c"], strips, True)}
    if operands == "cancelling":
        for k in range(0, model.k - 2, 2):
            for row, column in zip(bits["a"], bits["b"]):
                row[k + 1], column[k + 1] = row[k] ^ 1 << width(a) - 1, column[k] ^ random.getrandbits(1)
    is_packed = scale is not None and model.k == 64
    given = [tensor(bits["a"], a, model.a_type, is_packed), tensor(bits["b"], b, model.b_type, is_packed).T,
             tensor(bits["c"], types["c"], model.c_type)]
    if scale:
        bits.update({name: matrix(scale, model.k // model.block_size) for name in ["scales_a", "scales_b"]})
        given += [tensor(bits["scales_a"], scale, model.s_type), tensor(bits["scales_b"], scale, model.s_type).T]
    result = model(*given).contiguous().numpy()
    bits["d"] = result.view(f"u{result.itemsize}").tolist()
    def digits(name):
        return (width(types.get(name, scale)) + 3) // 4
    rows = {name: ["".join(f"{it:0{digits(name)}x}" for it in row) for row in all] for name, all in bits.items()}
    return dict(generation=generation, instruction=instruction, form=form, operands=operands, **rows)


output, strips, rounds = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
random.seed(1)
lines = []
for instruction, kind, table in TABLES:
    for generation, forms in table.items():
        # M and N do not change how an element is summed.
        for form in {form.split("k", 1)[1]: form for form in forms}.values():
            model = kind(generation, form)
            is_mixed = model.a_type_ptx != model.b_type_ptx
            for operands in random.sample(OPERANDS, 2) if is_mixed and rounds == 1 else OPERANDS * rounds:
                made = case(instruction, generation, form, model, operands, strips)
                lines.append(json.dumps(made, separators=(",", ":")) + "\n")
with open(output, "wb") as file:
    file.write(gzip.compress("".join(lines).encode(), mtime=0))
