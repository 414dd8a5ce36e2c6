#include "experiments/stats/proportions.hpp"

#include <cmath>

#include "experiments/stats/scale.hpp"
#include "tests/catch.hpp"

namespace playout {
namespace {

double binomial_chance(int wins, int games, double rate) {
  return std::exp(std::lgamma(games + 1) - std::lgamma(wins + 1) - std::lgamma(games - wins + 1) +
                  wins * std::log(rate) + (games - wins) * std::log1p(-rate));
}

}  // namespace

TEST_CASE("the ends of a rate's interval are the rates that lie z standard errors from it") {
  const Estimate estimate = estimate_rate(81, 263, 0.95);
  for (const double end : {estimate.low, estimate.high}) {
    CHECK(std::abs(81.0 / 263 - end) / std::sqrt(end * (1 - end) / 263) == Approx(1.959963985));
  }
  CHECK(estimate.low < estimate.high);
}

TEST_CASE("an interval keeps its width with no wins, no losses or one game") {
  CHECK(estimate_rate(0, 10, 0.95).low == 0);
  CHECK(estimate_rate(0, 10, 0.95).high == Approx(0.27753).epsilon(1e-4));
  CHECK(estimate_rate(1, 1, 0.95).low == Approx(0.20655).epsilon(1e-4));
  CHECK(estimate_rate(1, 1, 0.95).high == 1);
  CHECK(estimate_difference({10, 0, 0}, 0.95).high > 0.2);
  CHECK(estimate_difference({1, 1, 0}, 0.95).high == 1);
}

TEST_CASE("summed over all outcomes, a paired interval covers about 95% of the time") {
  const int games = GENERATE(30, 200);
  constexpr double kDiffer = 0.4;
  constexpr double kFirstIfDiffer = 0.7;
  constexpr double kTruth = kDiffer * (2 * kFirstIfDiffer - 1);
  double covered = 0;
  for (unsigned differ = 0; differ <= static_cast<unsigned>(games); ++differ) {
    for (unsigned first = 0; first <= differ; ++first) {
      const Estimate gap =
          estimate_difference({static_cast<unsigned>(games), first, differ - first}, 0.95);
      if (gap.low > kTruth || gap.high < kTruth) continue;
      covered +=
          binomial_chance(differ, games, kDiffer) * binomial_chance(first, differ, kFirstIfDiffer);
    }
  }
  CHECK(covered == Approx(0.95).margin(0.01));
}

TEST_CASE("summed over all outcomes, intervals cover a mean that comes from a few large values") {
  constexpr int kGames = 1000;
  const double size = GENERATE(0.01, 30.0, 1e5);
  const Scale scale{.is_rate = false, .least = 0, .most = size};
  for (int tenths = 1; tenths < 200; tenths += 3) {
    const double rate = tenths / 10.0 / kGames;
    const auto holds = [&](Estimate mean) {
      return mean.low <= rate * size && rate * size <= mean.high;
    };
    double means = 0;
    double pairs = 0;
    for (int count = 0; count < 50; ++count) {
      const Sample sample{kGames, count * size, count * size * size};
      const PairedSample pair{sample, false, size};
      means += holds(scale.estimate(sample)) ? binomial_chance(count, kGames, rate) : 0;
      pairs += holds(scale.difference(pair)) ? binomial_chance(count, kGames, rate) : 0;
      if (tenths == 1) CHECK((scale.p_value(pair) < 0.05) == (scale.difference(pair).low > 0));
    }
    CAPTURE(tenths);
    CHECK(means > 0.93);
    CHECK(pairs > 0.93);
  }
}

TEST_CASE("a paired p-value is the chance that fair coins split the deals as unevenly") {
  CHECK(paired_p_value({100, 2, 8}) == Approx(2 * (1 + 10 + 45) / 1024.0));
  CHECK(paired_p_value({100, 5, 0}) == Approx(2 / 32.0));
  CHECK(paired_p_value({100, 0, 0}) == 1);
  for (const std::uint64_t root : {30'000ULL, 30'000'000ULL}) {
    const std::uint64_t half = root * root / 2;
    CHECK(paired_p_value({4 * half, half + root, half - root}) == Approx(0.0455).epsilon(1e-3));
  }
}

TEST_CASE("Holm's adjustment multiplies by the comparisons left, and keeps the order") {
  const std::vector<double> adjusted = holm_adjusted({0.04, 0.01, 0.03, 0.9});
  const std::vector<double> expected = {0.09, 0.04, 0.09, 0.9};
  for (std::size_t i = 0; i < expected.size(); ++i) CHECK(adjusted[i] == Approx(expected[i]));
}

}  // namespace playout
