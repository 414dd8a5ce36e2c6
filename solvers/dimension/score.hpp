// What each card asks, and what a board scores.
#pragma once

#include <algorithm>
#include <compare>

#include "solvers/dimension/board.hpp"

namespace playout::dimension {

inline constexpr int kMissPenalty = 2;

struct Score {
  int points = 0;
  bool flag = false;  ///< The bonus token: every card is met, and all five colours are used.

  constexpr auto operator<=>(const Score&) const = default;
};

constexpr Score score_of(Mix mix, int missed_cards, Rules rules) {
  const int points = mix.spheres() - kMissPenalty * missed_cards;
  return {.points = rules == Rules::kClassic ? std::max(points, 0) : points,
          .flag = missed_cards == 0 && mix.has_every_colour()};
}

constexpr bool meets_count_card(Mix mix, Card card, bool partner_is_dealt) {
  if (partner_is_dealt) return mix[card.first] == 3;
  switch (card.kind) {
    case Kind::kCount1:
      return mix[card.first] == 1;
    case Kind::kCount2:
      return mix[card.first] == 2;
    case Kind::kSumCount:
      return mix[card.first] + mix[card.second] == card.total;
    default:
      return mix[card.first] > mix[card.second];
  }
}

/// Where a below or above card lets its colour sit, on a board that fills `shape`.
inline Places allowed_places(Kind kind, Places shape, Rules rules) {
  if (kind == Kind::kAbove) return shape & ~beneath(shape);
  return rules == Rules::kClassic ? beneath(shape) : shape & kBottomLevel;
}

/// The board may be unfinished, if it has all the spheres of the card's colours. `shape` is the
/// places that the finished board fills.
inline bool meets_placement_card(const Board& board, Places shape, Card card, Rules rules) {
  const Places first = board[card.first];
  const Places second = board[card.second];
  switch (card.kind) {
    case Kind::kAdjacent:
      return first == 0 || second == 0 ||
             ((first & ~touching(second)) | (second & ~touching(first))) == 0;
    case Kind::kNotAdjacent:
      return (first & touching(second)) == 0;
    default:
      return lies_within(first, allowed_places(card.kind, shape, rules));
  }
}

bool partner_is_dealt(Card card, const Deal& deal);

/// Whether the board meets `card`, which is one of `deal`.
bool meets(const Board& board, Card card, const Deal& deal, Rules rules);

Score score(const Board& board, const Deal& deal, Rules rules = Rules::kClassic);

}  // namespace playout::dimension
