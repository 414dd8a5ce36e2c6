// Science answers as text for a player.
#pragma once

#include <string>

#include "solvers/science/hand.hpp"

namespace playout {

/// Where any hand's jokers go, for each number of them from `fewest` to `most`. Of `rules`, only
/// the set bonus and the majority cards count.
std::string draw_joker_chart(const science::Hand& rules, int fewest, int most);

/// The score of `hand`, how it is made up, and every best choice.
std::string explain_score(const science::Hand& hand);

}  // namespace playout
