// Sevens. The whole deck is dealt out. A seven can always be played, and any other card once its
// neighbour towards the seven, in its suit, lies on the table. A player who can play must, and
// otherwise passes. The first to run out of cards wins.
//
// A lane is one suit in one direction from the seven; a seven heads both of its lanes.
// Seats count from 0 here and from 1 wherever a person reads them.
#pragma once

#include "sim/sevens/cards.hpp"

namespace playout::sevens {

inline constexpr int kFewestPlayers = 2;
inline constexpr int kMostPlayers = 8;
/// One card in each lane.
inline constexpr int kMostPlayable = 2 * kSuits;
/// Keeps a game under 256 rounds, so that a byte can count a seat's turns.
inline constexpr int kMostFreePasses = 20;

/// The seven that must be played first, if any.
enum class Opening : std::uint8_t { kClubs, kDiamonds, kHearts, kSpades, kAny };

/// The defaults are the contest's.
struct Rules {
  int players = 4;
  Opening opening = Opening::kAny;
  /// Times in a game that each player may pass although able to play.
  int free_passes = 0;
  /// A high ace follows the king, on the table and in sort order.
  bool ace_high = false;

  PLAYOUT_ANYWHERE constexpr CardSet deck() const {
    return ace_high ? CardSet::values(2, kHighAce) : CardSet::values(1, kHighAce - 1);
  }

  /// Its holder has the first seat and the first turn.
  PLAYOUT_ANYWHERE constexpr Card starting_card() const {
    if (opening == Opening::kAny) return {Suit::kClubs, 2};
    return {static_cast<Suit>(opening), kSeven};
  }

  /// Cards that the table accepts next: any seven, or a neighbour of a card already down.
  PLAYOUT_ANYWHERE constexpr CardSet open_cards(CardSet table) const {
    if (must_open(table)) return starting_card();
    const CardSet sevens = CardSet::values(kSeven, kSeven);
    return ((sevens | table.one_higher() | table.one_lower()) & deck()) - table;
  }

  /// Whether the next move is the named opening, which not even a free pass may put off.
  PLAYOUT_ANYWHERE constexpr bool must_open(CardSet table) const {
    return opening != Opening::kAny && table.empty();
  }
};

/// The card and all that lie beyond it in its lanes, with both places of the ace.
PLAYOUT_ANYWHERE constexpr CardSet outward_from(Card card) {
  const int value = card.value();
  return CardSet::of(card.suit()) &
         CardSet::values(value > kSeven ? value : 1, value < kSeven ? value : kHighAce);
}

}  // namespace playout::sevens
