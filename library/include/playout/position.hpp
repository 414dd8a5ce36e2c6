// A position of Sevens, as bit sets. Later releases may add members at the end of Position.
#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "playout/sevens.hpp"

namespace playout::sevens::inline v1 {

using playout::Objective;
using playout::Rules;
using playout::Suit;

inline constexpr int kMostPlayers = 8;

/// Cards sort by suit, then by value.
class Card {
 public:
  /// A value outside the deck makes a card that no position holds.
  constexpr Card(Suit suit, int value)
      : index_(16 * (static_cast<int>(suit) & 3) + (value >= 0 && value < 16 ? value : 0)) {}

  constexpr Suit suit() const { return static_cast<Suit>(index_ >> 4); }
  /// From 1 (ace) to 13 (king). A high ace is 14.
  constexpr int value() const { return index_ & 15; }
  /// Its bit in a CardSet.
  constexpr int index() const { return index_; }

  friend constexpr auto operator<=>(Card, Card) = default;

 private:
  friend class CardSet;
  constexpr explicit Card(int index) : index_(index) {}

  int index_;
};

/// Sixteen bits a suit, clubs lowest, with a card at the bit of its value.
class CardSet {
 public:
  constexpr CardSet() = default;
  constexpr explicit CardSet(std::uint64_t bits) : bits_(bits) {}
  constexpr CardSet(Card card) : bits_(std::uint64_t{1} << (card.index() & 63)) {}

  /// The cards of every suit from value `low` to value `high`, both within 1 to 14.
  static constexpr CardSet values(int low, int high) {
    const std::uint64_t one_suit = ((std::uint64_t{2} << high) - 1) >> low << low;
    return CardSet(one_suit * 0x0001'0001'0001'0001);
  }
  /// With both places of the ace.
  static constexpr CardSet of(Suit suit) {
    return CardSet(std::uint64_t{0x7FFE} << (16 * static_cast<int>(suit)));
  }

  constexpr std::uint64_t bits() const { return bits_; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr int size() const { return std::popcount(bits_); }
  constexpr bool contains(Card card) const { return !(*this & card).empty(); }
  /// In sort order, of a set that is not empty.
  constexpr Card first() const { return Card(std::countr_zero(bits_)); }
  constexpr Card last() const { return Card((63 - std::countl_zero(bits_)) & 63); }

  /// Each card's neighbour in its suit.
  constexpr CardSet one_higher() const { return CardSet(bits_ << 1) & values(1, 14); }
  constexpr CardSet one_lower() const { return CardSet(bits_ >> 1) & values(1, 14); }

  friend constexpr CardSet operator|(CardSet a, CardSet b) { return CardSet(a.bits_ | b.bits_); }
  friend constexpr CardSet operator&(CardSet a, CardSet b) { return CardSet(a.bits_ & b.bits_); }
  friend constexpr CardSet operator-(CardSet a, CardSet b) { return CardSet(a.bits_ & ~b.bits_); }
  friend constexpr bool operator==(CardSet, CardSet) = default;

  /// Walks the cards in sort order.
  struct Iterator {
    using value_type = Card;
    using difference_type = std::ptrdiff_t;

    constexpr Card operator*() const { return CardSet(rest).first(); }
    constexpr Iterator& operator++() {
      rest &= rest - 1;
      return *this;
    }
    constexpr Iterator operator++(int) { return {std::exchange(rest, rest & (rest - 1))}; }
    friend constexpr bool operator==(Iterator, Iterator) = default;

    std::uint64_t rest = 0;
  };
  constexpr Iterator begin() const { return {bits_}; }
  static constexpr Iterator end() { return {}; }

 private:
  std::uint64_t bits_ = 0;
};

constexpr CardSet deck(const Rules& rules) {
  return rules.ace_high ? CardSet::values(2, 14) : CardSet::values(1, 13);
}

/// The cards of the deck that can't be played before `card`: those past it, away from the seven.
constexpr CardSet beyond(Card card, const Rules& rules) {
  const int value = card.value();
  const CardSet outward = CardSet::values(value > 7 ? value : 1, value < 7 ? value : 14);
  return (outward & CardSet::of(card.suit()) & deck(rules)) - card;
}

// NOLINTBEGIN(readability-redundant-member-init): see sevens.hpp

/// All that the player to move may know, less the order in which the cards were played.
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
  /// Fresh random bits at each turn. A strategy that takes its chance from these is repeatable.
  std::uint64_t luck = 0;

  /// These three are by seat, and zero past the last player.
  std::array<int, kMostPlayers> hand_sizes{};
  /// Forced or not.
  std::array<int, kMostPlayers> passes{};
  /// The cards that its passes prove it not to hold. Some may have been played since.
  std::array<CardSet, kMostPlayers> lacks{};
};

// NOLINTEND(readability-redundant-member-init)

}  // namespace playout::sevens::inline v1
