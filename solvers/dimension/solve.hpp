// Finds the best board for one deal in two passes. The first gives every mix an upper bound on its
// score. The second tries to arrange the mix with the highest bound. If the mix reaches its bound,
// the search ends. If not, that proves a conflict, which lowers the bounds of it and similar mixes.
#pragma once

#include <optional>

#include "solvers/dimension/score.hpp"

namespace playout::dimension {

struct Solution {
  Board board;
  Score score;

  bool operator==(const Solution&) const = default;
};

/// The best board has the highest score, and then the flag. Ties go to the most spheres, then to
/// the most K, W, B and G in turn, and then to the first string in the order `.KWBGO`.
Solution solve(const Deal& deal, Rules rules = Rules::kClassic);

/// Gives the same answer slowly, without using conflicts or symmetries, or skipping prefixes.
Solution solve_unpruned(const Deal& deal, Rules rules = Rules::kClassic);

/// The most spheres on a board that meets every card, if any board does.
std::optional<int> most_spheres_meeting(const Deal& deal, Rules rules);

}  // namespace playout::dimension
