// Loads a box of 8 columns and 8 rows from a 32 by 16 tensor.
#include <cuda.h>
#include <cuda/ptx>
namespace ptx = cuda::ptx;

__global__ void tile_load(const __grid_constant__ CUtensorMap map, int *out) {
  __shared__ alignas(128) int tile[64];
  __shared__ uint64_t bar;
  int tid = threadIdx.x;

  if (tid == 0) {
    ptx::mbarrier_init(&bar, 1);
    ptx::fence_proxy_async(ptx::space_shared);
  }
  __syncthreads();

  if (tid == 0) {
    int corner[2] = {8, 4};
    unsigned bytes = sizeof(tile);
    ptx::mbarrier_arrive_expect_tx(ptx::sem_release, ptx::scope_cta, ptx::space_shared, &bar, bytes);
    ptx::cp_async_bulk_tensor(ptx::space_shared, ptx::space_global, tile, &map, corner, &bar);
  }
  while (!ptx::mbarrier_try_wait_parity(&bar, 0)) {}
  out[tid] = tile[tid];
}
