// The second pass of the solver: a walk over the permutations of one mix.
#pragma once

#include <optional>

#include "solvers/dimension/board.hpp"

namespace playout::dimension {

struct Arrangement {
  /// The first board, as a string, that misses few enough cards.
  std::optional<Board> board;
  /// If there is none: those of the cards that were enough to rule every board out.
  CardSet culprits;
};

Arrangement arrange(Mix mix, CardSet placement_cards, int most_misses, Rules rules);

}  // namespace playout::dimension
