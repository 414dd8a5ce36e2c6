// Bit operations for code that runs on both the processor and the GPU. nvcc silently miscompiles
// <bit> in device code, so such code must use these instead.
#pragma once

#include <cstdint>

#ifdef __CUDACC__
#define PLAYOUT_ANYWHERE __host__ __device__
#else
#define PLAYOUT_ANYWHERE
#endif

namespace playout {

PLAYOUT_ANYWHERE inline int count_bits(std::uint64_t bits) {
#ifdef __CUDA_ARCH__
  return __popcll(bits);
#elif defined(__x86_64__) && !defined(__POPCNT__)
  // Baseline x86-64 has no such instruction, and the builtin would call a library.
  bits -= (bits >> 1) & 0x5555'5555'5555'5555;
  bits = (bits & 0x3333'3333'3333'3333) + ((bits >> 2) & 0x3333'3333'3333'3333);
  bits = (bits + (bits >> 4)) & 0x0F0F'0F0F'0F0F'0F0F;
  return static_cast<int>((bits * 0x0101'0101'0101'0101) >> 56);
#else
  return __builtin_popcountll(bits);
#endif
}

/// The index of the lowest set bit, which must exist.
PLAYOUT_ANYWHERE inline int lowest_bit(std::uint64_t bits) {
#ifdef __CUDA_ARCH__
  return __ffsll(static_cast<long long>(bits)) - 1;
#else
  return __builtin_ctzll(bits);
#endif
}

PLAYOUT_ANYWHERE constexpr std::uint32_t rotate_left(std::uint32_t bits, int places) {
  return bits << places | bits >> (32 - places);
}

/// A fixed array that, unlike std::array, can be used on the GPU.
template <class Item, int kSize>
struct Array {
  Item items[kSize]{};  // NOLINT(modernize-avoid-c-arrays): this is the wrapper

  PLAYOUT_ANYWHERE constexpr Item& operator[](int index) { return items[index]; }
  PLAYOUT_ANYWHERE constexpr const Item& operator[](int index) const { return items[index]; }
};

}  // namespace playout
