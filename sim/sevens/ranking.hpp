#pragma once

#include <cstdint>
#include <span>

#include "sim/sevens/rules.hpp"

namespace playout::sevens {

/// A strategy as a table: it plays its playable card of the highest rank, the first among equals.
///
/// A card's rank depends on its value and on which cards beyond it, in its lanes, the player holds.
/// None of those can be played before it, so the rank is fixed at the deal.
class Ranking {
 public:
  static constexpr int kLowestScore = -127;
  static constexpr int kHighestScore = 127;
  /// A pattern is a card and those held beyond it: the bits of their values, shifted right by 1.
  static constexpr int kPatterns = 1 << kHighAce;
  static constexpr int kHighestByteRank = 255;

  PLAYOUT_ANYWHERE static int pattern_of(Card card, CardSet hand) {
    // As `outward_from`, but within one suit, which takes half the instructions.
    const int value = card.value();
    const int outward =
        (value > kSeven ? -(1 << value) : -1) & (value < kSeven ? (2 << value) - 1 : -1);
    return (values_in(hand, card.suit()) & outward) >> 1;
  }

  /// Calls `visit(card, held)` for each, where `held` is the card and the player's cards beyond it.
  /// Only clubs are visited; the other suits have the same patterns.
  template <class Visit>
  static void for_each_pattern(Rules rules, Visit visit) {
    for (const Card card : rules.deck() & CardSet::of(Suit::kClubs)) {
      const std::uint64_t beyond = ((outward_from(card) & rules.deck()) - card).bits();
      std::uint64_t subset = 0;
      do {
        visit(card, CardSet(subset) | card);
        subset = (subset - beyond) & beyond;
      } while (subset != 0);
    }
  }

  /// Tabulates `score(card, held)` for each pattern.
  template <class Score>
  Ranking(Rules rules, Score score) {
    for_each_pattern(rules, [&](Card card, CardSet held) { set(held, score(card, held)); });
  }

  /// From a rank for each of the kPatterns: at least 1, or 0 for an index that is not a pattern.
  explicit Ranking(std::span<const std::uint16_t> ranks);

  /// A copy with neighbouring ranks merged, so that none is above kHighestByteRank.
  Ranking coarsened() const;

  /// The card must be in `hand`. A rank is at least 1.
  PLAYOUT_ANYWHERE int rank(Card card, CardSet hand) const {
    const int pattern = pattern_of(card, hand);
    return highest_rank_ <= kHighestByteRank ? low_bytes_[pattern]
                                             : high_bytes_[pattern] << 8 | low_bytes_[pattern];
  }

  /// How many bytes a rank needs: 1 or 2.
  int rank_bytes() const { return highest_rank_ <= kHighestByteRank ? 1 : 2; }
  /// One byte of each pattern's rank. Byte 0 is the lowest.
  const std::uint8_t* byte_of_ranks(int byte) const {
    return byte == 0 ? &low_bytes_[0] : &high_bytes_[0];
  }

  PLAYOUT_ANYWHERE Card best(CardSet playable, CardSet hand) const {
    Card best = playable.first();
    int highest = 0;
    for (const Card card : playable) {
      const int candidate = rank(card, hand);
      best = candidate > highest ? card : best;
      highest = candidate > highest ? candidate : highest;
    }
    return best;
  }

 private:
  /// Throws std::out_of_range for a score that a byte can't hold.
  void set(CardSet held, int score);

  /// The two bytes of a rank are stored apart, so a ranking that needs one takes half the cache.
  Array<std::uint8_t, kPatterns> low_bytes_;
  Array<std::uint8_t, kPatterns> high_bytes_;
  int highest_rank_ = 0;
};

}  // namespace playout::sevens
