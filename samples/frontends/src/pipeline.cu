// `cuda::pipeline` and `cuda::barrier`, in one block of 64 threads, over 256 numbers.
#include <cooperative_groups.h>
#include <cuda/barrier>
#include <cuda/pipeline>

#pragma nv_diag_suppress static_var_with_dynamic_init

namespace cg = cooperative_groups;
using Barrier = cuda::barrier<cuda::thread_scope_block>;

// Reverses each 64 numbers, while the next are on their way.
extern "C" __global__ void two_stages(const int* in, int* out) {
    __shared__ alignas(16) int tiles[2][64];
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    auto block = cg::this_thread_block();
    auto pipeline = cuda::make_pipeline(block, &state);
    for (int used = 0, fetched = 0; used < 4; used++) {
        for (; fetched < 4 && fetched < used + 2; fetched++) {
            pipeline.producer_acquire();
            cuda::memcpy_async(block, tiles[fetched % 2], in + 64 * fetched, sizeof tiles[0], pipeline);
            pipeline.producer_commit();
        }
        pipeline.consumer_wait();
        out[64 * used + threadIdx.x] = tiles[used % 2][63 - threadIdx.x];
        pipeline.consumer_release();
    }
}

__device__ void reverse(const int* in, int* out, int expected) {
    __shared__ alignas(16) int tile[256];
    __shared__ Barrier barrier;
    auto block = cg::this_thread_block();
    if (threadIdx.x == 0) init(&barrier, expected);
    block.sync();
    cuda::memcpy_async(block, tile, in, cuda::aligned_size_t<16>(sizeof tile), barrier);
    barrier.arrive_and_wait();
    for (int at = threadIdx.x; at < 256; at += 64) out[at] = tile[255 - at];
}

extern "C" __global__ void barrier_copy(const int* in, int* out) { reverse(in, out, 64); }

// Hangs: the barrier counts one thread that does not exist.
extern "C" __global__ void barrier_miscounted(const int* in, int* out) { reverse(in, out, 65); }
