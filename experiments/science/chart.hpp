// The joker chart shows the best use of the jokers in a hand of any size. That depends only on the
// leads: how many more cards the longest and the middle symbol have than the shortest. The chart
// allows for the set bonus and majority cards, but not for masks or swaps.
#pragma once

#include "experiments/run/results.hpp"
#include "solvers/science/hand.hpp"

namespace playout {

/// Makes a chart for each of the first few numbers of jokers in the range, both as text for a
/// player and as rows of the table `chart`.
void write_joker_charts(const science::Hand& rules, int least_jokers, int most_jokers,
                        Results& results);

}  // namespace playout
