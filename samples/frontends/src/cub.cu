// CUB's block and warp primitives. Each kernel is one block of 64 threads, over 256 numbers.
#include <cub/block/block_exchange.cuh>
#include <cub/block/block_histogram.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>

constexpr int THREADS = 64, ITEMS = 4;

extern "C" __global__ void block_sum(const int* in, int* out) {
    using Reduce = cub::BlockReduce<int, THREADS>;
    __shared__ Reduce::TempStorage storage;
    int items[ITEMS];
    cub::LoadDirectStriped<THREADS>(threadIdx.x, in, items);
    int sum = Reduce(storage).Sum(items);
    if (threadIdx.x == 0) *out = sum;
}

extern "C" __global__ void block_scan(const int* in, int* out) {
    using Load = cub::BlockLoad<int, THREADS, ITEMS, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
    using Scan = cub::BlockScan<int, THREADS>;
    using Store = cub::BlockStore<int, THREADS, ITEMS, cub::BLOCK_STORE_TRANSPOSE>;
    __shared__ union {
        Load::TempStorage load;
        Scan::TempStorage scan;
        Store::TempStorage store;
    } storage;
    int items[ITEMS];
    Load(storage.load).Load(in, items);
    __syncthreads();
    Scan(storage.scan).InclusiveSum(items, items);
    __syncthreads();
    Store(storage.store).Store(out, items);
}

// The numbers are below 256, so two passes sort them.
extern "C" __global__ void block_sort(const int* in, int* out) {
    using Sort = cub::BlockRadixSort<unsigned, THREADS, ITEMS>;
    __shared__ Sort::TempStorage storage;
    unsigned items[ITEMS];
    cub::LoadDirectBlocked(threadIdx.x, in, items);
    Sort(storage).Sort(items, 0, 8);
    cub::StoreDirectBlocked(threadIdx.x, out, items);
}

extern "C" __global__ void block_exchange(const int* in, int* out) {
    using Exchange = cub::BlockExchange<int, THREADS, ITEMS>;
    __shared__ Exchange::TempStorage storage;
    int items[ITEMS];
    cub::LoadDirectStriped<THREADS>(threadIdx.x, in, items);
    Exchange(storage).StripedToBlocked(items);
    cub::StoreDirectBlocked(threadIdx.x, out, items);
}

extern "C" __global__ void block_histogram(const int* in, int* out) {
    using Histogram = cub::BlockHistogram<int, THREADS, ITEMS, 256, cub::BLOCK_HISTO_ATOMIC>;
    __shared__ Histogram::TempStorage storage;
    int items[ITEMS];
    cub::LoadDirectBlocked(threadIdx.x, in, items);
    Histogram(storage).Histogram(items, out);
}

// Each thread's prefix sum in its warp, and then each warp's sum.
extern "C" __global__ void warp_sums(const int* in, int* out) {
    __shared__ cub::WarpScan<int>::TempStorage scans[2];
    __shared__ cub::WarpReduce<float>::TempStorage sums[2];
    int warp = threadIdx.x / 32, own = in[threadIdx.x];
    cub::WarpScan<int>(scans[warp]).InclusiveSum(own, out[threadIdx.x]);
    float sum = cub::WarpReduce<float>(sums[warp]).Sum(own);
    if (threadIdx.x % 32 == 0) out[THREADS + warp] = sum;
}
