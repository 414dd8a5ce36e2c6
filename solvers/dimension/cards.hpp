// Dimension: stack up to 11 spheres, of five colours and three of each, so as to meet the cards
// dealt. A sphere scores a point and a missed card costs two. docs/dimension.md has the rules.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

namespace playout::dimension {

/// Their order breaks ties between boards with the same score.
enum Colour : std::uint8_t { kBlack, kWhite, kBlue, kGreen, kOrange };
inline constexpr std::array kColours{kBlack, kWhite, kBlue, kGreen, kOrange};
inline constexpr int kSpheresPerColour = 3;

/// The first four kinds are *count cards*, decided by how many spheres of each colour are used.
/// The others are *placement cards*.
enum class Kind : std::uint8_t {
  kCount1,
  kCount2,
  kSumCount,
  kGreaterThan,
  kAdjacent,
  kNotAdjacent,
  kBelow,
  kAbove,
};

inline constexpr int kKinds = 8;

/// The total that every sum card of the deck asks for.
inline constexpr int kUsualTotal = 4;
inline constexpr int kLargestTotal = 2 * kSpheresPerColour;

struct Card {
  Kind kind;
  Colour first;
  Colour second;                     ///< The same as `first` on a card about one colour.
  std::uint8_t total = kUsualTotal;  ///< What a sum card asks for.

  constexpr bool is_count() const { return kind <= Kind::kGreaterThan; }

  /// Only a greater-than card cares about the order of its colours.
  friend constexpr bool operator==(Card a, Card b) {
    const bool same = a.first == b.first && a.second == b.second;
    const bool swapped = a.first == b.second && a.second == b.first;
    return a.kind == b.kind && a.total == b.total &&
           (same || (swapped && a.kind != Kind::kGreaterThan));
  }
};

/// "Exactly one" and "exactly two" of a colour are partners: dealt together, they act as one card
/// that asks for three.
constexpr std::optional<Card> partner(Card card) {
  if (card.kind > Kind::kCount2) return std::nullopt;
  return Card{card.kind == Kind::kCount1 ? Kind::kCount2 : Kind::kCount1, card.first, card.first};
}

/// Different cards, in any order. They need not be in the deck.
using Deal = std::vector<Card>;

inline constexpr int kDeckSize = 60;

/// The order of this array is called "deck order".
inline constexpr std::array<Card, kDeckSize> kDeck = [] {
  std::array<Card, kDeckSize> deck{};
  int size = 0;
  const auto add_singles = [&](Kind kind) {
    for (const Colour colour : kColours) deck[size++] = {kind, colour, colour};
  };
  const auto add_ring = [&](Kind kind, const std::array<Colour, 5>& ring) {
    for (int i = 0; i < 5; ++i) deck[size++] = {kind, ring[i], ring[(i + 1) % 5]};
  };
  const auto add_pairs = [&](Kind kind) {
    for (int i = 0; i < 5; ++i) {
      for (int j = i; j < 5; ++j) deck[size++] = {kind, kColours[i], kColours[j]};
    }
  };
  add_singles(Kind::kCount1);
  add_singles(Kind::kCount2);
  add_ring(Kind::kSumCount, {kBlack, kWhite, kOrange, kBlue, kGreen});
  add_ring(Kind::kGreaterThan, {kWhite, kGreen, kOrange, kBlack, kBlue});
  add_pairs(Kind::kAdjacent);
  add_pairs(Kind::kNotAdjacent);
  add_singles(Kind::kBelow);
  add_singles(Kind::kAbove);
  return deck;
}();

/// The card's position in the deck, if the deck has it.
constexpr std::optional<int> deck_index(Card card) {
  const auto index = std::ranges::find(kDeck, card) - kDeck.begin();
  return index < kDeckSize ? std::optional<int>(index) : std::nullopt;
}

/// Cards of the deck: bit `i` stands for `kDeck[i]`. Iterating gives their indices, ascending.
class CardSet {
 public:
  static constexpr int kCapacity = 64;

  struct Iterator {
    std::uint64_t rest;

    constexpr int operator*() const { return std::countr_zero(rest); }
    constexpr void operator++() { rest &= rest - 1; }
    constexpr bool operator==(const Iterator&) const = default;
  };

  constexpr CardSet() = default;
  constexpr explicit CardSet(std::uint64_t bits) : bits_(bits) {}
  static constexpr CardSet only(int index) { return CardSet(std::uint64_t{1} << index); }
  static constexpr CardSet before(int index) { return CardSet(only(index).bits_ - 1); }

  /// That card and all the cards before it.
  static constexpr CardSet through(int index) { return before(index) | only(index); }

  constexpr std::uint64_t bits() const { return bits_; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr int size() const { return std::popcount(bits_); }
  constexpr bool has(int index) const { return ((bits_ >> index) & 1U) != 0; }
  constexpr bool has_all(CardSet other) const { return (other - *this).empty(); }
  constexpr Iterator begin() const { return {bits_}; }
  static constexpr Iterator end() { return {0}; }

  constexpr CardSet operator|(CardSet other) const { return CardSet(bits_ | other.bits_); }
  constexpr CardSet operator&(CardSet other) const { return CardSet(bits_ & other.bits_); }
  constexpr CardSet operator-(CardSet other) const { return CardSet(bits_ & ~other.bits_); }
  constexpr CardSet& operator|=(CardSet other) { return *this = *this | other; }
  constexpr auto operator<=>(const CardSet&) const = default;

  /// The cards, in deck order.
  Deal deal() const {
    Deal cards;
    for (const int index : *this) cards.push_back(kDeck[index]);
    return cards;
  }

 private:
  std::uint64_t bits_ = 0;
};

inline constexpr int kFirstPlacementCard = 20;
inline constexpr CardSet kWholeDeck = CardSet::before(kDeckSize);
inline constexpr CardSet kCountCards = CardSet::before(kFirstPlacementCard);
inline constexpr CardSet kPlacementCards = kWholeDeck - kCountCards;

constexpr CardSet cards_of(Kind kind) {
  CardSet cards;
  for (const int index : kWholeDeck) {
    if (kDeck[index].kind == kind) cards |= CardSet::only(index);
  }
  return cards;
}

/// Whether `a` sorts before `b` when each is listed in deck order. They must have the same size.
constexpr bool in_deck_order(CardSet a, CardSet b) {
  return a != b && a.has(*((a - b) | (b - a)).begin());
}

}  // namespace playout::dimension
