#include "experiments/stats/proportions.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/erf.hpp>

#include "base/lists.hpp"
#include "experiments/stats/scale.hpp"

namespace playout {
namespace {

/// The chance of at most `heads` in `flips` of a fair coin, for `heads` below half of them.
double fair_coin_tail(double heads, double flips) {
  // Past this the exact tail is slow to find, and the normal one is within 1e-10 of it.
  constexpr double kMostExactFlips = 1e9;
  if (flips <= kMostExactFlips) return boost::math::ibeta(flips - heads, heads + 1, 0.5);
  return std::erfc((flips - 2 * heads - 1) / std::sqrt(2 * flips)) / 2;
}

}  // namespace

double critical_value(double confidence) {
  return std::numbers::sqrt2 * boost::math::erf_inv(confidence);
}

Estimate estimate_rate(std::uint64_t wins, std::uint64_t games, double confidence) {
  if (games == 0) return {NAN, NAN, 0, 1};
  const auto n = static_cast<double>(games);
  const double rate = static_cast<double>(wins) / n;
  const double variance = rate * (1 - rate) / n;
  const double z = critical_value(confidence);
  const double pull = z * z / n;
  const double centre = (rate + pull / 2) / (1 + pull);
  const double reach = z * std::sqrt(variance + pull / (4 * n)) / (1 + pull);
  return {rate, std::sqrt(variance), wins == 0 ? 0 : centre - reach,
          wins == games ? 1 : centre + reach};
}

Estimate estimate_mean(double sum, double sum_of_squares, std::uint64_t count, double confidence) {
  const auto n = static_cast<double>(count);
  const double mean = sum / n;
  if (count < 2) return {mean, NAN, NAN, NAN};
  const double std_error = std::sqrt(std::max(0.0, sum_of_squares - sum * mean) / (n - 1) / n);
  const boost::math::students_t distribution(n - 1);
  const double reach = std_error * quantile(complement(distribution, (1 - confidence) / 2));
  return {mean, std_error, mean - reach, mean + reach};
}

Estimate estimate_mean_probability(double sum, double sum_of_squares, std::uint64_t count,
                                   double confidence) {
  // Only chances of 0 and 1 equal their squares. Student's interval has no width if all are alike.
  if (sum == sum_of_squares) return estimate_rate(std::llround(sum), count, confidence);
  const Estimate mean = estimate_mean(sum, sum_of_squares, count, confidence);
  return {mean.value, mean.std_error, std::fmax(0.0, mean.low), std::fmin(1.0, mean.high)};
}

Estimate estimate_difference(PairedWins wins, double confidence) {
  const auto with_added = [&](double extra) {
    const double n = static_cast<double>(wins.games) + 2 * extra;
    const double first = (static_cast<double>(wins.only_first) + extra) / n;
    const double second = (static_cast<double>(wins.only_second) + extra) / n;
    const double difference = first - second;
    return Estimate{difference, std::sqrt((first + second - difference * difference) / n)};
  };
  const Estimate plain = with_added(0);
  const Estimate adjusted = with_added(1);
  const double reach = critical_value(confidence) * adjusted.std_error;
  // At a low confidence the adjustment can outweigh the width; the estimate stays inside anyway.
  return {plain.value, plain.std_error, std::clamp(adjusted.value - reach, -1.0, plain.value),
          std::clamp(adjusted.value + reach, plain.value, 1.0)};
}

double paired_p_value(PairedWins wins) {
  const auto [fewer, more] = std::minmax(wins.only_first, wins.only_second);
  if (more - fewer <= 1) return 1;
  return 2 * fair_coin_tail(static_cast<double>(fewer), static_cast<double>(fewer + more));
}

Estimate Scale::estimate(const Sample& sample) const {
  if (is_rate)
    return estimate_mean_probability(sample.sum, sample.squares, sample.games, confidence);
  Estimate mean = estimate_mean(sample.sum, sample.squares, sample.games, confidence);
  mean.low = std::max(mean.low, least);
  return mean;
}

/// As for wins, one more difference of 1 and one of -1 keep a width where the two never differ.
Estimate Scale::difference(const PairedSample& pair) const {
  if (pair.is_won_or_lost) return estimate_difference(pair.wins(), confidence);
  const Estimate plain = estimate_mean(pair.sum, pair.squares, pair.games, confidence);
  const Estimate wider = estimate_mean(pair.sum, pair.squares + 2, pair.games, confidence);
  return {plain.value, plain.std_error, wider.low, wider.high};
}

double Scale::p_value(const PairedSample& pair) const {
  if (pair.is_won_or_lost) return paired_p_value(pair.wins());
  if (pair.games < 2) return 1;
  const Estimate gap = estimate_mean(pair.sum, pair.squares + 2, pair.games, confidence);
  const boost::math::students_t distribution(static_cast<double>(pair.games - 1));
  return 2 * cdf(complement(distribution, std::abs(gap.value) / gap.std_error));
}

std::vector<double> holm_adjusted(const std::vector<double>& p_values) {
  std::vector<double> adjusted(p_values.size());
  auto remaining = static_cast<double>(p_values.size());
  double floor = 0;
  for (const std::size_t i : order_by(p_values.size(), [&](auto at) { return p_values[at]; })) {
    floor = std::clamp(remaining-- * p_values[i], floor, 1.0);
    adjusted[i] = floor;
  }
  return adjusted;
}

}  // namespace playout
