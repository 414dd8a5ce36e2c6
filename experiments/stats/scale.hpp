// What players are compared by: a win rate, or the mean of any other number.
#pragma once

#include <cmath>
#include <cstdint>

#include "experiments/stats/proportions.hpp"

namespace playout {

/// The sum of one number over some games, and the sum of its squares.
struct Sample {
  std::uint64_t games = 0;
  double sum = 0;
  double squares = 0;
  /// The extreme values, or NaN if they aren't known. In that case no value may be negative.
  double lowest = NAN;
  double highest = NAN;
  /// How many times greater the variance of the sum is than if the games were independent.
  double design_effect = 1;

  double mean() const { return sum / static_cast<double>(games); }
};

/// Two players in the same games. Each value is the first player's minus the second's.
struct PairedSample : Sample {
  /// Whether the values are wins, and each of them is 0 or 1.
  bool is_won_or_lost = false;
  /// The wider of the two players' `Scale::range`.
  double range = 1;

  /// Needs `is_won_or_lost`.
  PairedWins wins() const {
    return {games, static_cast<std::uint64_t>((squares + sum) / 2),
            static_cast<std::uint64_t>((squares - sum) / 2)};
  }
};

/// The kind of number that is compared, which decides how its intervals are made.
struct Scale {
  double confidence = 0.95;
  /// Whether the number is a share of a win, from 0 to 1.
  bool is_rate = true;
  bool lower_is_better = false;
  /// No interval of a mean goes below this.
  double least = -HUGE_VAL;
  /// The highest value that the rules allow. Only a sample with no `highest` needs it.
  double most = 1;

  /// About how far the values are apart, and so how large a rare outcome may be.
  double range(const Sample& sample) const;

  Estimate estimate(const Sample& sample) const;
  Estimate difference(const PairedSample& pair) const;
  /// For a two-sided test of whether the two players differ.
  double p_value(const PairedSample& pair) const;

  /// The mean, with its sign chosen so that lower is better.
  double cost(const Sample& sample) const {
    return sample.games == 0 ? 0 : (lower_is_better ? 1 : -1) * sample.mean();
  }
};

}  // namespace playout
