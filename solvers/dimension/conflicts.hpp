// A conflict is a set of cards that no board meets at once, although every smaller part can be met.
// Partners such as W and WW count as one card, so W alone is not a smaller part of W,WW.
#pragma once

#include <vector>

#include "solvers/dimension/sweep.hpp"

namespace playout::dimension {

struct DealConflicts {
  /// Sets that no board meets, the smallest first.
  std::vector<Deal> on_any_board;
  /// Sets that can be met together, but only with fewer than 11 spheres.
  std::vector<Deal> on_full_board;
  /// Set if the deal has too many subsets to try them all. It is the largest size that was tried.
  std::optional<int> size_limit;
};

DealConflicts conflicts_in(const Deal& deal, Rules rules);

/// Every conflict of at most `most_cards` cards of the sweep's deck: smaller ones first, then in
/// deck order.
std::vector<CardSet> conflicts_in(const Sweep& sweep, int most_cards);

}  // namespace playout::dimension
