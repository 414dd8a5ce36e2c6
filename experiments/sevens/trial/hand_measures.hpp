// The ways in which win rates can be split by the hand that was dealt.
#pragma once

#include <array>
#include <string_view>

#include "sim/sevens/rules.hpp"

namespace playout {

struct HandMeasure {
  std::string_view name;
  /// Its highest value in any hand.
  int most;
  int (*of)(sevens::CardSet hand, sevens::Rules rules);
};

inline int sevens_in(sevens::CardSet hand, sevens::Rules /*rules*/) {
  return (hand & sevens::all_sevens()).size();
}

/// The cards at the ends of lanes.
inline int ends_in(sevens::CardSet hand, sevens::Rules rules) {
  const sevens::CardSet deck = rules.deck();
  return (hand - (deck.one_higher() & deck.one_lower())).size();
}

inline int pips_in(sevens::CardSet hand, sevens::Rules /*rules*/) { return pips_of(hand); }

/// The most pips are those of the upper half of a deck with high aces.
inline constexpr std::array<HandMeasure, 3> kHandMeasures = {
    {{"sevens", 4, sevens_in}, {"ends", 8, ends_in}, {"pips", 292, pips_in}}};

}  // namespace playout
