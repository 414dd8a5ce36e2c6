#include "experiments/stats/equilibrium.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

#include "experiments/stats/cycles.hpp"
#include "tests/catch.hpp"

namespace playout {
namespace {

/// Every way for so many other players to pick a strategy each, in seat order.
std::vector<std::vector<int>> all_picks(int strategies, int others) {
  if (others == 0) return {{}};
  std::vector<std::vector<int>> picks;
  for (const std::vector<int>& start : all_picks(strategies, others - 1)) {
    for (int strategy = 0; strategy < strategies; ++strategy)
      picks.emplace_back(start).push_back(strategy);
  }
  return picks;
}

std::vector<Payoff> payoffs_of(int strategies, int seats, const auto& value) {
  std::vector<Payoff> payoffs;
  for (const std::vector<int>& others : all_picks(strategies, seats - 1)) {
    for (int own = 0; own < strategies && std::ranges::is_sorted(others); ++own)
      payoffs.push_back({own, others, static_cast<double>(value(own, others))});
  }
  return payoffs;
}

/// Goes through the other players' picks one by one.
double most_gained(const std::vector<Payoff>& payoffs, const std::vector<double>& weights) {
  std::map<std::vector<int>, double> chances;
  for (std::vector<int> picks : all_picks(std::ssize(weights), std::ssize(payoffs[0].others))) {
    double chance = 1;
    for (const int pick : picks) chance *= weights[pick];
    std::ranges::sort(picks);
    chances[picks] += chance;
  }
  std::vector<double> expected(weights.size());
  double mean = 0;
  for (const auto& [own, others, value] : payoffs) {
    expected[own] += chances[others] * value;
    mean += weights[own] * chances[others] * value;
  }
  return std::ranges::max(expected) - mean;
}

TEST_CASE("no strategy gains by leaving the equilibrium of a random table, even one full of ties") {
  const auto [strategies, seats] = GENERATE(table<int, int>({{8, 2}, {5, 3}, {4, 4}, {2, 8}}));
  const unsigned levels = GENERATE(3U, 1000U);
  std::mt19937 random(levels);
  for (int trial = 0; trial < 10; ++trial) {
    // Meeting its own kind costs a strategy, so the equilibrium must mix several.
    const auto payoffs =
        payoffs_of(strategies, seats, [&](int own, const std::vector<int>& others) {
          return static_cast<double>(random() % levels) / levels - std::ranges::count(others, own);
        });
    const Equilibrium found = find_equilibrium(strategies, payoffs);
    double total = 0;
    for (const double weight : found.weights) total += std::abs(weight);
    CHECK(total == Approx(1));
    CHECK(most_gained(payoffs, found.weights) < 1e-9);
    CHECK(std::ranges::max(found.gains) == 0);
  }
}

TEST_CASE("of several equilibria, the one that pays the most is chosen") {
  const auto match = [](int own, const std::vector<int>& others) {
    return own == others[0] ? 1 + own % 2 : 0;
  };
  const Equilibrium found = find_equilibrium(3, payoffs_of(3, 2, match));
  CHECK(found.weights == std::vector<double>{0, 1, 0});
  CHECK(found.gains == std::vector<double>{-2, 0, -2});
  CHECK(found.has_others);
}

TEST_CASE("a cycle is named only if its players make no shorter one") {
  std::vector beats(4, std::vector<bool>(4));
  beats[0][1] = beats[1][2] = beats[2][3] = true;
  CHECK(find_cycles(beats).empty());
  beats[3][0] = true;
  CHECK(find_cycles(beats) == std::vector<Cycle>{{0, 1, 2, 3}});
  beats[0][2] = true;
  CHECK(find_cycles(beats) == std::vector<Cycle>{{0, 2, 3}});
  beats[3][1] = true;
  CHECK(find_cycles(beats) == std::vector<Cycle>{{0, 2, 3}, {1, 2, 3}});
}

}  // namespace
}  // namespace playout
