#include "experiments/stats/first_place.hpp"

#include <algorithm>
#include <cmath>

#include "sim/stream.hpp"
#include "tests/catch.hpp"

namespace playout {
namespace {

/// The exact mean of the e-value over every outcome of `games` deals.
double mean_evidence(std::uint64_t games, double p_first, double p_second, double lead) {
  const auto log_term = [](std::uint64_t count, double chance) {
    const auto n = static_cast<double>(count);
    return n * std::log(chance) - std::lgamma(n + 1);
  };
  double mean = 0;
  for (std::uint64_t first = 0; first <= games; ++first) {
    for (std::uint64_t second = 0; first + second <= games; ++second) {
      mean += std::exp(log_term(first, p_first) + log_term(second, p_second) +
                       log_term(games - first - second, 1 - p_first - p_second) -
                       log_term(games, 1) + log_evidence_of_lead({games, first, second}, lead));
    }
  }
  return mean;
}

PairedSample paired(PairedWins wins) {
  const auto first = static_cast<double>(wins.only_first);
  const auto second = static_cast<double>(wins.only_second);
  return {{wins.games, first - second, first + second}, true};
}

}  // namespace

TEST_CASE("evidence against the true lead averages exactly one, and less against a larger lead") {
  CHECK(std::abs(mean_evidence(60, 0.2, 0.2, 0) - 1) < 1e-9);
  CHECK(std::abs(mean_evidence(60, 0.1, 0.15, -0.05) - 1) < 1e-9);
  CHECK(mean_evidence(60, 0.1, 0.15, 0) < 1);
  CHECK(mean_evidence(60, 0.3, 0.1, 0) > 10);
}

TEST_CASE("equal players seldom yield a winner, however often the rule looks") {
  constexpr int kContests = 300;
  const FirstPlaceRule rule{.entries = 2, .confidence = 0.9, .tie_margin = 0.01};
  int false_winners = 0;
  int false_by_fixed_test = 0;
  for (int contest = 0; contest < kContests; ++contest) {
    Stream<4> luck(game_key(1, contest), 0);
    PairedWins wins;
    bool is_fooled = false;
    bool fixed_test_is_fooled = false;
    while (++wins.games <= 4000) {
      const int outcome = luck.below(4);
      wins.only_first += outcome == 0 ? 1 : 0;
      wins.only_second += outcome == 1 ? 1 : 0;
      if (wins.games % 50 != 0) continue;
      const auto [fewer, more] = std::minmax(wins.only_first, wins.only_second);
      is_fooled =
          is_fooled || rule.standing(paired({wins.games, more, fewer})) == Standing::kBehind;
      fixed_test_is_fooled = fixed_test_is_fooled || paired_p_value(wins) < 0.1;
    }
    false_winners += is_fooled ? 1 : 0;
    false_by_fixed_test += fixed_test_is_fooled ? 1 : 0;
  }
  CHECK(false_winners <= kContests / 10);
  CHECK(false_by_fixed_test > kContests / 5);
}

TEST_CASE("equal means seldom yield a winner, however skewed, and a real lead does") {
  constexpr int kContests = 200;
  const FirstPlaceRule rule{.entries = 2, .confidence = 0.9, .tie_margin = 0.01, .widest_gap = 20};
  const auto winners = [&](double lead) {
    int found = 0;
    for (int contest = 0; contest < kContests; ++contest) {
      Stream<15> luck(game_key(2, contest), 0);
      PairedSample pair;
      bool has_winner = false;
      while (!has_winner && ++pair.games <= 3000) {
        // The leader is usually left with one less, and now and then with far more.
        const double gap = (luck.below(15) == 0 ? 14 : -1) - lead;
        pair.sum -= gap;
        pair.squares += gap * gap;
        has_winner = pair.games % 10 == 0 && rule.standing(pair) == Standing::kBehind;
      }
      found += has_winner ? 1 : 0;
    }
    return found;
  };
  CHECK(winners(0) <= kContests / 10);
  CHECK(winners(0.5) == kContests);
}

TEST_CASE("entries that never differ tie, but not after a handful of games") {
  const FirstPlaceRule rule{.entries = 2, .confidence = 0.95, .tie_margin = 0.01};
  CHECK(rule.standing(paired({20, 0, 0})) == Standing::kOpen);
  CHECK(rule.standing(paired({1000, 0, 0})) == Standing::kTied);
  CHECK(rule.standing(paired({1000, 200, 200})) == Standing::kOpen);
  CHECK(rule.standing(paired({1000, 300, 100})) == Standing::kBehind);
}

}  // namespace playout
