// The vector engine keeps a set of cards as eight bytes, a lower and an upper lane for each suit:
//
//   bit          0  1   2  3  4  5  6
//   lower lane   7  6   5  4  3  2  A
//   upper lane   8  9  10  J  Q  K  A (when high)
//
// Play moves up the bits, so doubling a lane's open card gives its next one. At most one card of a
// lane is playable, so the order of the lanes is the sort order of the playable cards.
#pragma once

#include <array>
#include <cstdint>

#include "sim/sevens/ranking.hpp"

namespace playout::sevens {

inline constexpr int kLanes = 2 * kSuits;
inline constexpr int kSevenBit = 1;
inline constexpr int kLaneBytes = 128;

constexpr bool is_lower(int lane) { return lane % 2 == 0; }

/// A short lane lacks the ace. It has six cards.
constexpr bool is_short(int lane, bool ace_high) { return is_lower(lane) == ace_high; }

constexpr int lane_of(Card card) {
  return 2 * static_cast<int>(card.suit()) + (card.value() > kSeven ? 1 : 0);
}

constexpr int bit_of(Card card) {
  return 1 << (card.value() > kSeven ? card.value() - kSeven - 1 : kSeven - card.value());
}

constexpr CardSet cards_of(int lane) {
  return CardSet::of(static_cast<Suit>(lane / 2)) &
         (is_lower(lane) ? CardSet::values(1, kSeven) : CardSet::values(kSeven + 1, kHighAce));
}

/// The cards of a lane's byte, each at the bit of its value as in a CardSet.
inline constexpr std::array<std::uint8_t, kLaneBytes> kLowerValues = [] {
  std::array<std::uint8_t, kLaneBytes> values{};
  for (int byte = 0; byte < kLaneBytes; ++byte) {
    for (int bit = 0; bit < kSeven; ++bit) values[byte] |= (byte >> bit & 1) << (kSeven - bit);
  }
  return values;
}();
constexpr unsigned upper_values(unsigned byte) { return byte << (kSeven + 1); }

/// The byte of the `cards` that are in this lane.
constexpr int lane_byte(CardSet cards, int lane) {
  const int values = values_in(cards, static_cast<Suit>(lane / 2));
  // kLowerValues reverses the order of seven bits, so it also converts the other way.
  return is_lower(lane) ? kLowerValues[values / 2 % kLaneBytes] / 2
                        : (values >> (kSeven + 1)) % kLaneBytes;
}

/// One byte of the ranks of all cards but the sevens. The index is a lane's byte that holds the
/// card and the player's cards beyond it.
struct LaneRanks {
  /// The seven's bit is left out, so the index is half the byte.
  alignas(16) std::array<std::uint8_t, kLaneBytes / 2> lower;
  alignas(16) std::array<std::uint8_t, kLaneBytes> upper;
  /// For the cards past a lane's first. The index is half the byte, plus 64 in a short lane.
  alignas(16) std::array<std::uint8_t, 96> later;

  void tabulate(const std::uint8_t* by_pattern, bool ace_high) {
    for (int byte = 0; byte < kLaneBytes; ++byte) {
      lower[byte / 2] = by_pattern[kLowerValues[byte & ~kSevenBit] >> 1];
      upper[byte] = by_pattern[upper_values(byte) >> 1];
    }
    for (std::size_t index = 0; index < later.size(); ++index) {
      const std::size_t byte = 2 * index % kLaneBytes;
      later[index] =
          is_short(0, ace_high) == (2 * index >= kLaneBytes) ? lower[byte / 2] : upper[byte];
    }
  }
};

}  // namespace playout::sevens
