#include <algorithm>
#include <cassert>
#include <cstdio>
#include <iostream>
#include <vector>

#include <cuda_runtime.h>

#include "twice.cuh"

#ifndef FACTOR
#define FACTOR 3
#endif

template <class T, int N> __global__ void scale(T* values) {
  values[threadIdx.x] = std::min<T>(values[threadIdx.x] * N, 1000);
}

namespace {
__global__ void doubled(int* values) { values[threadIdx.x] = twice(values[threadIdx.x]); }
}

static __global__ void report(const int* values) {
  assert(values[0] == 0);
  if (threadIdx.x == 5) printf("value %d\n", values[5]);
}

int main() {
  std::vector<int> host(32, 1);
  int* values;
  cudaMalloc(&values, 32 * sizeof(int));
  cudaMemcpy(values, host.data(), 32 * sizeof(int), cudaMemcpyHostToDevice);
  scale<int, FACTOR><<<1, 32>>>(values);
  doubled<<<1, 32>>>(values);
  report<<<1, 32>>>(values);
  std::cout << cudaGetErrorString(cudaDeviceSynchronize()) << std::endl;
}
