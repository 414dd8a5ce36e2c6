#pragma once

#include <string>

#include "solvers/science/hand.hpp"

namespace playout {

/// The score of `hand`, how it is made up, and every best choice.
std::string explain_score(const science::Hand& hand);

}  // namespace playout
