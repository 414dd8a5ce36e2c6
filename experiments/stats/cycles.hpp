#pragma once

#include <vector>

namespace playout {

/// Each player beats the next one, and the last beats the first.
using Cycle = std::vector<int>;

/// `beats[a][b]` says whether player a beats player b; two players never beat each other. Returns
/// each cycle once, starting from its lowest player. A cycle is left out if some of its players
/// make a shorter one.
std::vector<Cycle> find_cycles(const std::vector<std::vector<bool>>& beats);

}  // namespace playout
