// The joker chart: where the jokers of any hand go, by the leads of its longest and middle symbols
// over its shortest. Of the rules, only the set bonus and the majority cards count.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solvers/science/hand.hpp"

namespace playout {

struct JokerChart {
  /// A range of leads in cards.
  struct Leads {
    int least = 0;
    std::optional<int> most;
  };
  /// The best choices, with a letter for each joker: `S`, `M` or `L`.
  using Choices = std::vector<std::string>;
  struct Line {
    Leads longest;
    /// By the middle symbol's lead. None where that would pass the longest's.
    std::vector<Choices> cells;
  };

  int jokers = 0;
  std::vector<Line> lines;

  /// The middle symbol's leads that a line's `cell`th cell stands for.
  Leads middle(int cell) const {
    return {cell, cell < jokers ? std::optional(cell) : std::nullopt};
  }
};

JokerChart chart_jokers(const science::Hand& rules, int jokers);

/// As text for a player.
std::string draw_joker_charts(const science::Hand& rules, const std::vector<JokerChart>& charts);

}  // namespace playout
