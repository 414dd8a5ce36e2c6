#pragma once

#include "sim/sevens/strategy.hpp"

namespace playout::sevens {

/// Every card ties, and ties go to the first in sort order.
inline Strategy first(Rules rules) {
  return ranked_by(rules, [](Card, CardSet) { return 0; });
}

}  // namespace playout::sevens
