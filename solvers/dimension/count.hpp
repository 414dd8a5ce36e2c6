// Counts and lists the boards for a deal. Rotated and mirrored boards count separately.
#pragma once

#include <cstdint>
#include <functional>

#include "solvers/dimension/score.hpp"

namespace playout::dimension {

/// The legal boards with the score and flag of `best`, which must be the deal's best.
std::uint64_t count_best_boards(const Deal& deal, Score best, Rules rules);

/// The legal boards that meet every card, with any number of spheres.
std::uint64_t count_perfect_boards(const Deal& deal, Rules rules);

/// Visits the best boards in a fixed order, in which boards with more spheres come first.
void for_each_best_board(const Deal& deal, Score best, Rules rules,
                         const std::function<void(const Board&)>& visit);

}  // namespace playout::dimension
