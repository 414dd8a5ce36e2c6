#pragma once

#include <vector>

#include "sim/sevens/rules.hpp"

namespace playout::sevens {

/// Without free passes.
inline std::vector<Rules> every_variant() {
  std::vector<Rules> variants;
  for (int players = kFewestPlayers; players <= kMostPlayers; ++players) {
    for (int opening = 0; opening <= static_cast<int>(Opening::kAny); ++opening) {
      for (const bool ace_high : {false, true}) {
        variants.push_back({players, static_cast<Opening>(opening), 0, ace_high});
      }
    }
  }
  return variants;
}

}  // namespace playout::sevens
