#pragma once

#include <cstdlib>

#include "sim/sevens/strategy.hpp"

namespace playout::sevens {

inline Strategy farthest(Rules rules) {
  return ranked_by(rules, [](Card card, CardSet) { return std::abs(card.value() - kSeven); });
}

}  // namespace playout::sevens
