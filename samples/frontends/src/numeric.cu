// Vectors, 16-bit floats and math, compiled with -ffast-math.
#include "prelude.h"

using float4 = float __attribute__((ext_vector_type(4)));
using int4 = int __attribute__((ext_vector_type(4)));
using byte4 = unsigned char __attribute__((ext_vector_type(4)));
using half2 = _Float16 __attribute__((ext_vector_type(2)));
using bfloat2 = __bf16 __attribute__((ext_vector_type(2)));

extern "C" __global__ void __launch_bounds__(256) to_pixels(const float4 *__restrict__ in, byte4 *__restrict__ out, float gain) {
  float4 colour = in[global_thread()].zyxw * gain + 0.5f;
  int4 level = __builtin_convertvector(colour * 255.0f, int4);
  level = __builtin_elementwise_min(__builtin_elementwise_max(level, int4(0)), int4(255));
  out[global_thread()] = __builtin_elementwise_add_sat(__builtin_convertvector(level, byte4), byte4(3));
}

extern "C" __global__ void halves(half2 *pairs, _Float16 slope, bfloat2 *wide, __bf16 *single) {
  u32 i = global_thread();
  half2 pair = pairs[i];
  pairs[i] = pair > half2(0) ? pair : pair * slope - half2(0.125);
  wide[i] = __builtin_elementwise_fma(wide[i], wide[i].yx, bfloat2(1));
  single[i] = __bf16(float(pair.x) / float(single[i]));
}

extern "C" __global__ void waves(float *x, double *y) {
  u32 i = global_thread();
  float phase = __nvvm_ldg_f(x + i + 1);
  float decay = __nvvm_ex2_approx_f(-__builtin_fabsf(phase));
  x[i] = __builtin_sinf(phase) * decay / __builtin_sqrtf(phase * phase + 1) + __nvvm_lg2_approx_f(decay);
  y[i] = __builtin_copysign(__builtin_fmax(__builtin_floor(y[i]), 1e-3), phase) / 3;
}

extern "C" __global__ void bits(u64 *words, int4 *lanes, u32 turn) {
  u64 word = __builtin_rotateleft64(words[thread()], turn);
  u64 product;
  if (__builtin_mul_overflow(word, words[0], &product)) product = __builtin_bswap64(word);
  u32 low = __builtin_bitreverse32(__nvvm_prmt(word, word >> 32, 0x5140));
  words[thread()] = product + __builtin_clz(low | 1) + __builtin_reduce_add(lanes[thread()] >> 2);
}
