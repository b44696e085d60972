// Kernels with one bug each. A comment names each line that its report must point to.
#include <cuda_awbarrier_primitives.h>
#include <cuda_pipeline_primitives.h>

__global__ void unrolled(int* out) {
  __shared__ int tile[4][64];
#pragma unroll
  for (int row = 0; row < 4; row++) {
    tile[row][threadIdx.x] = out[row] + row;  // unrolled
  }
  int sum = 0;
#pragma unroll
  for (int row = 0; row < 4; row++) {
    sum += tile[row][threadIdx.x ^ 32];  // unrolled
  }
  out[64 + threadIdx.x] = sum;
}

__device__ __forceinline__ int swap(int* scratch, int value) {
  __syncthreads();
  scratch[threadIdx.x] = value;      // helper
  return scratch[threadIdx.x ^ 32];  // helper
}

__global__ void helper(int* out) {
  __shared__ int scratch[64];
  int once = swap(scratch, threadIdx.x + 1);
  out[threadIdx.x] = swap(scratch, once + 100);
}

__global__ void counted(int* out) {
  __shared__ int total;
  if (threadIdx.x == 0) total = 0;
  __syncthreads();
  atomicAdd(&total, 1);
  __syncthreads();
  if (threadIdx.x < 32) atomicAdd(&total, 1);  // counted
  if (threadIdx.x == 63) out[0] = total;       // counted
}

__global__ void copied(int* out) {
  extern __shared__ int staged[];
  __pipeline_memcpy_async(&staged[threadIdx.x], &out[threadIdx.x], 4);  // copied
  __pipeline_commit();
  out[64 + threadIdx.x] = staged[threadIdx.x];  // copied
}

__global__ void stuck(int* out) {
  extern __shared__ __mbarrier_t barriers[];
  if (threadIdx.x == 0) __mbarrier_init(&barriers[0], 65);  // stuck
  __syncthreads();
  __mbarrier_token_t token = __mbarrier_arrive(&barriers[0]);  // stuck
  while (!__mbarrier_test_wait(&barriers[0], token)) {}        // stuck
  out[threadIdx.x] = 1;
}

__device__ __noinline__ void bump(int* at) {
  atomicAdd(at, 1);  // outside
}

__global__ void outside(int* out) {
  bump(&out[threadIdx.x]);
  bump(&out[threadIdx.x + 100]);
}

__global__ void two(int* out) {
  __shared__ int left[64], right[64];
  left[threadIdx.x] = threadIdx.x + 1;    // two
  right[threadIdx.x] = threadIdx.x + 2;   // two
  int sum = left[threadIdx.x ^ 32];       // two
  sum *= right[threadIdx.x ^ 32];         // two
  out[threadIdx.x] = sum;
}
