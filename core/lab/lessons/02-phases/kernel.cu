// Two phases of one mbarrier: all have written, and then all have read.
#include <cuda/ptx>
namespace ptx = cuda::ptx;

// Polls until the barrier's phase with this parity is over.
__device__ void wait(uint64_t *barrier, unsigned parity) {
  while (!ptx::mbarrier_try_wait_parity(barrier, parity)) {}
}

__global__ void phases(int *out) {
  __shared__ int tile[64];
  __shared__ uint64_t bar;
  int tid = threadIdx.x, mirror = 63 - tid;

  if (tid == 0) ptx::mbarrier_init(&bar, 64);
  __syncthreads();

  tile[tid] = tid;
  ptx::mbarrier_arrive(&bar); // written
  wait(&bar, 0); // phase 0
  int value = tile[mirror];
  ptx::mbarrier_arrive(&bar); // read
  wait(&bar, 1); // phase 1
  tile[tid] = value + 100;
  out[tid] = tile[tid];
}
