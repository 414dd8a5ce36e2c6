#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solvers/dimension/cards.hpp"
#include "solvers/dimension/tray.hpp"

namespace playout::dimension {

inline constexpr int kMostSweptCards = 8;

/// Which deals a sweep covers. A card has the number of its bit in a CardSet: its index in the
/// deck, or for an added card a number that no other card of the scope has.
struct Scope {
  int cards = 6;
  CardSet deck = kWholeDeck;  ///< With the added cards.
  CardSet required;           ///< Cards of `deck` that every deal holds.
  Rules rules = Rules::kClassic;
  CardSet added;
  Deal added_cards;  ///< In the order of their numbers.

  /// Puts in count cards that the deck lacks, once. A CardSet must have room for them.
  void add(const Deal& new_cards);

  CardSet count_cards() const { return (deck & kCountCards) | added; }
  CardSet placement_cards() const { return deck - count_cards(); }
  /// No added card is among them.
  CardSet of_kind(Kind kind) const { return (deck & cards_of(kind)) - added; }

  Card card(int number) const;
  std::optional<int> number_of(Card wanted) const;
  /// In deck order, and then the added ones.
  std::vector<int> in_order(CardSet set) const;
  Deal deal(CardSet set) const;

  /// How many deals hold a given number of particular cards, besides the required ones.
  std::uint64_t deals_holding(int particular_cards) const;
  std::uint64_t deals() const { return deals_holding(0); }
};

}  // namespace playout::dimension
