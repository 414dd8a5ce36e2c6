// Science scoring in 7 Wonders. Each symbol scores its count squared, and each set of all three
// adds a bonus. Jokers, masks and swaps are chosen together for the highest total; majority cards
// then join the most numerous symbol. Every function expects a hand that passes check_limits().
#pragma once

#include <compare>
#include <string>
#include <utility>
#include <vector>

#include "solvers/science/hand.hpp"

namespace playout::science {

constexpr int points(Symbols symbols, int set_bonus = kUsualSetBonus) {
  int sum = symbols.sets() * set_bonus;
  for (const Symbol symbol : kSymbols) sum += symbols[symbol] * symbols[symbol];
  return sum;
}

/// What a hand's jokers and masks become. A mask with no card left to copy becomes nothing.
struct Choice {
  Symbols jokers;
  Symbols masks;
  Symbols swapped_from;  ///< The symbols that the swaps remove.
  Symbols swapped_to;    ///< The symbols that the swaps add.

  friend constexpr auto operator<=>(const Choice&, const Choice&) = default;
};

/// The symbols of `hand` after `choice`, before its majority cards.
constexpr Symbols chosen_symbols(const Hand& hand, const Choice& choice) {
  return hand.symbols + choice.jokers + choice.masks - choice.swapped_from + choice.swapped_to;
}

constexpr Symbols with_majority(Symbols symbols, int majority) {
  return symbols.with(symbols.longest(), majority);
}

/// The symbols that `hand` is scored on after `choice`, with its majority cards.
constexpr Symbols final_symbols(const Hand& hand, const Choice& choice) {
  return with_majority(chosen_symbols(hand, choice), hand.majority);
}

struct Solution {
  int score = 0;
  /// Every choice that reaches the score with the fewest swaps, in ascending order. It is never
  /// empty. If a joker and a swap could exchange their new symbols, the joker gets the earlier one.
  std::vector<Choice> choices;
};

/// Takes time in proportion to the number of jokers.
Solution solve(const Hand& hand);

/// The same as `solve(hand).score`, without listing the choices.
int best_score(const Hand& hand);

/// Each swap of `choice`: the symbol given up, and what it becomes.
std::vector<std::pair<Symbol, Symbol>> swaps_of(const Choice& choice);

/// `gear+compass|tablet+tablet`, with a mask's copy as `mask:gear` and a swap as
/// `swap:gear>tablet`.
std::string to_string(const std::vector<Choice>& choices);

}  // namespace playout::science
