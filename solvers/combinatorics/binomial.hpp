#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <numeric>
#include <stdexcept>

namespace playout {

/// `number * times / over`, which must be whole. Throws only if the result itself passes 64 bits.
constexpr std::uint64_t scale_exactly(std::uint64_t number, std::uint64_t times,
                                      std::uint64_t over) {
  const std::uint64_t shared = std::gcd(times, over);
  number /= over / shared;
  times /= shared;
  if (times != 0 && number > std::numeric_limits<std::uint64_t>::max() / times) {
    throw std::overflow_error("the count does not fit in 64 bits");
  }
  return number * times;
}

/// The ways to choose `k` of `n` things: 0 unless 0 <= k <= n.
constexpr std::uint64_t binomial(int n, int k) {
  if (k < 0 || k > n) return 0;
  std::uint64_t ways = 1;
  for (int i = 0; i < std::min(k, n - k); ++i) ways = scale_exactly(ways, n - i, i + 1);
  return ways;
}

}  // namespace playout
