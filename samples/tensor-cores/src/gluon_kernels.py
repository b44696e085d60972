"""Matrix products and attention on Blackwell's tensor cores, in Gluon. In each product, C = A × Bᵀ."""

from triton.experimental import gluon
from triton.experimental.gluon import language as gl
from triton.experimental.gluon.language.nvidia import blackwell
from triton.experimental.gluon.language.nvidia.blackwell import (
    clc,
    fence_async_shared,
    mbarrier,
    tcgen05_commit,
    tcgen05_mma,
    tma,
)
from triton.experimental.gluon.language.nvidia.blackwell import (
    tcgen05_mma_barrier_count as commits,
)


@gluon.jit
def barriers(how_many: gl.constexpr, count: gl.constexpr = 1, for_pair: gl.constexpr = False):
    made = mbarrier.allocate_mbarrier(how_many, for_pair)
    for at in gl.static_range(how_many):
        mbarrier.init(made.index(at), count)
    return made


@gluon.jit
def retire(ring, how_many: gl.constexpr):
    """Gluon gives a barrier's bytes to something else after its last use."""
    for at in gl.static_range(how_many):
        mbarrier.invalidate(ring.index(at))


@gluon.jit
def slots(tensor, how_many: gl.constexpr):
    return gl.allocate_shared_memory(tensor.dtype, [how_many] + tensor.block_shape, tensor.layout)


@gluon.jit
def wait(ring, turn, pred=True):
    mbarrier.wait(ring.index(turn % ring.shape[0]), turn // ring.shape[0] & 1, pred)


@gluon.jit
def of(ring, turn):
    return ring.index(turn % ring.shape[0])


@gluon.jit
def write(c, row, column, values):
    staged = slots(c, 1).index(0)
    staged.store(values.to(c.dtype))
    fence_async_shared()
    tma.async_store(c, [row, column], staged)
    tma.store_wait(0)


@gluon.jit
def fetch(a, b, row, column, step, left, right, full, MULTICAST: gl.constexpr):
    mbarrier.expect(full, a.nbytes_per_cta + b.nbytes_per_cta)
    tma.async_load(a, [row, step * a.block_shape[1]], full, left, multicast=MULTICAST)
    tma.async_load(b, [column, step * b.block_shape[1]], full, right, multicast=MULTICAST)


@gluon.jit
def pipelined(a, b, c, steps, SUM: gl.constexpr, MULTICAST: gl.constexpr, VARIANT: gl.constexpr):
    """One group of warps keeps a load and an mma in flight."""
    row, column = gl.program_id(0) * c.block_shape[0], gl.program_id(1) * c.block_shape[1]
    lefts, rights = slots(a, 2), slots(b, 2)
    readers: gl.constexpr = commits([lefts.index(0), rights.index(0)], MULTICAST, SUM.two_ctas)
    full, done = barriers(2, 1, SUM.two_ctas), barriers(2, readers)
    total = blackwell.allocate_tensor_memory(gl.int32 if c.dtype == gl.int32 else gl.float32, c.block_shape, SUM)
    for step in range(steps):
        wait(done, step - 2, step >= 2)
        left, right = of(lefts, step), of(rights, step)
        fetch(a, b, row, column, step, left, right, of(full, step), MULTICAST)
        wait(full, step)
        tcgen05_mma(
            left, right.permute((1, 0)), total, use_acc=step > 0, multicast=MULTICAST, mbarriers=[of(done, step)]
        )
    wait(done, steps - 1)
    retire(full, 2)
    retire(done, 2)
    write(c, row, column, total.load(total.get_reg_layout(instr_variant=VARIANT)))


@gluon.jit
def next_tile(queue, tile, turn, tiles):
    """Each partition takes the same tiles: every nth, or those whose launch the scheduler could cancel."""
    if len(queue) == 0:
        tile += gl.num_programs(0)
    else:
        answers, answered, taken = queue
        wait(answered, turn)
        answer = clc.load_result(of(answers, turn))
        tile = tiles
        if answer.is_canceled():
            tile = answer.program_id(0)
        fence_async_shared()
        mbarrier.arrive(of(taken, turn))
    return tile, turn + 1


@gluon.jit
def schedule(queue):
    answers, answered, taken = queue
    turn, more = 0, True
    while more:
        wait(taken, turn - 2, turn >= 2)
        mbarrier.expect(of(answered, turn), 16, from_cta=0)
        clc.try_cancel(of(answers, turn), of(answered, turn))
        wait(answered, turn)
        more = clc.load_result(of(answers, turn)).is_canceled()
        fence_async_shared()
        mbarrier.arrive(of(taken, turn))
        turn += 1


@gluon.jit
def load(a, b, ring, queue, steps, tiles, MULTICAST: gl.constexpr):
    lefts, rights, full, empty = ring
    tile, turn, loaded = gl.program_id(0), 0, 0
    while tile < tiles:
        for step in range(steps):
            wait(empty, loaded - empty.shape[0], loaded >= empty.shape[0])
            fetch(
                a,
                b,
                tile * a.block_shape[0],
                0,
                step,
                of(lefts, loaded),
                of(rights, loaded),
                of(full, loaded),
                MULTICAST,
            )
            loaded += 1
        tile, turn = next_tile(queue, tile, turn, tiles)


@gluon.jit
def multiply(ring, sums, queue, steps, tiles, MULTICAST: gl.constexpr):
    lefts, rights, full, empty = ring
    totals, ready, drained = sums
    tile, turn, used = gl.program_id(0), 0, 0
    while tile < tiles:
        wait(drained, turn - 2, turn >= 2)
        for step in range(steps):
            wait(full, used)
            left, right = of(lefts, used), of(rights, used).permute((1, 0))
            tcgen05_mma(
                left, right, of(totals, turn), use_acc=step > 0, multicast=MULTICAST, mbarriers=[of(empty, used)]
            )
            used += 1
        tcgen05_commit(of(ready, turn), descs=[lefts.index(0), rights.index(0)] if MULTICAST else [])
        tile, turn = next_tile(queue, tile, turn, tiles)


@gluon.jit
def drain(c, sums, queue, tiles):
    totals, ready, drained = sums
    tile, turn = gl.program_id(0), 0
    while tile < tiles:
        wait(ready, turn)
        values = of(totals, turn).load()
        mbarrier.arrive(of(drained, turn))
        write(c, tile * c.block_shape[0], 0, values)
        tile, turn = next_tile(queue, tile, turn, tiles)


@gluon.jit
def specialised(a, b, c, steps, tiles, SUM: gl.constexpr, MULTICAST: gl.constexpr, ANSWER: gl.constexpr):
    """A persistent kernel with two accumulators. Given a layout for its answers, it uses cluster launch control."""
    lefts, rights = slots(a, 3), slots(b, 3)
    readers: gl.constexpr = commits([lefts.index(0), rights.index(0)], MULTICAST, SUM.two_ctas)
    ring = (lefts, rights, barriers(3, 1, SUM.two_ctas), barriers(3, readers))
    totals = blackwell.allocate_tensor_memory(gl.float32, [2] + c.block_shape, SUM)
    sums = (totals, barriers(2, readers), barriers(2, 1, SUM.two_ctas))
    if ANSWER is None:
        queue = ()
    else:
        taken = gl.allocate_shared_memory(gl.int64, [2, 1], mbarrier.MBarrierLayout(ANSWER.cga_layout))
        for at in gl.static_range(2):
            mbarrier.init(taken.index(at), 4)
        queue = (gl.allocate_shared_memory(gl.int64, [2, 2], ANSWER), barriers(2), taken)
    if ANSWER is None:
        gl.warp_specialize(
            [
                (drain, (c, sums, queue, tiles)),
                (load, (a, b, ring, queue, steps, tiles, MULTICAST)),
                (multiply, (ring, sums, queue, steps, tiles, MULTICAST)),
            ],
            [1, 1],
            [24, 24],
        )
    else:
        gl.warp_specialize(
            [
                (drain, (c, sums, queue, tiles)),
                (load, (a, b, ring, queue, steps, tiles, MULTICAST)),
                (multiply, (ring, sums, queue, steps, tiles, MULTICAST)),
                (schedule, (queue,)),
            ],
            [1, 1, 1],
            [24, 24, 24],
        )


@gluon.jit
def staged(a, b, c, steps, SUM: gl.constexpr, LEFT: gl.constexpr, ROUTE: gl.constexpr, VARIANT: gl.constexpr):
    """A goes on from its slot: by `copy` or `store` to tensor memory, or through registers to `shared` memory."""
    left, right = slots(a, 1).index(0), slots(b, 1).index(0)
    full, done = barriers(1, 1, SUM.two_ctas), barriers(1)
    total = blackwell.allocate_tensor_memory(gl.float32, c.block_shape, SUM)
    held = blackwell.allocate_tensor_memory(a.dtype, a.block_shape, LEFT)
    moved = slots(a, 1).index(0)
    for step in range(steps):
        fetch(a, b, 0, 0, step, left, right, full.index(0), False)
        wait(full, step)
        if ROUTE == "copy":
            blackwell.tcgen05_copy(left, held)
        elif ROUTE == "store":
            held.store(left.load(held.get_reg_layout(instr_variant=VARIANT)))
        else:
            moved.store(left.load(held.get_reg_layout()))
            fence_async_shared()
        tcgen05_mma(moved if ROUTE == "shared" else held, right.permute((1, 0)), total, use_acc=step > 0)
        tcgen05_commit(done.index(0))
        wait(done, step)
    retire(full, 1)
    retire(done, 1)
    write(c, 0, 0, total.load())


@gluon.jit
def held_scales(tile, ROWS: gl.constexpr, BLOCKS: gl.constexpr):
    COLUMNS: gl.constexpr = tile.shape[2] * 4
    by_rows = tile.reshape((ROWS // 128, COLUMNS // 4, 32, 4, 4)).permute((0, 3, 2, 1, 4)).reshape((ROWS, COLUMNS))
    held = blackwell.allocate_tensor_memory(tile.dtype, [ROWS, COLUMNS], blackwell.TensorMemoryScalesLayout(BLOCKS))
    blackwell.tcgen05_copy(by_rows, held)
    return held


@gluon.jit
def block_scaled(a, b, c, a_scales, b_scales, steps, SUM: gl.constexpr, FORMATS: gl.constexpr):
    lefts, rights, left_scales, right_scales = slots(a, 2), slots(b, 2), slots(a_scales, 2), slots(b_scales, 2)
    landed, done = barriers(2, 2, SUM.two_ctas), barriers(2)
    total = blackwell.allocate_tensor_memory(gl.float32, c.block_shape, SUM)
    for step in range(steps):
        wait(done, step - 2, pred=step >= 2)
        left, right, full = of(lefts, step), of(rights, step), of(landed, step)
        fetch(a, b, 0, 0, step, left, right, full, False)
        mbarrier.expect(full, a_scales.nbytes_per_cta + b_scales.nbytes_per_cta)
        tma.async_load(a_scales, [0, 0, step * a_scales.block_shape[2], 0, 0], full, of(left_scales, step))
        tma.async_load(b_scales, [0, 0, step * b_scales.block_shape[2], 0, 0], full, of(right_scales, step))
        wait(landed, step)
        of_a = held_scales(of(left_scales, step), c.block_shape[0], [[1, 0]] if SUM.two_ctas else [])
        of_b = held_scales(of(right_scales, step), c.block_shape[1], [[0, 0]] if SUM.two_ctas else [])
        blackwell.tcgen05_mma_scaled(
            left, right.permute((1, 0)), total, of_a, of_b, FORMATS[0], FORMATS[1], use_acc=step > 0
        )
        tcgen05_commit(of(done, step))
    wait(done, turn=steps - 1)
    retire(landed, 2)
    retire(done, 2)
    write(c, 0, 0, total.load())


@gluon.jit
def attend_products(q, k, v, scores, weights, total, signals, steps):
    scored, weighed, summed = signals
    queries, keys, values = slots(q, 1).index(0), slots(k, 1).index(0), slots(v, 1).index(0)
    arrived = barriers(1)
    for step in range(steps):
        wait(summed, step - 1, step > 0)
        mbarrier.expect(arrived.index(0), q.nbytes_per_cta + k.nbytes_per_cta + v.nbytes_per_cta)
        tma.async_load(q, [0, 0], arrived.index(0), queries)
        tma.async_load(k, [step * k.block_shape[0], 0], arrived.index(0), keys)
        tma.async_load(v, [step * v.block_shape[0], 0], arrived.index(0), values)
        wait(arrived, step)
        tcgen05_mma(queries, keys.permute((1, 0)), scores, use_acc=False, mbarriers=[scored.index(0)])
        wait(weighed, step)
        tcgen05_mma(weights, values, total, use_acc=step > 0, mbarriers=[summed.index(0)])


@gluon.jit
def attend_softmax(c, scores, weights, total, signals, steps, REDUCE: gl.constexpr):
    scored, weighed, summed = signals
    ROW: gl.constexpr = gl.SliceLayout(1, scores.get_reg_layout())
    peak, mass = (
        gl.full([c.block_shape[0]], float("-inf"), gl.float32, ROW),
        gl.zeros([c.block_shape[0]], gl.float32, ROW),
    )
    for step in range(steps):
        wait(scored, step)
        if REDUCE:
            raw, top = scores.load_max()
        else:
            raw = scores.load()
            top = gl.max(raw, 1)
        higher = gl.maximum(peak, gl.convert_layout(top, ROW) * 0.0625)
        powers, decay = gl.exp2(blackwell.fma2(raw, 0.0625, -higher[:, None])), gl.exp2(peak - higher)
        weights.store(powers.to(weights.dtype))
        if step > 0:
            total.store(total.load() * decay[:, None])
        mbarrier.arrive(weighed.index(0))
        peak, mass = higher, mass * decay + gl.sum(powers, 1)
        wait(summed, step)
    write(c, 0, 0, total.load() / mass[:, None])


@gluon.jit
def attend(q, k, v, c, steps, SUM: gl.constexpr, REDUCE: gl.constexpr):
    """The weights take the place of the scores in tensor memory. A step has as many keys as there are features."""
    scores = blackwell.allocate_tensor_memory(gl.float32, c.block_shape, SUM)
    total = blackwell.allocate_tensor_memory(gl.float32, c.block_shape, SUM)
    weights = scores.slice(0, c.block_shape[1] // 2).reinterpret(v.dtype, c.block_shape, SUM)
    signals = (barriers(1), barriers(1), barriers(1))
    gl.warp_specialize(
        [
            (attend_softmax, (c, scores, weights, total, signals, steps, REDUCE)),
            (attend_products, (q, k, v, scores, weights, total, signals, steps)),
        ],
        [1],
        [40],
    )
