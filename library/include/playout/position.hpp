// A position of Sevens, as bit sets. Later releases may add members at the end of Position.
#pragma once

#include <array>
#include <cstdint>

#include "playout/cards.hpp"
#include "playout/sevens.hpp"

namespace playout::sevens::inline v1 {

using playout::Objective;
using playout::Rules;

inline constexpr int kMostPlayers = 8;

constexpr CardSet deck(const Rules& rules) {
  return rules.ace_high ? CardSet::values(2, 14) : CardSet::values(1, 13);
}

/// Not part of the interface.
namespace detail {

/// By a card's index: the cards past it, with both the low and the high ace.
inline constexpr std::array<CardSet, 64> kBeyond = [] {
  std::array<CardSet, 64> table{};
  for (int index = 0; index < 64; ++index) {
    const Card card = Card::at(index);
    const int value = card.value();
    const CardSet outward = CardSet::values(value > 7 ? value : 1, value < 7 ? value : 14);
    table[index] = (outward & CardSet::of(card.suit())) - card;
  }
  return table;
}();

}  // namespace detail

/// The cards of the deck that can't be played before `card`: those past it, away from the seven.
constexpr CardSet beyond(Card card, const Rules& rules) {
  return detail::kBeyond[card.index() & 63] & deck(rules);
}

// NOLINTBEGIN(readability-redundant-member-init): see sevens.hpp

/// All that the player to move may know, except the order in which the cards were played.
struct Position {
  Rules rules{};
  /// From 0, in playing order.
  int seat = 0;
  CardSet hand{};
  /// Never empty.
  CardSet playable{};
  CardSet table{};
  /// How often the seat may still pass by choice.
  int passes_left = 0;
  /// New random bits at each turn. A strategy that takes all its randomness from them is
  /// repeatable.
  std::uint64_t luck = 0;

  /// The next three arrays are indexed by seat, and are zero past the last player.
  std::array<int, kMostPlayers> hand_sizes{};
  /// How often each seat has passed, whether by choice or not.
  std::array<int, kMostPlayers> passes{};
  /// The cards that a seat's passes prove it does not hold. Some may have been played since.
  std::array<CardSet, kMostPlayers> lacks{};
};

// NOLINTEND(readability-redundant-member-init)

}  // namespace playout::sevens::inline v1
