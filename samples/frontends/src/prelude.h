// The little of CUDA's headers that these kernels need.
#pragma once

#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __grid_constant__ __attribute__((grid_constant))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __cluster_dims__(...) __attribute__((cluster_dims(__VA_ARGS__)))
#define INLINE static __device__ inline __attribute__((always_inline))
#define OUTLINE __device__ __attribute__((noinline))

using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long long;

constexpr u32 ALL_LANES = ~0u;

INLINE u32 thread() { return __nvvm_read_ptx_sreg_tid_x(); }
INLINE u32 block() { return __nvvm_read_ptx_sreg_ctaid_x(); }
INLINE u32 block_size() { return __nvvm_read_ptx_sreg_ntid_x(); }
INLINE u32 global_thread() { return block() * block_size() + thread(); }
INLINE u32 grid_size() { return __nvvm_read_ptx_sreg_nctaid_x() * block_size(); }
