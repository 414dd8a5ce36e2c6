// A card of Sevens, and a set of cards as 64 bits. Strategies and playout's own engines both use
// them.
#pragma once

#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>

#include "suit.hpp"

// Only playout's GPU kernel defines PLAYOUT_CARDS_ON_GPU. nvcc miscompiles <bit> in device code, so
// the members that count or find bits use CUDA's intrinsics there.
#ifdef PLAYOUT_CARDS_ON_GPU
#define PLAYOUT_CONSTEXPR __host__ __device__ constexpr
#else
#define PLAYOUT_CONSTEXPR constexpr
#endif

namespace playout::sevens::inline v1 {

using playout::Suit;

/// Cards sort by suit, then by value.
class Card {
 public:
  /// A value outside the deck makes a card that no position holds.
  PLAYOUT_CONSTEXPR Card(Suit suit, int value)
      : index_(16 * (static_cast<int>(suit) & 3) + (value >= 0 && value < 16 ? value : 0)) {}
  /// The card with this `index()`.
  static PLAYOUT_CONSTEXPR Card at(int index) { return Card(index); }

  PLAYOUT_CONSTEXPR Suit suit() const { return static_cast<Suit>(index_ >> 4); }
  /// From 1 (ace) to 13 (king). A high ace is 14.
  PLAYOUT_CONSTEXPR int value() const { return index_ & 15; }
  /// The number of its bit in a CardSet, from 0 to 63.
  PLAYOUT_CONSTEXPR int index() const { return index_; }

  friend PLAYOUT_CONSTEXPR bool operator==(Card a, Card b) { return a.index_ == b.index_; }
  friend constexpr auto operator<=>(Card, Card) = default;

 private:
  PLAYOUT_CONSTEXPR explicit Card(int index) : index_(index) {}

  int index_;
};

/// Sixteen bits a suit, clubs lowest, with a card at the bit of its value.
class CardSet {
 public:
  constexpr CardSet() = default;
  PLAYOUT_CONSTEXPR explicit CardSet(std::uint64_t bits) : bits_(bits) {}
  PLAYOUT_CONSTEXPR CardSet(Card card) : bits_(std::uint64_t{1} << (card.index() & 63)) {}

  /// The cards of every suit from value `low` to value `high`, both within 1 to 14.
  static PLAYOUT_CONSTEXPR CardSet values(int low, int high) {
    const std::uint64_t one_suit = ((std::uint64_t{2} << high) - 1) >> low << low;
    return CardSet(one_suit * 0x0001'0001'0001'0001);
  }
  /// The cards of one suit, with both the low and the high ace.
  static PLAYOUT_CONSTEXPR CardSet of(Suit suit) {
    return CardSet(std::uint64_t{0x7FFE} << (16 * static_cast<int>(suit)));
  }

  PLAYOUT_CONSTEXPR std::uint64_t bits() const { return bits_; }
  PLAYOUT_CONSTEXPR bool empty() const { return bits_ == 0; }
  PLAYOUT_CONSTEXPR bool contains(Card card) const { return !(*this & card).empty(); }

  PLAYOUT_CONSTEXPR int size() const {
#if defined(PLAYOUT_CARDS_ON_GPU) && defined(__CUDA_ARCH__)
    return __popcll(bits_);
#elif defined(__x86_64__) && !defined(__POPCNT__)
    // Baseline x86-64 has no instruction for this, and std::popcount would call a library.
    const std::uint64_t by_two = bits_ - (bits_ >> 1 & 0x5555'5555'5555'5555);
    const std::uint64_t by_four =
        (by_two & 0x3333'3333'3333'3333) + (by_two >> 2 & 0x3333'3333'3333'3333);
    const std::uint64_t by_byte = (by_four + (by_four >> 4)) & 0x0F0F'0F0F'0F0F'0F0F;
    return static_cast<int>(by_byte * 0x0101'0101'0101'0101 >> 56);
#else
    return std::popcount(bits_);
#endif
  }

  /// The first and the last card in sort order. The set must not be empty.
#if defined(PLAYOUT_CARDS_ON_GPU) && defined(__CUDA_ARCH__)
  PLAYOUT_CONSTEXPR Card first() const { return Card::at(__ffsll(bits_) - 1); }
  PLAYOUT_CONSTEXPR Card last() const { return Card::at(63 - __clzll(bits_)); }
#else
  PLAYOUT_CONSTEXPR Card first() const { return Card::at(std::countr_zero(bits_)); }
  PLAYOUT_CONSTEXPR Card last() const { return Card::at((63 - std::countl_zero(bits_)) & 63); }
#endif
  /// The card that has `n` others before it. `n` must be less than `size()`.
  PLAYOUT_CONSTEXPR Card nth(int n) const {
    Iterator card = begin();
    for (; n > 0; --n) ++card;
    // Saves the test for an empty set that baseline x86-64 would make in `first`.
    if (card.rest == 0) __builtin_unreachable();
    return *card;
  }

  /// Each card's neighbour in its suit.
  PLAYOUT_CONSTEXPR CardSet one_higher() const { return CardSet(bits_ << 1) & values(1, 14); }
  PLAYOUT_CONSTEXPR CardSet one_lower() const { return CardSet(bits_ >> 1) & values(1, 14); }

  friend PLAYOUT_CONSTEXPR CardSet operator|(CardSet a, CardSet b) {
    return CardSet(a.bits_ | b.bits_);
  }
  friend PLAYOUT_CONSTEXPR CardSet operator&(CardSet a, CardSet b) {
    return CardSet(a.bits_ & b.bits_);
  }
  friend PLAYOUT_CONSTEXPR CardSet operator-(CardSet a, CardSet b) {
    return CardSet(a.bits_ & ~b.bits_);
  }
  friend PLAYOUT_CONSTEXPR bool operator==(CardSet a, CardSet b) { return a.bits_ == b.bits_; }

  /// Walks the cards in sort order.
  struct Iterator {
    using value_type = Card;
    using difference_type = std::ptrdiff_t;

    PLAYOUT_CONSTEXPR Card operator*() const { return CardSet(rest).first(); }
    PLAYOUT_CONSTEXPR Iterator& operator++() {
      rest &= rest - 1;
      return *this;
    }
    PLAYOUT_CONSTEXPR Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }
    friend PLAYOUT_CONSTEXPR bool operator==(Iterator a, Iterator b) { return a.rest == b.rest; }

    std::uint64_t rest = 0;
  };
  PLAYOUT_CONSTEXPR Iterator begin() const { return {bits_}; }
  static PLAYOUT_CONSTEXPR Iterator end() { return {}; }

 private:
  std::uint64_t bits_ = 0;
};

}  // namespace playout::sevens::inline v1

#undef PLAYOUT_CONSTEXPR
