// Warp 0 loads tiles, and warp 1 sums them.
#include <cuda.h>
#include <cuda/ptx>
namespace ptx = cuda::ptx;

__shared__ alignas(128) int ring[2][8][32];
__shared__ uint64_t full[2], empty[2];

// Polls until the barrier's phase with this parity is over.
__device__ void wait(uint64_t *barrier, unsigned parity) {
  while (!ptx::mbarrier_try_wait_parity(barrier, parity)) {}
}

__device__ void produce(const CUtensorMap *map, int tiles) {
#pragma unroll 1
  for (int i = 0; i < tiles; i++) {
    int slot = i % 2, corner[2] = {0, i * 8};
    wait(&empty[slot], (i / 2 + 1) % 2);
    ptx::mbarrier_arrive_expect_tx(ptx::sem_release, ptx::scope_cta, ptx::space_shared, &full[slot], 1024);
    ptx::cp_async_bulk_tensor(ptx::space_shared, ptx::space_global, ring[slot], map, corner, &full[slot]);
  }
}

__device__ int consume(int lane, int tiles) {
  int sum = 0;
#pragma unroll 1
  for (int i = 0; i < tiles; i++) {
    int slot = i % 2;
    wait(&full[slot], i / 2 % 2);
    sum += ring[slot][0][lane];
    ptx::fence_proxy_async(ptx::space_shared); // after the reads
    ptx::mbarrier_arrive(&empty[slot]); // hands it back
  }
  return sum;
}

__global__ void sum_tiles(const __grid_constant__ CUtensorMap map, int *out, int tiles) {
  int tid = threadIdx.x;

  if (tid == 0) {
    ptx::mbarrier_init(&full[0], 1);
    ptx::mbarrier_init(&full[1], 1);
    ptx::mbarrier_init(&empty[0], 32);
    ptx::mbarrier_init(&empty[1], 32);
    ptx::fence_proxy_async(ptx::space_shared);
  }
  __syncthreads();

  if (tid == 0) produce(&map, tiles);
  if (tid >= 32) out[tid - 32] = consume(tid - 32, tiles);
}
