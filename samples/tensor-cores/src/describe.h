// Stands in for the driver, and prints what a launch would be given, one JSON object to a line.
#pragma once
#include <cstdio>
#include <cuda.h>
#include <cute/layout.hpp>

// No memory lies at these addresses. cutlass_kernels.py finds them, and the maps' mark, in the parameters.
enum class Buffer : uint64_t { A = 0x7b00, B, C, A_SCALES, B_SCALES, A_KEPT };
constexpr uint64_t MAP_MARK = 0x70616d726f736e65;

struct Address {
    Buffer buffer;
    template <class T> operator T *() const { return reinterpret_cast<T *>(uint64_t(buffer) << 32); }
};

template <class T> void print_list(const char *name, const T *values, int count) {
    printf(", \"%s\": [", name);
    for (int at = 0; at < count; at++) printf("%s%lld", at ? ", " : "", (long long)values[at]);
    printf("]");
}

extern "C" CUresult cuTensorMapEncodeTiled(CUtensorMap *map, CUtensorMapDataType type, cuuint32_t rank, void *address,
                                           const cuuint64_t *dims, const cuuint64_t *strides, const cuuint32_t *box,
                                           const cuuint32_t *steps, CUtensorMapInterleave, CUtensorMapSwizzle swizzle,
                                           CUtensorMapL2promotion, CUtensorMapFloatOOBfill) {
    static uint64_t made = 0;
    *map = {{MAP_MARK, 0, made++}};
    printf("{\"map\": {\"buffer\": %lu, \"type\": %d, \"swizzle\": %d", uintptr_t(address), type, swizzle);
    print_list("dims", dims, rank);
    print_list("strides", strides, rank - 1);
    print_list("box", box, rank);
    print_list("element_strides", steps, rank);
    puts("}}");
    return CUDA_SUCCESS;
}

template <class Layout> void print_digits(const char *name, Layout layout) {
    auto flat = cute::flatten(cute::make_layout(layout));
    printf(", \"%s\": [", name);
    cute::for_each(cute::make_seq<decltype(cute::rank(flat))::value>{}, [&](auto at) {
        printf("%s[%ld, %ld]", at ? ", " : "", long(cute::shape<at>(flat)), long(cute::stride<at>(flat)));
    });
    printf("]");
}

template <class Layout> void print_matrix(const char *name, Layout layout) {
    printf("{\"matrix\": \"%s\"", name);
    print_digits("rows", cute::get<0>(layout));
    print_digits("columns", cute::get<1>(layout));
    puts("}");
}

template <class Params> void print_launch(const Params &params, dim3 grid, dim3 block, dim3 cluster, size_t shared) {
    printf("{\"shared_bytes\": %zu", shared);
    print_list("grid", &grid.x, 3);
    print_list("block", &block.x, 3);
    print_list("cluster", &cluster.x, 3);
    print_list("params", reinterpret_cast<const uint8_t *>(&params), sizeof params);
    puts("}");
}
