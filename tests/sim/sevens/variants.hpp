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
  for (int players = kFewestPlayers; players <= kMostPlayers; ++players) {
    for (const int limit : {kNoPassLimit, 0, 3}) {
      for (const Opening opening : {Opening::kLaid, Opening::kAny, Opening::kHearts}) {
        const auto turn = static_cast<int>(variants.size());
        variants.push_back({players, opening, 0, turn % 2 == 0, limit,
                            static_cast<Objective>((turn + players + limit) % 3)});
      }
    }
  }
  return variants;
}

/// A pass limit excludes them.
inline Rules with_free_passes(Rules rules, int passes) {
  if (!rules.has_pass_limit()) rules.free_passes = passes;
  return rules;
}

}  // namespace playout::sevens
