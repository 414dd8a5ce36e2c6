#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solvers/dimension/cards.hpp"
#include "solvers/dimension/tray.hpp"

namespace playout::dimension {

inline constexpr int kMostSweptCards = 8;

/// Which deals a sweep covers. A card's *number* is its bit in a CardSet. That is its index in the
/// deck, except that an added card takes a number that no other card of the scope has.
struct Scope {
  int cards = 6;
  CardSet deck = kWholeDeck;  ///< Includes the added cards.
  CardSet required;           ///< Cards of `deck` that every deal holds.
  Rules rules = Rules::kClassic;
  CardSet added;
  Deal added_cards;  ///< In the order of their numbers.

  /// Adds count cards that the deck lacks, up to 64 cards in all. Call it at most once.
  void add(const Deal& new_cards);

  CardSet count_cards() const { return (deck & kCountCards) | added; }
  CardSet placement_cards() const { return deck - count_cards(); }
  /// Leaves out the added cards.
  CardSet of_kind(Kind kind) const { return (deck & cards_of(kind)) - added; }

  Card card(int number) const;
  std::optional<int> number_of(Card wanted) const;
  /// The cards' numbers in deck order, with the added cards last.
  std::vector<int> in_order(CardSet set) const;
  Deal deal(CardSet set) const;

  /// How many deals hold all of some chosen cards that are not required. Only their number matters.
  std::uint64_t deals_holding(int particular_cards) const;
  std::uint64_t deals() const { return deals_holding(0); }
};

}  // namespace playout::dimension
