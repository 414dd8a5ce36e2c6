// Measures Sevens strategies on all cores. The deals are those that `playout sevens simulate` plays
// with the same options, and the results don't depend on the number of threads.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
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

/// An estimate, and its confidence interval.
struct Interval {
  double value = 0;
  double low = 0;
  double high = 0;
};

struct Measurement {
  std::uint64_t games = 0;
  std::uint64_t wins = 0;
  Interval win_rate{};
  /// The mean of the objective: the win rate again, or the cards or pips left.
  Interval mean{};
};

struct Comparison {
  Measurement strategy{};
  Measurement baseline{};
  /// The strategy's `mean` minus the baseline's, paired by deal.
  Interval difference{};
  /// Two-sided. The null hypothesis is that both have the same mean.
  double p_value = 1;
};

// `measure` and `compare` throw std::invalid_argument for a bad setup or name, and std::logic_error
// if a function makes an illegal move. They pass on whatever a function throws. A fault in a
// strategy's file gives a std::exception.

/// Plays `strategy` in each seat in turn.
Measurement measure(const Strategy& strategy, const Setup& setup = {});

/// Plays both strategies on the same deals.
Comparison compare(const Strategy& strategy, const Strategy& baseline, const Setup& setup = {});

}  // namespace playout::inline v1

/// Internal: only <playout/strategy.hpp> may use these.
namespace playout::boundary {

struct Positions;
using NamedNumbers = std::vector<std::pair<std::string, double>>;

/// Makes a Strategy that passes many positions at a time to `choose`.
Strategy in_batches(std::function<void(const Positions&)> choose);
/// Throws std::invalid_argument for a parameter that was given, but never asked for.
void check_all_asked(const NamedNumbers& given, const NamedNumbers& asked);

}  // namespace playout::boundary
