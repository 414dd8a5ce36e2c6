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

/// A sample that happens to have too few rare outcomes has too small a variance. So an interval
/// allows for this many more of them. It is about z², as in Agresti and Coull's interval.
constexpr double kUnseenOutcomes = 4;
/// Values are mostly zero if their squared mean is at most this share of their mean square.
constexpr double kRareShare = 0.05;

/// The counts need not be whole, since correlated games count as fewer.
Estimate wilson(double wins, double n, double confidence) {
  if (n == 0) return {NAN, NAN, 0, 1};
  const double rate = wins / n;
  const double variance = rate * (1 - rate) / n;
  const double z = critical_value(confidence);
  const double pull = z * z / n;
  const double centre = (rate + pull / 2) / (1 + pull);
  const double reach = z * std::sqrt(variance + pull / (4 * n)) / (1 + pull);
  return {rate, std::sqrt(variance), wins == 0 ? 0 : centre - reach,
          wins == n ? 1 : centre + reach};
}

Estimate bonett_price(PairedWins wins, double design_effect, double confidence) {
  const auto with_added = [&](double extra) {
    const double n = static_cast<double>(wins.games) / design_effect + 2 * extra;
    const double first = (static_cast<double>(wins.only_first) / design_effect + extra) / n;
    const double second = (static_cast<double>(wins.only_second) / design_effect + extra) / n;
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

/// Student's interval, as if there were also kUnseenOutcomes values at `distance` from the mean.
Estimate student(const Sample& sample, double distance, double confidence) {
  const double squares = sample.squares + kUnseenOutcomes * distance * distance;
  const Estimate mean = estimate_mean(sample.sum, squares, sample.games, confidence);
  if (sample.design_effect == 1) return mean;
  const double factor = std::sqrt(sample.design_effect);
  const double reach = factor * (mean.high - mean.value);
  return {mean.value, factor * mean.std_error, mean.value - reach, mean.value + reach};
}

/// How far from the mean an unseen value may be, if the sample's extreme is at `distance`. An
/// extreme past three standard deviations suggests a long tail, whose next value may be several
/// times larger.
double tail_length(const Sample& sample, double distance) {
  const double variance =
      (sample.squares - sample.sum * sample.mean()) / static_cast<double>(sample.games);
  return variance > 0 ? distance * std::clamp(distance * distance / (9 * variance), 1.0, 4.0) : 0;
}

/// Allows for unseen outcomes at the distances `below` and `above` the mean. They widen only the
/// interval, and not the standard error.
Estimate widened(const Sample& sample, double below, double above, double confidence) {
  const Estimate plain = student(sample, 0, confidence);
  return {plain.value, plain.std_error, student(sample, below, confidence).low,
          student(sample, above, confidence).high};
}

}  // namespace

double critical_value(double confidence) {
  return std::numbers::sqrt2 * boost::math::erf_inv(confidence);
}

Estimate estimate_rate(std::uint64_t wins, std::uint64_t games, double confidence) {
  return wilson(static_cast<double>(wins), static_cast<double>(games), confidence);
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

Estimate estimate_difference(PairedWins wins, double confidence) {
  return bonett_price(wins, 1, confidence);
}

double paired_p_value(PairedWins wins) {
  const auto [fewer, more] = std::minmax(wins.only_first, wins.only_second);
  if (more - fewer <= 1) return 1;
  return 2 * fair_coin_tail(static_cast<double>(fewer), static_cast<double>(fewer + more));
}

double Scale::range(const Sample& sample) const {
  if (is_rate) return 1;
  if (!std::isnan(sample.highest)) return sample.highest - sample.lowest;
  if (sample.sum == 0) return most;
  // `size` is the typical size of the values that are not zero. If there are few such values, a far
  // larger one is still possible.
  const double size = sample.squares / sample.sum;
  return std::max(2 * size, most / (1 + sample.sum / size));
}

Estimate Scale::estimate(const Sample& sample) const {
  // Only shares of 0 and 1 equal their squares.
  if (is_rate && sample.sum == sample.squares) {
    return wilson(sample.sum / sample.design_effect,
                  static_cast<double>(sample.games) / sample.design_effect, confidence);
  }
  const double mean = sample.mean();
  double below = 0;
  double above = 0;
  double ceiling = HUGE_VAL;
  if (!std::isnan(sample.highest)) {
    below = is_rate ? mean : tail_length(sample, mean - sample.lowest);
    above = is_rate ? 1 - mean : tail_length(sample, sample.highest - mean);
  } else if (least == 0 && mean * sample.sum <= kRareShare * sample.squares) {
    above = range(sample);
    ceiling = std::max(most, above);
  }
  const Estimate found = widened(sample, below, above, confidence);
  if (is_rate) return {mean, found.std_error, std::fmax(0, found.low), std::fmin(1, found.high)};
  return {mean, found.std_error, std::max(found.low, least), std::min(found.high, ceiling)};
}

Estimate Scale::difference(const PairedSample& pair) const {
  if (pair.is_won_or_lost) return bonett_price(pair.wins(), pair.design_effect, confidence);
  return widened(pair, pair.range, pair.range, confidence);
}

double Scale::p_value(const PairedSample& pair) const {
  if (pair.is_won_or_lost) return paired_p_value(pair.wins());
  if (pair.games < 2) return 1;
  const Estimate gap = student(pair, pair.range, confidence);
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
