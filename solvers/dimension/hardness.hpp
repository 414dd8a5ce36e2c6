// A deal and its best score in one number, which sorts by points and then in deck order.
// Checkpoints hold these keys.
#pragma once

#include <cstdint>

#include "solvers/dimension/scope.hpp"

namespace playout::dimension {

/// A lower bound on the keys of deals with this score.
constexpr std::uint64_t least_hardness_key(int points) {
  return static_cast<std::uint64_t>(points) << kDeckSize;
}

std::uint64_t hardness_key(CardSet deal, int points, const Scope& scope);
CardSet deal_of_key(std::uint64_t key, const Scope& scope);

}  // namespace playout::dimension
