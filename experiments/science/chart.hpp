// The joker chart: where the jokers of any hand go, by the leads of its longest and middle symbols
// over its shortest. Of the rules, only the set bonus and the majority cards count.
#pragma once

#include "experiments/run/results.hpp"
#include "solvers/science/hand.hpp"

namespace playout {

/// Makes a chart for each of the first few numbers of jokers in the range, both as text for a
/// player and as rows of the table `chart`.
void write_joker_charts(const science::Hand& rules, int least_jokers, int most_jokers,
                        Results& results);

}  // namespace playout
