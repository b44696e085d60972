"""Bugs seeded into gluon_kernels.py, each by replacing one piece of its source."""

import importlib.util
from functools import partial
from pathlib import Path
from types import ModuleType

from gluon_cases import attention, pipelined, scaled, specialised, staged

HALVES = "f16 f16 f32"
KERNELS = {
    "pipelined": partial(pipelined, 100, HALVES, (64, 32, 128), (64, 32, 32)),
    "pair": partial(pipelined, 100, HALVES, (128, 32, 128), (128, 32, 32), (2, 1), pair=True),
    "multicast": partial(pipelined, 100, HALVES, (128, 32, 128), (128, 32, 32), (2, 1), multicast=True),
    "specialised": partial(specialised, 100, HALVES, (256, 32, 64), (64, 32, 32)),
    "specialised-pair": partial(specialised, 100, HALVES, (512, 32, 64), (128, 32, 32), (2, 1), pair=True),
    "cancelling": partial(specialised, 100, HALVES, (768, 32, 32), (64, 32, 32), cancels=True),
    "copied": partial(staged, 100, "f32 f32 f32", (128, 32, 32), (128, 32, 16), "copy"),
    "stored": partial(staged, 100, HALVES, (128, 32, 64), (128, 32, 32), "store"),
    "scaled": partial(scaled, 100, "e2m1 e2m1 f16", "e4m3", (128, 128, 192), (128, 128, 64)),
    "attention": partial(attention, 100, "f16", (128, 64, 32)),
}

# A bug's name: its kernel, a piece of the source, and what replaces that piece.
BUGS = {
    "no-last-wait": ("pipelined", "wait(done, steps - 1)", "pass"),
    "last-wait-one-short": ("pipelined", "wait(done, steps - 1)", "wait(done, steps - 2)"),
    "last-wait-one-long": ("pipelined", "wait(done, steps - 1)", "wait(done, steps)"),
    "slot-not-waited-for": ("pipelined", "wait(done, step - 2, step >= 2)", "pass"),
    "slot-wrong-phase": ("pipelined", "wait(done, step - 2, step >= 2)", "wait(done, step, step >= 2)"),
    "load-not-waited-for": ("pipelined", "MULTICAST)\n        wait(full, step)", "MULTICAST)"),
    "no-commit": ("pipelined", ", mbarriers=[of(done, step)]", ""),
    "count-too-high": ("pipelined", "two_ctas), barriers(2, readers)", "two_ctas), barriers(2, 2)"),
    "bytes-too-few": ("pipelined", "a.nbytes_per_cta + b.nbytes_per_cta", "a.nbytes_per_cta"),
    "accumulator-not-cleared": ("pipelined", "total, use_acc=step > 0, multicast", "total, multicast"),
    "pair-slot-not-waited-for": ("pair", "wait(done, step - 2, step >= 2)", "pass"),
    "pair-no-last-wait": ("pair", "wait(done, steps - 1)", "pass"),
    "multicast-count-too-low": ("multicast", "two_ctas), barriers(2, readers)", "two_ctas), barriers(2, 1)"),
    "multicast-commit-stays-home": ("multicast", "multicast=MULTICAST, mbarriers=[of(done", "mbarriers=[of(done"),
    "ring-not-waited-for": ("specialised", "wait(empty, loaded - empty.shape[0], loaded >= empty.shape[0])", "pass"),
    "ring-freed-by-arrive": ("specialised", ", mbarriers=[of(empty, used)]", "); mbarrier.arrive(of(empty, used)"),
    "ready-by-arrive": ("specialised", "tcgen05_commit(of(ready, turn), descs", "mbarrier.arrive(of(ready, turn)) #"),
    "ready-never-committed": ("specialised", "tcgen05_commit(of(ready, turn), descs", "#"),
    "commit-before-mma": (
        "stored",
        'tcgen05_mma(moved if ROUTE == "shared" else held, right.permute((1, 0)), total, use_acc=step > 0)\n        tcgen05_commit(done.index(0))',
        "tcgen05_commit(done.index(0))\n        tcgen05_mma(held, right.permute((1, 0)), total, use_acc=step > 0)",
    ),
    "ready-not-waited-for": ("specialised", "wait(ready, turn)", "pass"),
    "drain-not-waited-for": ("specialised", "wait(drained, turn - 2, turn >= 2)", "pass"),
    "drained-before-read": (
        "specialised",
        "values = of(totals, turn).load()\n        mbarrier.arrive(of(drained, turn))",
        "mbarrier.arrive(of(drained, turn))\n        values = of(totals, turn).load()",
    ),
    "never-drained": ("specialised", "mbarrier.arrive(of(drained, turn))", "pass"),
    "one-accumulator-for-two": ("specialised", "right, of(totals, turn), use_acc", "right, totals.index(0), use_acc"),
    "store-not-waited-for": ("specialised", "tma.store_wait(0)", "pass"),
    "peer-drain-not-waited-for": (
        "specialised-pair",
        "barriers(2, readers), barriers(2, 1, SUM.two_ctas)",
        "barriers(2, readers), barriers(2)",
    ),
    "answer-not-waited-for": ("cancelling", "wait(answered, turn)\n        answer =", "answer ="),
    "answer-replaced-early": ("cancelling", "wait(taken, turn - 2, turn >= 2)", "pass"),
    "copy-before-load": ("copied", "False)\n        wait(full, step)", "False)"),
    "scales-not-counted": (
        "scaled",
        "mbarrier.expect(full, a_scales.nbytes_per_cta + b_scales.nbytes_per_cta)",
        "mbarrier.expect(full, a_scales.nbytes_per_cta)",
    ),
    "scales-refilled-early": ("scaled", "wait(done, step - 2, pred=step >= 2)", "pass"),
    "scores-not-waited-for": ("attention", "wait(scored, step)", "pass"),
    "weights-not-waited-for": ("attention", "wait(weighed, step)", "pass"),
    "weights-announced-early": (
        "attention",
        "weights.store(powers.to(weights.dtype))\n        if step > 0:\n            total.store(total.load() * decay[:, None])\n        mbarrier.arrive(weighed.index(0))",
        "mbarrier.arrive(weighed.index(0))\n        weights.store(powers.to(weights.dtype))\n        if step > 0:\n            total.store(total.load() * decay[:, None])",
    ),
    "sum-not-waited-for": ("attention", "1)\n        wait(summed, step)", "1)"),
}


def with_bug(name: str, folder: Path) -> ModuleType:
    """Triton reads a kernel's source from its file, so the copy is written into `folder`."""
    _, right, wrong = BUGS[name]
    source = Path(__file__).with_name("gluon_kernels.py").read_text()
    assert source.count(right) == 1, name
    path = folder / f"{name}.py"
    path.write_text(source.replace(right, wrong))
    spec = importlib.util.spec_from_file_location("gluon_kernels", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
