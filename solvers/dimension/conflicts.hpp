// A conflict is a set of cards that no board meets at once, though any part of it can be met.
// Partners such as W and WW count as one card: neither is a part of the pair.
#pragma once

#include <vector>

#include "solvers/dimension/sweep.hpp"

namespace playout::dimension {

struct DealConflicts {
  /// Smaller ones first.
  std::vector<Deal> on_any_board;
  /// Sets that can be met together, but only with fewer than 11 spheres.
  std::vector<Deal> on_full_board;
  /// A large deal has too many parts to try. Then only sets up to this size were.
  std::optional<int> size_limit;
};

DealConflicts conflicts_in(const Deal& deal, Rules rules);

/// Every conflict of at most `most_cards` cards of the sweep's deck: smaller ones first, then in
/// deck order.
std::vector<CardSet> conflicts_in(const Sweep& sweep, int most_cards);

}  // namespace playout::dimension
