#pragma once

#include <cstdint>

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

  /// Tabulates `score(card, held)`, where `held` is the card and the player's cards beyond it. Only
  /// clubs are asked about; the other suits rank alike.
  template <class Score>
  Ranking(Rules rules, Score score) {
    for (const Card card : rules.deck() & CardSet::of(Suit::kClubs)) {
      const std::uint64_t beyond = ((outward_from(card) & rules.deck()) - card).bits();
      std::uint64_t subset = 0;
      do {
        const CardSet held = CardSet(subset) | card;
        set(held, score(card, held));
        subset = (subset - beyond) & beyond;
      } while (subset != 0);
    }
  }

  /// From 1 to 255, for a card in `hand`.
  PLAYOUT_ANYWHERE int rank(Card card, CardSet hand) const {
    return rank_of_innermost((hand & outward_from(card)).values_in(card.suit()));
  }

  /// The rank of the card nearest the seven, given the bits of its value and of those held beyond.
  PLAYOUT_ANYWHERE std::uint8_t rank_of_innermost(unsigned values) const {
    return ranks_[static_cast<int>(values >> 1)];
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

  Array<std::uint8_t, 1 << kHighAce> ranks_;
};

}  // namespace playout::sevens
