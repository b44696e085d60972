// Structs by value, local arrays, switch, printf, indirect calls and recursion.
#include "prelude.h"

extern "C" __device__ int printf(const char *, ...);

struct Parcel {
  double weight;
  float sides[3];
  u32 zone : 3;
  u32 fragile : 1;
};

struct Tariff {
  __device__ virtual double price(Parcel parcel) const = 0;
};
struct ByWeight : Tariff {
  double rate = 1.25;
  __device__ double price(Parcel parcel) const override { return rate * parcel.weight; }
};
struct ByVolume : Tariff {
  __device__ double price(Parcel parcel) const override { return parcel.sides[0] * parcel.sides[1] * parcel.sides[2]; }
};

OUTLINE Parcel padded(Parcel parcel, float margin) {
  for (float &side : parcel.sides) side += margin;
  return parcel;
}

OUTLINE u32 routes(u32 hops) { return hops < 3 ? 1 : routes(hops - 1) + routes(hops - 3); }

static __device__ int halve(int x) { return x / 2; }
static __device__ int negate(int x) { return -x; }
__device__ int (*adjustments[2])(int) = {halve, negate};

extern "C" __global__ void quote(Parcel parcel, double *prices) {
  ByWeight by_weight;
  ByVolume by_volume;
  const Tariff *tariff = thread() & 1 ? static_cast<Tariff *>(&by_weight) : &by_volume;
  double price = tariff->price(parcel.fragile ? padded(parcel, 2) : parcel);
  switch (parcel.zone) {
  case 0: break;
  case 1: price += routes(thread()); break;
  case 2: price *= 1.5; [[fallthrough]];
  case 3: price += adjustments[block() & 1](int(price)); break;
  case 6: __builtin_trap();
  default: printf("zone \"%u\" costs %.2f\n", parcel.zone, price);
  }
  prices[global_thread()] = price;
}

INLINE int order(long a, long b) { return a < b ? -1 : a > b; }

extern "C" __global__ void commonest(const unsigned char *digits, u32 n, const long *keys, int *out) {
  __builtin_assume(n > 0);
  int counts[16] = {};
#pragma nounroll
  for (u32 i = 0; i < n; ++i) ++counts[digits[i] & 15];
  int best = 0;
#pragma nounroll
  for (int i = 1; i < 16; ++i)
    if (counts[i] > counts[best]) best = i;
  out[0] = best;
  out[1] = order(keys[0], keys[best]);
  out[2] = int((unsigned __int128)keys[1] * keys[2] >> 70);
}
