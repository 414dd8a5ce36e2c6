// The public Card and CardSet, and what only the engines need of them.
#pragma once

#include <cstdint>

#include "base/bits.hpp"
#include "sim/include/playout/cards.hpp"

namespace playout::sevens {

inline constexpr int kSuits = 4;
inline constexpr int kCards = 52;
inline constexpr int kSeven = 7;
/// The value of an ace that follows the king. Otherwise it is 1.
inline constexpr int kHighAce = 14;

PLAYOUT_ANYWHERE constexpr CardSet& operator|=(CardSet& a, CardSet b) { return a = a | b; }
PLAYOUT_ANYWHERE constexpr CardSet& operator-=(CardSet& a, CardSet b) { return a = a - b; }

/// The cards of one suit, each at the bit of its value.
PLAYOUT_ANYWHERE constexpr std::uint16_t values_in(CardSet cards, Suit suit) {
  return static_cast<std::uint16_t>(cards.bits() >> (16 * static_cast<int>(suit)));
}

}  // namespace playout::sevens
