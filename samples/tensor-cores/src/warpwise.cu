// A whole GEMM from CUTLASS's templates for `mma.sync`, dense or sparse. It is compiled as collective.cu is.
#include <cutlass/cutlass.h>
#include <cutlass/gemm/device/gemm.h>
#include <cutlass/gemm/device/gemm_sparse.h>

#include "macros.h"

namespace layout = cutlass::layout;
template <int M, int N, int K> using Extent = cutlass::gemm::GemmShape<M, N, K>;

#if IS_SPARSE
#define GEMM SparseGemm
#else
#define GEMM Gemm
#endif
using Gemm = cutlass::gemm::device::GEMM<
    TYPE_A, LAYOUT_A, TYPE_B, LAYOUT_B, TYPE_C, layout::RowMajor, SUM, cutlass::arch::OpClassTensorOp, cutlass::arch::ARCH,
    TILE, WARP, INSTRUCTION, cutlass::epilogue::thread::LinearCombination<TYPE_C, ALIGN_C, SUM, SUM>,
    cutlass::gemm::threadblock::GemmIdentityThreadblockSwizzle<>, STAGES>;
using Kernel = Gemm::GemmKernel;

extern "C" __global__ void gemm(Kernel::Params params) {
#ifdef __CUDA_ARCH__
    extern __shared__ int shared[];
    Kernel()(params, *reinterpret_cast<Kernel::SharedStorage *>(shared));
#endif
}

#ifndef __CUDA_ARCH__
#include "describe.h"

template <class Element, class Layout> cutlass::TensorRef<Element, Layout> dense(Buffer buffer, int rows, int columns) {
    return {Address{buffer}, Layout::packed({rows, columns})};
}

int main() {
    using cute::make_layout, cute::make_tuple;
    constexpr int M = SIZE_M, N = SIZE_N, K = SIZE_K;
    auto a = dense<TYPE_A, LAYOUT_A>(Buffer::A, M, K >> IS_SPARSE);
    auto b = dense<TYPE_B, LAYOUT_B>(Buffer::B, K, N);
    auto c = dense<TYPE_C, layout::RowMajor>(Buffer::C, M, N);
    print_matrix("a", make_layout(make_tuple(M, make_tuple(1 << IS_SPARSE, K >> IS_SPARSE)),
                                  make_tuple(a.offset({1, 0}) << IS_SPARSE, make_tuple(1, a.offset({0, 1}) << IS_SPARSE))));
    print_matrix("b", make_layout(make_tuple(N, K), make_tuple(b.offset({0, 1}), b.offset({1, 0}))));
    print_matrix("c", make_layout(make_tuple(M, N), make_tuple(N, 1)));
    cutlass::gemm::GemmCoord grid(M / TILE::kM, N / TILE::kN, 1);
#if IS_SPARSE
    // A word of metadata covers W columns. Words are shuffled within groups of rows, so that `ldmatrix` can load them.
    constexpr int W = 2 * Gemm::kElementsPerElementE, GROUP = 64 / sizeof(Gemm::ElementE);
    print_matrix("a_kept",
                 make_layout(make_tuple(make_tuple(8, 2, GROUP / 16, M / GROUP), make_tuple(W, 2, K / W / 2)),
                             make_tuple(make_tuple(W * GROUP / 4, W, 4 * W, 2 * GROUP * W), make_tuple(1, 2 * W, 2 * M * W))));
    Kernel::Params params({M, N, K}, grid, a, b, c, c, dense<Gemm::ElementE, Gemm::LayoutE>(Buffer::A_KEPT, M, K / W));
#else
    Kernel::Params params({M, N, K}, grid, a, b, c, c);
#endif
    print_launch(params, dim3(grid.m(), grid.n()), Kernel::kThreadCount, 1, sizeof(Kernel::SharedStorage));
}
#endif
