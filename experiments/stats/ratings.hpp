// Ratings by Luce's choice model (1959): each seat of a table wins with a chance in proportion to
// the exponential of its player's rating.
#pragma once

#include <vector>

#include "experiments/stats/proportions.hpp"

namespace playout {

/// The games at one table, by seat. A player may have several seats.
struct TableResult {
  std::vector<int> players;
  /// A win that is shared counts as a fraction.
  std::vector<double> wins;
};

/// The ratings of players 0 to `players - 1`, which sum to zero. A wide normal prior keeps them
/// finite for a player that never wins, or never loses.
std::vector<Estimate> fit_ratings(int players, const std::vector<TableResult>& tables,
                                  double confidence);

}  // namespace playout
