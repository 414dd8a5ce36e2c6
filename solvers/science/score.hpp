// Science scoring in 7 Wonders. Each symbol scores its count squared, and each set of all three
// adds a bonus. Jokers and masks are chosen together for the highest total; majority cards then
// join the most numerous symbol. Every function expects a hand that passes check_limits().
#pragma once

#include <compare>
#include <string>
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

  friend constexpr auto operator<=>(const Choice&, const Choice&) = default;
};

/// The symbols that `hand` is scored on after `choice`, with its majority cards.
constexpr Symbols final_symbols(const Hand& hand, const Choice& choice) {
  const Symbols chosen = hand.symbols + choice.jokers + choice.masks;
  return chosen.with(chosen.longest(), hand.majority);
}

struct Solution {
  int score = 0;
  std::vector<Choice> choices;  ///< Every choice that reaches the score, ascending; never empty.
};

/// Takes time in proportion to the number of jokers.
Solution solve(const Hand& hand);

/// The same as `solve(hand).score`, without listing the choices.
int best_score(const Hand& hand);

/// `gear+compass|tablet+tablet`, with a mask's copy written as `mask:gear`.
std::string to_string(const std::vector<Choice>& choices);

}  // namespace playout::science
