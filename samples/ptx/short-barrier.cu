// Hangs unless `extra` is 0: the barrier waits for more threads than the block has.
#include <cuda/barrier>
#include <cuda/ptx>

namespace demo {

struct Job {
  const int *in;
  int *out;
  int extra;
};

template <int Threads> __global__ void __launch_bounds__(Threads) reverse(Job job) {
  __shared__ int tile[Threads];
#pragma nv_diag_suppress static_var_with_dynamic_init
  __shared__ cuda::barrier<cuda::thread_scope_block> filled;
  if (threadIdx.x == 0) init(&filled, blockDim.x + job.extra);
  __syncthreads();
  tile[threadIdx.x] = job.in[threadIdx.x];
  auto token = filled.arrive();
  while (!cuda::ptx::mbarrier_try_wait(cuda::device::barrier_native_handle(filled), token)) {
  }
  job.out[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}

template __global__ void reverse<64>(Job);

} // namespace demo
