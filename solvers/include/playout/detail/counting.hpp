// Counting the permutations of a multiset. Only <playout/permutations.hpp> uses it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace playout::inline v1::permuting {

/// A whole number. If it does not fit in 64 bits, `is_huge` is set and `value` has no meaning.
struct Count {
  std::uint64_t value = 0;
  bool is_huge = false;

  bool is_zero() const { return value == 0 && !is_huge; }

  friend Count operator+(Count a, Count b) {
    a.is_huge = __builtin_add_overflow(a.value, b.value, &a.value) || a.is_huge || b.is_huge;
    return a;
  }
  friend Count operator*(Count a, Count b) {
    if (a.is_zero() || b.is_zero()) return {};
    a.is_huge = __builtin_mul_overflow(a.value, b.value, &a.value) || a.is_huge || b.is_huge;
    return a;
  }
};

/// The ways to choose `k` of `n` things, for `k` up to `n`.
inline Count choices(std::size_t n, std::size_t k) {
  Count ways{1};
  for (std::uint64_t i = 1; i <= std::min(k, n - k) && !ways.is_huge; ++i) {
    // Dividing first means that no step overflows unless the result does.
    const std::uint64_t shared = std::gcd(n - i + 1, i);
    ways = Count{ways.value / (i / shared)} * Count{(n - i + 1) / shared};
  }
  return ways;
}

/// The distinct sequences of `length` values, given how many `copies` of each value there are.
inline Count sequences(std::span<const std::size_t> copies, std::size_t length) {
  if (length == std::accumulate(copies.begin(), copies.end(), std::size_t{0})) {
    Count ways{1};
    for (std::size_t i = 0; i < copies.size() && !ways.is_huge; length -= copies[i++]) {
      ways = ways * choices(length, copies[i]);
    }
    return ways;
  }
  // ways[n] counts the sequences of length n from the values so far. Each new value takes some of
  // the n places.
  std::vector<Count> ways(length + 1);
  ways[0] = {1};
  for (const std::size_t most : copies) {
    for (std::size_t size = length; size > 0; --size) {
      for (std::size_t used = 1; used <= std::min(most, size) && !ways[size].is_huge; ++used) {
        if (ways[size - used].is_zero()) continue;
        ways[size] = ways[size] + ways[size - used] * choices(size, used);
      }
    }
  }
  return ways[length];
}

}  // namespace playout::inline v1::permuting
