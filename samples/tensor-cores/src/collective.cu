// A whole GEMM from CUTLASS's CollectiveBuilder, which cutlass_kernels.py configures with macros.
// The host's side prints the launch, and launches nothing.
#include <cutlass/cutlass.h>
#include <cute/tensor.hpp>
#include <cutlass/epilogue/collective/collective_builder.hpp>
#include <cutlass/gemm/collective/collective_builder.hpp>
#include <cutlass/gemm/kernel/gemm_universal.hpp>

#include "macros.h"

using cute::Int, cute::Shape;
namespace layout = cutlass::layout;
template <int M, int N, int K = 1> using Extent = Shape<Int<M>, Int<N>, Int<K>>;

using Epilogue = cutlass::epilogue::collective::CollectiveBuilder<
    cutlass::arch::ARCH, cutlass::arch::CLASS, TILE, CLUSTER, cutlass::epilogue::collective::EpilogueTileAuto, SUM, SUM,
    void, LAYOUT_C, ALIGN_C, TYPE_C, LAYOUT_C, ALIGN_C, cutlass::epilogue::EPILOGUE>::CollectiveOp;
using Mainloop = cutlass::gemm::collective::CollectiveBuilder<
    cutlass::arch::ARCH, cutlass::arch::CLASS, TYPE_A, LAYOUT_A, ALIGN_A, TYPE_B, LAYOUT_B, ALIGN_B, SUM, TILE, CLUSTER,
    cutlass::gemm::collective::STAGES, cutlass::gemm::SCHEDULE>::CollectiveOp;
using Kernel = cutlass::gemm::kernel::GemmUniversal<Shape<int, int, int, int>, Mainloop, Epilogue, void>;

extern "C" __global__ void __launch_bounds__(Kernel::MaxThreadsPerBlock, Kernel::MinBlocksPerMultiprocessor)
    gemm(const __grid_constant__ Kernel::Params params) {
#ifdef __CUDA_ARCH__
    extern __shared__ char shared[];
    Kernel()(params, shared);
#endif
}

#ifndef __CUDA_ARCH__
#include "describe.h"
#include <cutlass/util/packed_stride.hpp>

template <class Stride> Stride dense(const char *name, int rows, int columns) {
    auto shape = cute::make_shape(rows, columns, 1);
    auto stride = cutlass::make_cute_packed_stride(Stride{}, shape);
    print_matrix(name, cute::make_layout(shape, stride));
    return stride;
}

int main() {
    Kernel::Arguments args{cutlass::gemm::GemmUniversalMode::kGemm, {SIZE_M, SIZE_N, SIZE_K, 1}};
    auto &in = args.mainloop;
    args.hw_info.sm_count = 2;
    in.ptr_A = Address{Buffer::A};
    in.ptr_B = Address{Buffer::B};
    in.dB = dense<decltype(in.dB)>("b", SIZE_N, SIZE_K);
    args.epilogue.ptr_D = Address{Buffer::C};
    args.epilogue.dD = dense<Kernel::StrideD>("c", SIZE_M, SIZE_N);
#if IS_SPARSE
    in.ptr_E = Address{Buffer::A_KEPT};
    print_matrix("a", in.layout_a = Mainloop::SparseConfig::fill_layoutA(args.problem_shape));
    print_matrix("a_kept", in.layout_e = Mainloop::SparseConfig::fill_layoutE(args.problem_shape));
#else
    in.dA = dense<decltype(in.dA)>("a", SIZE_M, SIZE_K);
#endif
#if IS_SCALED
    using Scales = Mainloop::Sm1xxBlkScaledConfig;
    in.ptr_SFA = Address{Buffer::A_SCALES};
    in.ptr_SFB = Address{Buffer::B_SCALES};
    print_matrix("a_scales", in.layout_SFA = Scales::tile_atom_to_shape_SFA(args.problem_shape));
    print_matrix("b_scales", in.layout_SFB = Scales::tile_atom_to_shape_SFB(args.problem_shape));
#endif
    if (!Kernel::can_implement(args)) return 1;
    auto params = Kernel::to_underlying_arguments(args, nullptr);
    dim3 cluster(cute::size<0>(CLUSTER{}), cute::size<1>(CLUSTER{}));
    print_launch(params, Kernel::get_grid_shape(params), Kernel::get_block_shape(), cluster, Kernel::SharedStorageSize);
}
#endif
