#pragma once

#include "experiments/sevens/game.hpp"

namespace playout {

/// A tally holds only integers, so `exact` adds up probabilities and their squares in units of 1 /
/// kExactSteps.
inline constexpr std::int64_t kExactSteps = std::int64_t{1} << 32;

/// A mean of cards or pips is first divided by 512. No hand has that many pips, so the result is
/// below 1, like a probability.
inline Scoring exact_scoring(sevens::Rules rules) {
  Scoring scoring = sevens_scoring(rules);
  scoring.measures[scoring.objective].unit = kExactSteps / 512;
  scoring.measures[kWin].unit = kExactSteps;
  scoring.least = -HUGE_VAL;
  return scoring;
}

}  // namespace playout
