#pragma once

#include <cstdint>

#include "base/bits.hpp"

namespace playout::sevens {

enum class Suit : std::uint8_t { kClubs, kDiamonds, kHearts, kSpades };

inline constexpr int kSuits = 4;
inline constexpr int kCards = 52;
inline constexpr int kSeven = 7;
/// The value of an ace that follows the king. Otherwise it is 1.
inline constexpr int kHighAce = 14;

/// Cards sort by suit, then by value.
class Card {
 public:
  PLAYOUT_ANYWHERE constexpr Card(Suit suit, int value)
      : index_(static_cast<std::uint8_t>(static_cast<int>(suit) * 16 + value)) {}

  PLAYOUT_ANYWHERE static constexpr Card at(int index) {
    return {static_cast<Suit>(index / 16), index % 16};
  }

  PLAYOUT_ANYWHERE constexpr Suit suit() const { return static_cast<Suit>(index_ / 16); }
  PLAYOUT_ANYWHERE constexpr int value() const { return index_ % 16; }
  /// Its bit in a CardSet.
  PLAYOUT_ANYWHERE constexpr int index() const { return index_; }

  PLAYOUT_ANYWHERE friend constexpr bool operator==(Card a, Card b) { return a.index_ == b.index_; }

 private:
  std::uint8_t index_;
};

/// Sixteen bits a suit, clubs lowest, with a card at the bit of its value. Bits 0 and 15 belong to
/// no card, so a step of one value never crosses into another suit's cards.
class CardSet {
 public:
  CardSet() = default;
  PLAYOUT_ANYWHERE constexpr explicit CardSet(std::uint64_t bits) : bits_(bits) {}
  PLAYOUT_ANYWHERE constexpr CardSet(Card card) : bits_(std::uint64_t{1} << card.index()) {}

  /// The cards of every suit from value `low` to value `high`.
  PLAYOUT_ANYWHERE static constexpr CardSet values(int low, int high) {
    return CardSet(((std::uint64_t{2} << high) - (std::uint64_t{1} << low)) *
                   0x0001'0001'0001'0001);
  }
  PLAYOUT_ANYWHERE static constexpr CardSet of(Suit suit) {
    return CardSet(std::uint64_t{0x7FFE} << (static_cast<int>(suit) * 16));
  }

  PLAYOUT_ANYWHERE constexpr std::uint64_t bits() const { return bits_; }
  /// One suit's cards, each at the bit of its value.
  PLAYOUT_ANYWHERE constexpr std::uint16_t values_in(Suit suit) const {
    return static_cast<std::uint16_t>(bits_ >> (static_cast<int>(suit) * 16));
  }

  PLAYOUT_ANYWHERE constexpr bool empty() const { return bits_ == 0; }
  PLAYOUT_ANYWHERE constexpr bool contains(Card card) const { return !(*this & card).empty(); }
  PLAYOUT_ANYWHERE int size() const { return count_bits(bits_); }
  PLAYOUT_ANYWHERE Card first() const { return Card::at(lowest_bit(bits_)); }
  PLAYOUT_ANYWHERE Card last() const { return Card::at(highest_bit(bits_)); }
  /// The card that has `n` others before it.
  PLAYOUT_ANYWHERE Card nth(int n) const {
    Iterator card = begin();
    for (; n > 0; --n) ++card;
    return *card;
  }

  PLAYOUT_ANYWHERE constexpr CardSet one_higher() const { return CardSet(bits_ << 1); }
  PLAYOUT_ANYWHERE constexpr CardSet one_lower() const { return CardSet(bits_ >> 1); }

  PLAYOUT_ANYWHERE friend constexpr CardSet operator|(CardSet a, CardSet b) {
    return CardSet(a.bits_ | b.bits_);
  }
  PLAYOUT_ANYWHERE friend constexpr CardSet operator&(CardSet a, CardSet b) {
    return CardSet(a.bits_ & b.bits_);
  }
  PLAYOUT_ANYWHERE friend constexpr CardSet operator-(CardSet a, CardSet b) {
    return CardSet(a.bits_ & ~b.bits_);
  }
  PLAYOUT_ANYWHERE friend constexpr bool operator==(CardSet a, CardSet b) {
    return a.bits_ == b.bits_;
  }
  PLAYOUT_ANYWHERE constexpr CardSet& operator|=(CardSet other) { return *this = *this | other; }
  PLAYOUT_ANYWHERE constexpr CardSet& operator-=(CardSet other) { return *this = *this - other; }

  /// Walks the cards in sort order.
  struct Iterator {
    std::uint64_t rest;

    PLAYOUT_ANYWHERE Card operator*() const { return Card::at(lowest_bit(rest)); }
    PLAYOUT_ANYWHERE void operator++() { rest &= rest - 1; }
    PLAYOUT_ANYWHERE bool operator!=(Iterator other) const { return rest != other.rest; }
  };
  PLAYOUT_ANYWHERE Iterator begin() const { return {bits_}; }
  PLAYOUT_ANYWHERE static Iterator end() { return {0}; }

 private:
  std::uint64_t bits_ = 0;
};

}  // namespace playout::sevens
