// Sevens. The whole deck is dealt out. A seven can always be played, and any other card once its
// neighbour towards the seven, in its suit, lies on the table. A player who can play must, and
// otherwise passes. The first to run out of cards wins.
//
// Where the sevens are laid, all four start on the table. Under a pass limit a player may pass that
// often, by force or by choice; the next forced pass puts them out, and their hand goes on the
// table. They then pass at every turn, which counts for nothing. The last player left in wins.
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

inline constexpr int kNoPassLimit = -1;

/// The seven that must be played first, if any.
enum class Opening : std::uint8_t { kClubs, kDiamonds, kHearts, kSpades, kAny, kLaid };

/// What a player aims for: to win, or to be left with the fewest cards, or pips.
enum class Objective : std::uint8_t { kWins, kCardsLeft, kPipsLeft };

PLAYOUT_ANYWHERE constexpr CardSet all_sevens() { return CardSet::values(kSeven, kSeven); }

/// The sum of the values. Each mask has the cards whose values have one bit set.
PLAYOUT_ANYWHERE inline int pips_of(CardSet cards) {
  const auto count = [cards](std::uint64_t one_suit) {
    return (cards & CardSet(one_suit * 0x0001'0001'0001'0001)).size();
  };
  return count(0xAAAA) + 2 * count(0xCCCC) + 4 * count(0xF0F0) + 8 * count(0xFF00);
}

/// The sevens on the table, and the cards that lie there in an unbroken line from them.
PLAYOUT_ANYWHERE constexpr CardSet joined_to_sevens(CardSet table) {
  std::uint64_t joined = (table & all_sevens()).bits();
  std::uint64_t up = table.bits();
  std::uint64_t down = table.bits();
  for (int steps = 1; steps <= 4; steps *= 2) {
    joined |= (up & joined << steps) | (down & joined >> steps);
    up &= up << steps;
    down &= down >> steps;
  }
  return CardSet(joined);
}

/// The defaults are the contest's rules.
struct Rules {
  int players = 4;
  Opening opening = Opening::kAny;
  /// Times in a game that each player may pass although able to play.
  int free_passes = 0;
  /// A high ace follows the king, on the table and in sort order.
  bool ace_high = false;
  /// With a pass limit, `free_passes` must be 0.
  int pass_limit = kNoPassLimit;
  Objective objective = Objective::kWins;

  PLAYOUT_ANYWHERE constexpr bool has_pass_limit() const { return pass_limit != kNoPassLimit; }
  PLAYOUT_ANYWHERE constexpr bool names_opening() const { return opening < Opening::kAny; }
  PLAYOUT_ANYWHERE constexpr bool puts_out(int passes) const {
    return has_pass_limit() && passes > pass_limit;
  }
  /// The most passes that a player may make by choice.
  PLAYOUT_ANYWHERE constexpr int passes_by_choice() const {
    return has_pass_limit() ? pass_limit : free_passes;
  }
  PLAYOUT_ANYWHERE constexpr CardSet first_table() const {
    return opening == Opening::kLaid ? all_sevens() : CardSet();
  }
  /// Whether the table holds only what the moves have put there.
  PLAYOUT_ANYWHERE constexpr bool moves_tell_table() const {
    return opening != Opening::kLaid && !has_pass_limit();
  }

  /// What the objective counts against a player who is left with these cards: 1 for any loss.
  PLAYOUT_ANYWHERE int cost_of(CardSet left) const {
    if (objective == Objective::kWins) return left.empty() ? 0 : 1;
    return objective == Objective::kCardsLeft ? left.size() : pips_of(left);
  }

  PLAYOUT_ANYWHERE constexpr CardSet deck() const {
    return ace_high ? CardSet::values(2, kHighAce) : CardSet::values(1, kHighAce - 1);
  }

  /// The holder of this card has the first seat and the first turn.
  PLAYOUT_ANYWHERE constexpr Card starting_card() const {
    if (opening == Opening::kAny) return {Suit::kClubs, 2};
    return {opening == Opening::kLaid ? Suit::kDiamonds : static_cast<Suit>(opening), kSeven};
  }

  /// Cards that the table accepts next: any seven, or the missing card of a lane that is nearest
  /// its seven.
  PLAYOUT_ANYWHERE constexpr CardSet open_cards(CardSet table) const {
    if (must_open(table)) return starting_card();
    const CardSet line = has_pass_limit() ? joined_to_sevens(table) : table;
    // The deck masks these shifts, so the masks of `one_higher` and `one_lower` would be wasted.
    const CardSet neighbours(line.bits() << 1 | line.bits() >> 1);
    return ((all_sevens() | neighbours) & deck()) - table;
  }

  /// Whether the next move is the named opening, which even a free pass may not delay.
  PLAYOUT_ANYWHERE constexpr bool must_open(CardSet table) const {
    return names_opening() && table.empty();
  }
};

/// The card and all that lie beyond it in its lanes, with both the low and the high ace.
PLAYOUT_ANYWHERE constexpr CardSet outward_from(Card card) {
  const int value = card.value();
  return CardSet::of(card.suit()) &
         CardSet::values(value > kSeven ? value : 1, value < kSeven ? value : kHighAce);
}

}  // namespace playout::sevens
