// Sums 6 tiles through a ring of 2 slots.
#include <cuda.h>
#include <cuda/ptx>
namespace ptx = cuda::ptx;

__shared__ alignas(128) int ring[2][256];
__shared__ uint64_t full[2];

// Starts the load of a tile into its slot.
__device__ void produce(const CUtensorMap *map, int tile) {
  int slot = tile % 2, corner[2] = {0, tile * 8};
  unsigned bytes = sizeof(ring[slot]);
  ptx::mbarrier_arrive_expect_tx(ptx::sem_release, ptx::scope_cta, ptx::space_shared, &full[slot], bytes);
  ptx::cp_async_bulk_tensor(ptx::space_shared, ptx::space_global, ring[slot], map, corner, &full[slot]);
}

__global__ void sum_tiles(const __grid_constant__ CUtensorMap map, int *out, int tiles) {
  int tid = threadIdx.x, sum = 0;

  if (tid == 0) {
    ptx::mbarrier_init(&full[0], 1);
    ptx::mbarrier_init(&full[1], 1);
    ptx::fence_proxy_async(ptx::space_shared);
  }
  __syncthreads();

  if (tid == 0) {
    produce(&map, 0);
    produce(&map, 1);
  }
#pragma unroll 1
  for (int i = 0; i < tiles; i++) {
    int slot = i % 2;
    while (!ptx::mbarrier_try_wait_parity(&full[slot], i / 2 % 2)) {}
    sum += ring[slot][tid];
    __syncthreads(); // all have read
    if (tid == 0 && i + 2 < tiles) produce(&map, i + 2);
  }
  out[tid] = sum;
}
