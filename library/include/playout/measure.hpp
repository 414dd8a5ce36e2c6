// Measuring Sevens strategies on all cores. A setup gives the deals that `playout sevens simulate`
// plays, and the same results on any number of threads.
#pragma once

#include <cstdint>
#include <vector>

#include "playout/sevens.hpp"

namespace playout::inline v1 {

struct Setup {
  std::uint64_t games = 1'000'000;
  std::uint64_t seed = 1;
  Rules rules{};
  /// One strategy for all other seats, or one for each, in playing order after the contestant.
  std::vector<Strategy> opponents = {"random"};
  double confidence = 0.95;
  /// 0 for all the cores that the process may use.
  int threads = 0;
};

/// A fraction, and its confidence interval.
struct Interval {
  double value = 0;
  double low = 0;
  double high = 0;
};

struct Measurement {
  std::uint64_t games = 0;
  std::uint64_t wins = 0;
  Interval win_rate{};
};

struct Comparison {
  Measurement strategy{};
  Measurement baseline{};
  /// The strategy's win rate less the baseline's, paired by deal.
  Interval difference{};
  /// Two-sided, against both winning equally often.
  double p_value = 1;
};

// Both throw std::invalid_argument for a bad setup or an unknown name, std::logic_error for an
// illegal move, and whatever a strategy throws.

/// Plays `strategy` in each seat in turn.
Measurement measure(const Strategy& strategy, const Setup& setup = {});

/// Plays both on the same deals.
Comparison compare(const Strategy& strategy, const Strategy& baseline, const Setup& setup = {});

}  // namespace playout::inline v1
