// What C++ makes of calls, in one block of 64 threads, over 256 numbers.
#include <cassert>
#include <cstdio>

struct Shape {
    int side;
    __device__ virtual int area() const = 0;
};
struct Square : Shape {
    __device__ int area() const override { return side * side; }
};
struct Triangle : Shape {
    __device__ int area() const override { return side * side / 2; }
};

__device__ __noinline__ int area_of(const Shape& shape) { return shape.area(); }

extern "C" __global__ void virtual_calls(const int* in, int* out) {
    Square square;
    Triangle triangle;
    square.side = triangle.side = in[threadIdx.x];
    out[threadIdx.x] = area_of(threadIdx.x % 2 ? static_cast<Shape&>(triangle) : square);
}

struct Parts {
    char sign;
    short small[3];
    double large;
};

__device__ __noinline__ Parts negated(Parts parts, int at) {
    parts.small[at] *= parts.sign;
    return parts;
}
__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ int twice(int n) { return 2 * n; }
__device__ int (*const functions[])(int) = {fibonacci, twice};
__constant__ short primes[] = {2, 3, 5, 7};

extern "C" __global__ void choices(const int* in, int* out) {
    int own = in[threadIdx.x], result;
    switch (threadIdx.x % 6) {
    case 0: result = primes[own % 4]; break;
    case 1: result = functions[own % 2](7); break;
    case 2: result = negated({-1, {4, 5, 6}, 0.5}, own % 3).small[own % 3]; break;
    case 3: result = own / 3; break;
    case 4: result = "ptx"[own % 3]; break;
    default: result = -own;
    }
    out[threadIdx.x] = result;
}

extern "C" __global__ void complains(const int* in, int* out) {
    if (threadIdx.x == 3) printf("%s %d has %.1f\n", "thread", threadIdx.x, 0.5f);
    __syncthreads();
    assert(in[threadIdx.x] < 0);
}
