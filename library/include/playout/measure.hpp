// Measuring Sevens strategies on all cores. A setup gives the deals that `playout sevens simulate`
// plays, and the same results on any number of threads.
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
  /// Of the objective: the win rate again, or the cards or pips left.
  Interval mean{};
};

struct Comparison {
  Measurement strategy{};
  Measurement baseline{};
  /// The strategy's `mean` less the baseline's, paired by deal.
  Interval difference{};
  /// Two-sided, against both having the same.
  double p_value = 1;
};

// Both throw std::invalid_argument for a bad setup or name, std::logic_error for a function's
// illegal move, whatever a function throws, and a std::exception for the fault of a named file.

/// Plays `strategy` in each seat in turn.
Measurement measure(const Strategy& strategy, const Setup& setup = {});

/// Plays both on the same deals.
Comparison compare(const Strategy& strategy, const Strategy& baseline, const Setup& setup = {});

}  // namespace playout::inline v1

/// For <playout/strategy.hpp> alone.
namespace playout::boundary {

struct Positions;
using NamedNumbers = std::vector<std::pair<std::string, double>>;

/// The Strategy whose games the library hands to `choose` in batches.
Strategy in_batches(std::function<void(const Positions&)> choose);
/// Throws std::invalid_argument for a parameter that was given, but never asked for.
void check_all_asked(const NamedNumbers& given, const NamedNumbers& asked);

}  // namespace playout::boundary
