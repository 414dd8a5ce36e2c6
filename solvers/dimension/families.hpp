// Sets of placement cards that differ only in their colours form a family.
#pragma once

#include <vector>

#include "solvers/dimension/recolouring.hpp"
#include "solvers/dimension/sweep.hpp"

namespace playout::dimension {

/// The greatest set of each family that may have a member in `scope`, smaller sets first.
std::vector<CardSet> list_families(const Scope& scope);

/// One recolouring for each different image that is the placement cards of a deal in `scope`.
std::vector<int> list_members(const Images& images, const Scope& scope);

}  // namespace playout::dimension
