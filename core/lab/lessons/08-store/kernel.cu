// Stores a box, and then clears it for its next use.
#include <cuda.h>
#include <cuda/ptx>
namespace ptx = cuda::ptx;

__global__ void store(const __grid_constant__ CUtensorMap map) {
  __shared__ alignas(128) int tile[64];
  int tid = threadIdx.x;

  tile[tid] = tid + 1;
  ptx::fence_proxy_async(ptx::space_shared); // after the writes
  __syncthreads(); // all have written

  if (tid == 0) {
    int corner[2] = {4, 2};
    ptx::cp_async_bulk_tensor(ptx::space_global, ptx::space_shared, &map, corner, tile);
    ptx::cp_async_bulk_commit_group();
    ptx::cp_async_bulk_wait_group_read(ptx::n32_t<0>());
  }
  __syncthreads(); // the store has read

  tile[tid] = 0;
  ptx::cp_async_bulk_wait_group(ptx::n32_t<0>());
}
