// Intervals and tests for win rates, means and their differences.
#pragma once

#include <cstdint>
#include <vector>

namespace playout {

struct Estimate {
  double value = 0;
  double std_error = 0;
  double low = 0;
  double high = 0;
};

/// The z for which a standard normal lies within ±z with this probability: 1.96 for 0.95.
double critical_value(double confidence);

/// A win rate with Wilson's score interval, which keeps a sensible width at 0, at 1 and for few
/// games.
Estimate estimate_rate(std::uint64_t wins, std::uint64_t games, double confidence);

/// The mean of `count` independent values, from their sum and the sum of their squares, with
/// Student's interval. A single value gives NaN for the standard error and the interval.
Estimate estimate_mean(double sum, double sum_of_squares, std::uint64_t count, double confidence);

/// Two players who met the same deals. Only the deals that just one of them won tell them apart.
struct PairedWins {
  std::uint64_t games = 0;
  std::uint64_t only_first = 0;
  std::uint64_t only_second = 0;
};

/// The first player's win rate minus the second's, with Bonett and Price's adjusted interval. That
/// interval has a width even if the two players never differ.
Estimate estimate_difference(PairedWins wins, double confidence);

/// McNemar's exact two-sided test that both win equally often.
double paired_p_value(PairedWins wins);

/// Holm's adjustment, which bounds the chance of any false finding among all the comparisons.
std::vector<double> holm_adjusted(const std::vector<double>& p_values);

}  // namespace playout
