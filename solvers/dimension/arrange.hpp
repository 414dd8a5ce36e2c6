// The second pass of the solver: a search through the arrangements of one mix.
#pragma once

#include <optional>

#include "solvers/dimension/board.hpp"

namespace playout::dimension {

struct Arrangement {
  /// The first board in string order that misses at most `most_misses` cards.
  std::optional<Board> board;
  /// If there is no such board: a part of the cards that is enough to rule out every board.
  CardSet blocking_cards;
};

Arrangement arrange(Mix mix, CardSet placement_cards, int most_misses, Rules rules);

}  // namespace playout::dimension
