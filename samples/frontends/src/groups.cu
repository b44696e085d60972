// Cooperative groups, in blocks of 64 threads, over 256 numbers.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cuda/barrier>

namespace cg = cooperative_groups;

// The sum of each 8 threads, and then that of all 64.
extern "C" __global__ void tile_sums(const int* in, int* out) {
    auto block = cg::this_thread_block();
    int own = in[block.thread_rank()];
    auto small = cg::tiled_partition<8>(block);
    int sum = cg::reduce(small, own, cg::plus<int>());
    if (small.thread_rank() == 0) out[small.meta_group_rank()] = sum;
    sum = cg::reduce(cg::tiled_partition<64>(block), own, cg::plus<int>());
    if (block.thread_rank() == 0) out[8] = sum;
}

// The sum of the odd numbers, with one atomic for each group that takes the branch together.
extern "C" __global__ void coalesced_sum(const int* in, int* out) {
    int own = in[threadIdx.x];
    if (own % 2 == 0) return;
    auto group = cg::coalesced_threads();
    int sum = cg::reduce(group, own, cg::plus<int>());
    if (group.thread_rank() == 0) atomicAdd(out, sum);
}

extern "C" __global__ void copy_reversed(const int* in, int* out) {
    __shared__ alignas(16) int tile[256];
    auto block = cg::this_thread_block();
    cg::memcpy_async(block, tile, in, cuda::aligned_size_t<16>(sizeof tile));
    cg::wait(block);
    for (int at = block.thread_rank(); at < 256; at += 64) out[at] = tile[255 - at];
}

// Each of two blocks gives the other's numbers.
extern "C" __global__ void __cluster_dims__(2) cluster_swap(const int* in, int* out) {
    __shared__ int tile[64];
    auto cluster = cg::this_cluster();
    tile[threadIdx.x] = in[cluster.thread_rank()];
    cluster.sync();
    out[cluster.thread_rank()] = cluster.map_shared_rank(tile, cluster.block_rank() ^ 1)[threadIdx.x];
    cluster.sync();
}

// The same through global memory, after the first 128 words.
extern "C" __global__ void grid_swap(const int* in, int* out) {
    auto grid = cg::this_grid();
    out[128 + grid.thread_rank()] = in[grid.thread_rank()];
    grid.sync();
    out[grid.thread_rank()] = out[128 + (grid.thread_rank() ^ 64)];
}
