#pragma once

#include "experiments/sevens/game.hpp"

namespace playout {

/// `exact` tallies each chance, and each square of one, as a whole number of these parts of 1.
inline constexpr std::int64_t kExactSteps = std::int64_t{1} << 32;

/// A mean is tallied as a share of 512, which is more than any hand's pips.
inline Scoring exact_scoring(sevens::Rules rules) {
  Scoring scoring = sevens_scoring(rules);
  scoring.measures[scoring.objective].unit = kExactSteps / 512;
  scoring.measures[kWin].unit = kExactSteps;
  scoring.least = -HUGE_VAL;
  return scoring;
}

}  // namespace playout
