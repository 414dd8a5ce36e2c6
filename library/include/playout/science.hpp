// Science scoring in 7 Wonders, with the jokers chosen together.
//
//   score({.symbols = {.tablets = 1, .gears = 1, .compasses = 2}, .jokers = 2})   // 26
//
// Each function throws std::invalid_argument for bad text, or for a count that is negative or past
// the program's limits. Set members by name, since later releases may add some.
#pragma once

#include <string_view>
#include <vector>

namespace playout::science::inline v1 {

// NOLINTBEGIN(readability-redundant-member-init): see sevens.hpp

struct Symbols {
  int tablets = 0;
  int gears = 0;
  int compasses = 0;

  friend bool operator==(const Symbols&, const Symbols&) = default;
};

struct Hand {
  Symbols symbols{};
  /// Each joker becomes any symbol.
  int jokers = 0;
  /// Each mask copies a different green card of the two neighbours, whose symbols are in
  /// `neighbors`.
  int masks = 0;
  Symbols neighbors{};
  /// Each majority card adds one to the most numerous symbol, after the jokers, masks and swaps.
  int majority = 0;
  int set_bonus = 7;
  /// Each swap may turn one symbol into another, after the jokers and masks.
  int swaps = 0;
};

/// What the jokers and the masks become, and what the swaps turn into what.
struct Choice {
  Symbols jokers{};
  Symbols masks{};
  Symbols swapped_from{};
  Symbols swapped_to{};
};

struct Solution {
  int score = 0;
  /// Every choice that reaches the score with the fewest swaps; never empty.
  std::vector<Choice> choices{};
};

// NOLINTEND(readability-redundant-member-init)

/// Accepts the same text as the program: "tablet tablet gear joker", "2 tablets, 1 gear" or "TTG".
Hand parse_hand(std::string_view cards);

int score(const Hand& hand);
Solution solve(const Hand& hand);

}  // namespace playout::science::inline v1
