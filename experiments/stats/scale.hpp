// What players are compared by: their win rates, or the mean of something that counts against them.
#pragma once

#include <cstdint>

#include "experiments/stats/proportions.hpp"

namespace playout {

/// One player's games. The sums are of what counts against it, unless only wins count.
struct Sample {
  std::uint64_t games = 0;
  std::uint64_t wins = 0;
  std::uint64_t sum = 0;
  std::uint64_t squares = 0;
};

/// Two players on the same deals. The sums are of the first's value less the second's.
struct PairedSample {
  PairedWins wins;
  double sum = 0;
  double squares = 0;
};

/// `products` is the sum of the products of their values.
inline PairedSample paired(PairedWins wins, const Sample& first, const Sample& second,
                           std::uint64_t products) {
  return {wins, static_cast<double>(static_cast<std::int64_t>(first.sum - second.sum)),
          static_cast<double>(first.squares + second.squares - 2 * products)};
}

struct Scale {
  /// Whether a mean is compared, in place of the win rate.
  bool is_mean = false;
  double confidence = 0.95;

  Estimate estimate(const Sample& sample) const;
  Estimate difference(const PairedSample& pair) const;
  /// Two-sided, against no difference.
  double p_value(const PairedSample& pair) const;

  /// The lower, the better.
  double cost(const Sample& sample) const {
    const auto games = static_cast<double>(sample.games == 0 ? 1 : sample.games);
    return (is_mean ? static_cast<double>(sample.sum) : -static_cast<double>(sample.wins)) / games;
  }
};

}  // namespace playout
