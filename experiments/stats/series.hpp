#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/bits.hpp"

namespace playout {

/// A small whole number for each game, 0 unless it is set. Each binary digit is stored in a bit set
/// of its own, so a series of wins and losses takes one bit for each game.
class Series {
 public:
  /// Call it at most once for each game.
  void set(std::uint64_t game, unsigned value) {
    for (std::size_t digit = 0; value >> digit != 0; ++digit) {
      if (digit == digits_.size()) digits_.emplace_back();
      Bits& bits = digits_[digit];
      if (bits.size() <= game / 64) bits.resize(game / 64 + 1);
      bits[game / 64] |= std::uint64_t{value >> digit & 1} << game % 64;
    }
  }

  /// Over the first `games`.
  std::uint64_t sum(std::uint64_t games) const {
    std::uint64_t total = 0;
    for (std::size_t i = 0; i < digits_.size(); ++i)
      total += common_bits(digits_[i], digits_[i], games) << i;
    return total;
  }

  std::uint64_t sum_of_products(const Series& other, std::uint64_t games) const {
    std::uint64_t total = 0;
    for (std::size_t i = 0; i < digits_.size(); ++i) {
      for (std::size_t j = 0; j < other.digits_.size(); ++j) {
        total += common_bits(digits_[i], other.digits_[j], games) << (i + j);
      }
    }
    return total;
  }

 private:
  using Bits = std::vector<std::uint64_t>;

  static std::uint64_t common_bits(const Bits& first, const Bits& second, std::uint64_t games) {
    const std::size_t words = std::min(first.size(), second.size());
    std::uint64_t count = 0;
    for (std::size_t i = 0; i < words && 64 * i < games; ++i) {
      const std::uint64_t within =
          games - 64 * i >= 64 ? UINT64_MAX : (std::uint64_t{1} << games % 64) - 1;
      count += count_bits(first[i] & second[i] & within);
    }
    return count;
  }

  std::vector<Bits> digits_;
};

}  // namespace playout
