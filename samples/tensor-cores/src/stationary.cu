// Two tiles of A against one of B, which `tcgen05.mma.ws` keeps between them. It is compiled as collective.cu is.
// CuTe has no atom for this instruction, but it makes the descriptors, and says where the sums lie.
#include <cute/tensor.hpp>
#include <cute/arch/tmem_allocator_sm100.hpp>
#include <cutlass/arch/barrier.h>

#include "macros.h"

using namespace cute;
constexpr int M = SIZE_M / 2, N = SIZE_N, K = SIZE_K;

struct Params {
    const half_t *a, *b;
    float *c;
};

struct Shared {
    half_t a[SIZE_M * K], b[N * K];
    uint64_t done;
    uint32_t base;
};

#ifdef __CUDA_ARCH__
template <int Rows> __device__ auto staged(half_t *to, const half_t *from) {
    auto tile = make_tensor(make_smem_ptr(to), tile_to_shape(UMMA::Layout_K_SW64_Atom<half_t>{}, Shape<Int<Rows>, Int<K>>{}));
    for (int at = threadIdx.x; at < Rows * K; at += blockDim.x) tile(at / K, at % K) = from[at];
    return tile;
}

template <int Rows, class Tile> __device__ uint64_t descriptor(Tile tile, int row, int step) {
    return UMMA::make_umma_desc<UMMA::Major::K>(local_tile(tile, Shape<Int<Rows>, _16>{}, make_coord(row, step)));
}

#define MULTIPLY(use, row)                                                                                       \
    asm volatile("{ .reg .pred p; setp.ne.b32 p, %4, 0;\n"                                                       \
                 "tcgen05.mma.ws.cta_group::1.kind::f16.collector::b0::" use " [%0], %1, %2, %3, p; }"           \
                 ::"r"(base + sums(0, row, 0)), "l"(descriptor<M>(a, row, step)), "l"(descriptor<N>(b, 0, step)), \
                 "r"(form), "r"(step))

__device__ void multiply_tiles(const Params &params, Shared &shared) {
    auto a = staged<SIZE_M>(shared.a, params.a);
    auto b = staged<N>(shared.b, params.b);
    auto sums = UMMA::tmem_frg_ws_1sm<float>::make(Shape<Shape<Int<M>, Int<N>>, _2, _1>{}).layout();
    uint32_t form = UMMA::make_instr_desc<half_t, half_t, float, M, N, UMMA::Major::K, UMMA::Major::K>().desc_;
    TMEM::Allocator1Sm allocator;
    if (threadIdx.x < 32) allocator.allocate(2 * N, &shared.base);
    if (threadIdx.x == 0) initialize_barrier(shared.done, 1);
    cutlass::arch::fence_view_async_shared();
    __syncthreads();
    uint32_t base = shared.base;
    if (threadIdx.x < 32) {
        for (int step = 0; step < K / 16; step++) {
            if (elect_one_sync()) {
                MULTIPLY("fill", 0);
                MULTIPLY("lastuse", 1);
            }
        }
        cutlass::arch::umma_arrive(&shared.done);
    }
    wait_barrier(shared.done, 0);
    // A warp loads the column of each sum that lies in its first lane. The other lanes have the next 31 rows.
    int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    for (int row = 0; row < SIZE_M; row += 32) {
        for (int column = 0; column < N; column++) {
            uint32_t at = sums(make_coord(row % M, column), row / M, 0), bits;
            if (at >> 21 != warp) continue;
            SM100_TMEM_LOAD_32dp32b1x::copy(base + at, bits);
            cutlass::arch::fence_view_async_tmem_load();
            params.c[(row + lane) * N + column] = __uint_as_float(bits);
        }
    }
    __syncthreads();
    if (threadIdx.x < 32) allocator.free(base, 2 * N);
}
#endif

extern "C" __global__ void gemm(Params params) {
#ifdef __CUDA_ARCH__
    extern __shared__ __align__(1024) char shared[];
    multiply_tiles(params, *reinterpret_cast<Shared *>(shared));
#endif
}

#ifndef __CUDA_ARCH__
#include "describe.h"

int main() {
    print_matrix("a", make_layout(make_shape(SIZE_M, K), LayoutRight{}));
    print_matrix("b", make_layout(make_shape(N, K), LayoutRight{}));
    print_matrix("c", make_layout(make_shape(SIZE_M, N), LayoutRight{}));
    print_launch(Params{Address{Buffer::A}, Address{Buffer::B}, Address{Buffer::C}}, 1, 128, 1, sizeof(Shared));
}
#endif
