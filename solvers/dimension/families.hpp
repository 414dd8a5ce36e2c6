// Sets of placement cards that differ only in their colours form a family.
#pragma once

#include <vector>

#include "solvers/dimension/recolouring.hpp"
#include "solvers/dimension/sweep.hpp"

namespace playout::dimension {

/// One set from each family that may have a member in `scope`: the set whose bits make the greatest
/// number. Sets of fewer cards come first.
std::vector<CardSet> list_families(const Scope& scope);

/// For each member of the family that a deal in `scope` can have, a recolouring that gives it.
std::vector<int> list_members(const Images& images, const Scope& scope);

}  // namespace playout::dimension
