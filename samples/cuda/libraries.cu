#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cub/cub.cuh>
#include <cuda.h>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/ptx>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <mma.h>
#include <thrust/device_vector.h>

namespace cg = cooperative_groups;
namespace ptx = cuda::ptx;
namespace wmma = nvcuda::wmma;
using Barrier = cuda::barrier<cuda::thread_scope_block>;

// Each kernel is for one block of 64 threads.

__global__ void transposed(const __grid_constant__ CUtensorMap map, int* out) {
  __shared__ alignas(128) int tile[8][8];
#pragma nv_diag_suppress static_var_with_dynamic_init
  __shared__ Barrier landed;
  if (threadIdx.x == 0) {
    init(&landed, blockDim.x);
    ptx::fence_proxy_async(ptx::space_shared);
  }
  __syncthreads();
  Barrier::arrival_token token;
  if (threadIdx.x == 0) {
    int corner[2] = {0, 0};
    ptx::cp_async_bulk_tensor(ptx::space_cluster, ptx::space_global, tile, &map, corner,
                              cuda::device::barrier_native_handle(landed));
    token = cuda::device::barrier_arrive_tx(landed, 1, sizeof tile);
  } else {
    token = landed.arrive();
  }
  landed.wait(std::move(token));
  out[threadIdx.x] = tile[threadIdx.x % 8][threadIdx.x / 8];
}

__global__ void reversed(const int* in, int* out) {
  __shared__ int stage[64];
  auto pipeline = cuda::make_pipeline();
  pipeline.producer_acquire();
  cuda::memcpy_async(&stage[threadIdx.x], &in[threadIdx.x], sizeof(int), pipeline);
  pipeline.producer_commit();
  pipeline.consumer_wait();
  __syncthreads();
  out[threadIdx.x] = stage[63 - threadIdx.x];
  pipeline.consumer_release();
}

__global__ void warp_sums(const int* in, int* out) {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  out[threadIdx.x] = cg::reduce(warp, in[threadIdx.x], cg::plus<int>());
}

__global__ void scanned(const int* in, int* out) {
  using Scan = cub::BlockScan<int, 64>;
  __shared__ Scan::TempStorage storage;
  Scan(storage).InclusiveSum(in[threadIdx.x], out[threadIdx.x]);
}

// Every element of a product of two matrices of twos is 64.
__global__ void multiplied(const int* in, int* out) {
  __shared__ alignas(32) half twos[256];
  __shared__ alignas(32) float product[256];
  for (int at = threadIdx.x; at < 256; at += 64) twos[at] = __int2half_rn(in[2]);
  __syncthreads();
  if (threadIdx.x < 32) {
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> b;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> c;
    wmma::fill_fragment(c, 0);
    wmma::load_matrix_sync(a, twos, 16);
    wmma::load_matrix_sync(b, twos, 16);
    wmma::mma_sync(c, a, b, c);
    wmma::store_matrix_sync(product, c, 16, wmma::mem_row_major);
  }
  __syncthreads();
  out[threadIdx.x] = product[threadIdx.x];
}

// fp8 holds the integers up to 16 exactly, and bfloat16 those up to 256.
__global__ void narrowed(const int* in, int* out) {
  int value = in[threadIdx.x];
  out[threadIdx.x] = float(__nv_fp8_e4m3(value % 16)) + __bfloat162float(__float2bfloat16(value));
}

int main() {
  thrust::device_vector<int> in(64), out(64);
  scanned<<<1, 64>>>(thrust::raw_pointer_cast(in.data()), thrust::raw_pointer_cast(out.data()));
}
