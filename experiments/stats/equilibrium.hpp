// Symmetric equilibria. Every player draws a strategy with the same chances, called the weights,
// and no player can expect to do better by choosing in another way. Every table of payoffs has such
// weights (Nash, "Non-cooperative games", 1951).
#pragma once

#include <vector>

namespace playout {

/// What a player can expect with one strategy, when the other players use the strategies `others`.
struct Payoff {
  int strategy = 0;
  /// In ascending order.
  std::vector<int> others;
  /// The higher, the better.
  double value = 0;
};

/// The chance that players who each draw a strategy by the weights draw `others`, in any order.
double chance_of_meeting(const std::vector<int>& others, const std::vector<double>& weights);

struct Equilibrium {
  /// For each strategy. They add up to 1.
  std::vector<double> weights;
  /// For each strategy: how much more a player can expect by always using it than by following the
  /// weights. A gain above 0 means that the search found only an approximate equilibrium.
  std::vector<double> gains;
  /// Whether the search found a second equilibrium. If it did not, there may still be one.
  bool has_others = false;
};

/// Prefers the equilibrium that uses the fewest strategies, and then the one that pays the most.
/// `payoffs` must have every strategy against every choice of others. The time that the search
/// takes more than doubles with each further strategy.
Equilibrium find_equilibrium(int strategies, const std::vector<Payoff>& payoffs);

}  // namespace playout
