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
  return (hand & sevens::CardSet::values(sevens::kSeven, sevens::kSeven)).size();
}

/// The cards at the ends of lanes.
inline int ends_in(sevens::CardSet hand, sevens::Rules rules) {
  const sevens::CardSet deck = rules.deck();
  return (hand - (deck.one_higher() & deck.one_lower())).size();
}

/// The sum of the values. Each mask has the cards whose values have one bit set.
inline int pips_in(sevens::CardSet hand, sevens::Rules /*rules*/) {
  const auto count = [&](std::uint64_t one_suit) {
    return (hand & sevens::CardSet(one_suit * 0x0001'0001'0001'0001)).size();
  };
  return count(0xAAAA) + 2 * count(0xCCCC) + 4 * count(0xF0F0) + 8 * count(0xFF00);
}

/// The most pips are those of the upper half of a deck with high aces.
inline constexpr std::array<HandMeasure, 3> kHandMeasures = {
    {{"sevens", 4, sevens_in}, {"ends", 8, ends_in}, {"pips", 292, pips_in}}};

}  // namespace playout
