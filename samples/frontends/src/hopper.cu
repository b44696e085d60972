// Inline assembly for mbarrier, TMA, cp.async and mma.sync; clusters; grid constants.
#include "prelude.h"

struct alignas(64) TensorMap {
  u64 opaque[16];
};

INLINE u32 shared_address(const void *pointer) {
  return u32(u64((const __attribute__((address_space(3))) void *)pointer));
}

INLINE void wait(u32 barrier, u32 phase) {
  asm volatile("{\n"
               ".reg .pred ready;\n"
               "again:\n"
               "mbarrier.try_wait.parity.shared::cta.b64 ready, [%0], %1;\n"
               "@ready bra arrived;\n"
               "bra again;\n"
               "arrived:\n"
               "}" ::"r"(barrier), "r"(phase) : "memory");
}

extern "C" __global__ void __launch_bounds__(256) transpose_tile(const __grid_constant__ TensorMap map, float *out) {
  alignas(128) __shared__ float tile[16][16];
  __shared__ u64 filled;
  u32 barrier = shared_address(&filled);
  if (thread() == 0) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(barrier), "n"(1) : "memory");
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(barrier), "n"(sizeof tile) : "memory");
    asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {%2, %3}], [%4];"
                 ::"r"(shared_address(tile)), "l"(&map), "r"(block() * 16), "r"(0), "r"(barrier) : "memory");
  }
  __syncthreads();
  wait(barrier, 0);
  out[global_thread()] = tile[thread() % 16][thread() / 16];
}

extern "C" __global__ void __launch_bounds__(32) multiply_tile(const u32 *a, const u32 *b, float *c) {
  alignas(16) __shared__ u32 staged[32][4];
  u32 lane, row = shared_address(staged[thread()]);
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(row), "l"(a + 4 * lane) : "memory");
  __nvvm_cp_async_commit_group();
  __nvvm_cp_async_wait_group(0);
  __syncthreads();
  u32 f[4];
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(f[0]), "=r"(f[1]), "=r"(f[2]), "=r"(f[3]) : "r"(row) : "memory");
  float d[4] = {};
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
               : "r"(f[0]), "r"(f[1]), "r"(f[2]), "r"(f[3]), "r"(b[lane]), "r"(b[lane + 32]));
  for (u32 i = 0; i < 4; ++i) c[4 * lane + i] = d[i];
}

extern "C" __global__ void __cluster_dims__(2, 1, 1) swap_with_neighbour(int *values) {
  __shared__ int mine;
  if (thread() == 0) mine = values[block()];
  __nvvm_barrier_cluster_arrive();
  __nvvm_barrier_cluster_wait();
  int theirs = *(int *)__nvvm_mapa(&mine, __nvvm_read_ptx_sreg_cluster_ctarank() ^ 1);
  __nvvm_barrier_cluster_arrive();
  __nvvm_barrier_cluster_wait();
  if (thread() == 0) values[block()] = theirs;
}
