// The best board for one deal, in two passes: bound every mix from its counts, then arrange the
// most promising one. A mix that reaches its bound ends the search; one that fails leaves a
// conflict, which lowers its own bound and those of mixes like it.
#pragma once

#include <optional>

#include "solvers/dimension/score.hpp"

namespace playout::dimension {

struct Solution {
  Board board;
  Score score;

  bool operator==(const Solution&) const = default;
};

/// The highest score, then the flag. Among equals: the most spheres; then the most K, W, B and G in
/// turn; then the first string in the order `.KWBGO`.
Solution solve(const Deal& deal, Rules rules = Rules::kClassic);

/// The same answer from the plain two passes, with no conflict, symmetry or skipped prefix.
Solution solve_unpruned(const Deal& deal, Rules rules = Rules::kClassic);

/// The most spheres on a board that meets every card, if any board does.
std::optional<int> most_spheres_meeting(const Deal& deal, Rules rules);

}  // namespace playout::dimension
