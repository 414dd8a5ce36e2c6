#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "experiments/stats/proportions.hpp"

namespace playout {

/// For each two players who meet the same deals, the number that both won: a triangle of counts,
/// row by row, from `start` in a longer list. With each player's own wins it gives every
/// PairedWins. Checkpoints hold these counts, so their places are fixed.
struct SharedWins {
  std::size_t start;
  std::size_t players;
  /// Whether the triangle has its diagonal, which counts each player's own wins.
  bool has_own_wins;

  /// The place after the last count.
  std::size_t end() const { return index(players, 0); }

  std::size_t index(std::size_t first, std::size_t second) const {
    const auto [earlier, later] = std::minmax(first, second);
    return start + later * (later - 1) / 2 + (has_own_wins ? later : 0) + earlier;
  }

  /// Adds some deals, of which `both_won(first, second)` counts those that two players won.
  void add(std::span<std::uint64_t> counts, const auto& both_won) const {
    for (std::size_t later = 0; later < players; ++later) {
      for (std::size_t earlier = 0; earlier < later + (has_own_wins ? 1 : 0); ++earlier) {
        counts[index(later, earlier)] += both_won(later, earlier);
      }
    }
  }

  /// `score` gives the `games()` and each player's `wins(player)`.
  PairedWins pair(std::span<const std::uint64_t> counts, const auto& score, std::size_t first,
                  std::size_t second) const {
    const std::uint64_t both = counts[index(first, second)];
    return {score.games(), score.wins(first) - both, score.wins(second) - both};
  }
};

}  // namespace playout
