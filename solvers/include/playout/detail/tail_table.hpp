// Only <playout/permutations.hpp> uses this header.
//
// Nearly every step from one permutation to the next moves only the last few values, and how it
// moves them depends only on which of them are equal. For a short word of bytes, all the orders of
// such a tail are written out at once from a table, and a step just moves to the next row.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <span>
#include <vector>

#ifdef __x86_64__
#include <tmmintrin.h>
#endif

namespace playout::inline v1::permuting {

inline constexpr std::size_t kTailSize = 6;
inline constexpr std::size_t kMostTailOrders = 720;

/// A word lies at the end of its row.
inline constexpr std::size_t kRowSize = 32;
/// The last bytes of a row, which one instruction can reorder.
inline constexpr std::size_t kShuffled = 16;
inline constexpr std::size_t kTailStart = kShuffled - kTailSize;
using ByteRow = std::array<std::uint8_t, kShuffled>;

/// Every order of a sorted tail, each as the positions that its row's bytes come from. Bit `i` of
/// `rises` says that the tail's value `i + 1` differs from value `i`.
inline std::vector<ByteRow> tail_orders(unsigned rises) {
  ByteRow sources{};
  std::iota(sources.begin(), sources.end(), 0);
  for (std::size_t i = 0; i + 1 < kTailSize; ++i) {
    if (((rises >> i) & 1U) == 0) sources[kTailStart + i + 1] = sources[kTailStart + i];
  }
  std::vector<ByteRow> orders;
  do {
    orders.push_back(sources);
  } while (std::next_permutation(sources.begin() + kTailStart, sources.end()));
  return orders;
}

inline void shuffle_bytewise(const ByteRow& row, std::span<const ByteRow> orders, void* out) {
  auto* byte = static_cast<std::uint8_t*>(out);
  for (const ByteRow& sources : orders) {
    std::memcpy(byte, row.data(), kShuffled);
    for (std::size_t i = kTailStart; i < kShuffled; ++i) byte[i] = row[sources[i]];
    byte += kRowSize;
  }
}

#ifdef __x86_64__
// One instruction for each row. It doesn't use Highway, so that this header needs no library.
[[gnu::target("ssse3")]] inline void shuffle_ssse3(const ByteRow& row,
                                                   std::span<const ByteRow> orders, void* out) {
  const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(row.data()));
  auto* shuffled = static_cast<__m128i*>(out);
#pragma GCC unroll 4
  for (const ByteRow& order : orders) {
    const __m128i sources = _mm_loadu_si128(reinterpret_cast<const __m128i*>(order.data()));
    _mm_storeu_si128(shuffled, _mm_shuffle_epi8(bytes, sources));
    shuffled += kRowSize / kShuffled;
  }
}
#endif

/// Writes a row to `out` for each order of the `first` row's tail, which is sorted. Returns their
/// number.
inline std::size_t write_tail_orders(const void* first, std::size_t word_size, void* out) {
  constexpr std::size_t kHead = kRowSize - kShuffled;
  auto* const rows = static_cast<std::uint8_t*>(out);
  std::array<std::uint8_t, kHead> head{};
  ByteRow row{};
  std::memcpy(head.data(), first, kHead);
  std::memcpy(row.data(), static_cast<const std::uint8_t*>(first) + kHead, kShuffled);
  static const auto tables = [] {
    std::array<std::vector<ByteRow>, 1U << (kTailSize - 1)> all;
    for (unsigned rises = 0; rises < all.size(); ++rises) all[rises] = tail_orders(rises);
    return all;
  }();
  unsigned rises = 0;
  for (std::size_t i = 0; i + 1 < kTailSize; ++i) {
    rises |= static_cast<unsigned>(row[kTailStart + i] != row[kTailStart + i + 1]) << i;
  }
  auto* shuffle = shuffle_bytewise;
#ifdef __x86_64__
  if (__builtin_cpu_supports("ssse3")) shuffle = shuffle_ssse3;
#endif
  const std::span<const ByteRow> orders = tables[rises];
  shuffle(row, orders, rows + kHead);
  for (std::size_t i = 0; word_size > kShuffled && i < orders.size(); ++i) {
    std::memcpy(rows + i * kRowSize, head.data(), kHead);
  }
  return orders.size();
}

}  // namespace playout::inline v1::permuting
