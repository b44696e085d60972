// Shared memory, barriers, shuffles, votes, atomics and templates.
#include "prelude.h"

__constant__ float taps[3] = {0.25f, 0.5f, 0.25f};
__device__ u32 blocks_done;
extern __shared__ float window[];

extern "C" __global__ void saxpy(u32 n, float a, const float *__restrict__ x, float *__restrict__ y) {
  for (u32 i = global_thread(); i < n; i += grid_size()) y[i] += a * x[i];
}

struct Sum {
  template <class T> __device__ T operator()(T a, T b) const { return a + b; }
};
struct Largest {
  template <class T> __device__ T operator()(T a, T b) const { return a < b ? b : a; }
};

template <class T, class Op, u32 Size>
__global__ void __launch_bounds__(Size, 2) fold(const T *in, T *out, u32 n) {
  __shared__ T cells[Size];
  cells[thread()] = global_thread() < n ? in[global_thread()] : T{};
  for (u32 live = Size / 2; live; live /= 2) {
    __syncthreads();
    if (thread() < live) cells[thread()] = Op{}(cells[thread()], cells[thread() + live]);
  }
  if (thread() == 0) {
    out[block()] = cells[0];
    __nvvm_membar_gl();
    __nvvm_atom_inc_gen_ui(&blocks_done, 1023);
  }
}
template __global__ void fold<double, Sum, 64>(const double *, double *, u32);
template __global__ void fold<short, Largest, 32>(const short *, short *, u32);

extern "C" __global__ void smooth(float *values) {
  window[thread()] = values[global_thread()];
  if (!__nvvm_bar0_or(window[thread()] != 0)) return;
  float sum = 0;
  for (u32 k = 0; k < 3; ++k) sum += taps[k] * window[(thread() + k) % block_size()];
  values[global_thread()] = sum;
}

extern "C" __global__ void keep_positive(const int *in, int *out, int *count, float *total) {
  int value = in[global_thread()];
  u32 kept = __nvvm_vote_ballot_sync(ALL_LANES, value > 0);
  u32 lane = __nvvm_read_ptx_sreg_laneid();
  int base = lane == 0 ? __nvvm_atom_add_gen_i(count, __builtin_popcount(kept)) : 0;
  base = __nvvm_shfl_sync_idx_i32(ALL_LANES, base, 0, 31);
  if (value > 0) out[base + __builtin_popcount(kept & __nvvm_read_ptx_sreg_lanemask_lt())] = value;
  __nvvm_bar_warp_sync(ALL_LANES);
  float sum = value;
  for (int step = 16; step; step /= 2) sum += __nvvm_shfl_sync_bfly_f32(ALL_LANES, sum, step, 31);
  if (__nvvm_vote_any_sync(ALL_LANES, value < 0) && lane == 0) __nvvm_atom_add_gen_f(total, sum);
  count[1] = __nvvm_redux_sync_max(value, ALL_LANES) + __nvvm_match_any_sync_i32(ALL_LANES, value);
}

extern "C" __global__ void tally(_Atomic(u32) *lock, _Atomic(u64) *stamp, double *sum, u16 *flags, volatile int *seen) {
  u32 open = 0;
  while (!__c11_atomic_compare_exchange_weak(lock, &open, 1, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED)) open = 0;
  *seen = __c11_atomic_load(stamp, __ATOMIC_ACQUIRE);
  __c11_atomic_store(lock, 0, __ATOMIC_RELEASE);
  __c11_atomic_fetch_max(stamp, __nvvm_read_ptx_sreg_clock64(), __ATOMIC_RELAXED);
  __atomic_fetch_add(sum, 0.5, __ATOMIC_RELAXED);
  __atomic_fetch_or(flags, u16(1 << thread() % 16), __ATOMIC_SEQ_CST);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}
