// What jokers are worth: to one hand, and on average over the hands that a player might build.
#pragma once

#include <cstdint>

#include "solvers/science/hand.hpp"

namespace playout::science {

/// The score minus the score without any jokers.
int joker_gain(const Hand& hand);

/// The score minus the score with one joker fewer; 0 without jokers.
int last_joker_value(const Hand& hand);

/// The points that one more card with `symbol` would add, if all choices are made again.
int draw_value(const Hand& hand, Symbol symbol);

/// The points lost by a player who places the jokers one at a time, each for the best score at that
/// moment. Ties are broken in the player's favour, so this is the smallest possible loss.
int one_at_a_time_loss(const Hand& hand);

/// The base game's different green cards.
inline constexpr Symbols kBaseGamePool(4, 4, 4);
/// The most cards of a symbol in a pool. It keeps the sums of DrawTally within 64 bits.
inline constexpr int kMostInPool = 12;

/// Sums over equally likely draws. Divide one by `draws` for an exact mean or probability.
struct DrawTally {
  std::uint64_t draws = 0;
  std::uint64_t score = 0;
  std::uint64_t gain = 0;
  std::uint64_t last_joker = 0;
  // These three add up to `draws`. Swaps count with the jokers.
  std::uint64_t complete_set = 0;    ///< In every best choice, the jokers add a set.
  std::uint64_t extend_longest = 0;  ///< In every best choice, they only extend the longest symbol.
  std::uint64_t either = 0;          ///< Choices of both kinds give the best score.

  friend constexpr bool operator==(const DrawTally&, const DrawTally&) = default;
};

/// Tallies `hand` with its symbols replaced by every draw of `cards` different cards from `pool`.
DrawTally tally_draws(Hand hand, Symbols pool, int cards);

}  // namespace playout::science
