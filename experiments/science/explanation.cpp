#include "experiments/science/explanation.hpp"

#include <vector>

#include <fmt/core.h>

#include "base/text.hpp"
#include "solvers/science/score.hpp"

namespace playout {
namespace {

using science::Choice;
using science::Hand;
using science::Symbol;
using science::Symbols;

std::string describe(const Hand& hand) {
  std::vector<std::string> parts;
  if (hand.symbols.total() > 0) parts.push_back(to_string(hand.symbols));
  if (hand.jokers > 0) parts.push_back(counted(hand.jokers, "joker"));
  if (hand.masks > 0) parts.push_back(counted(hand.masks, "mask"));
  if (hand.swaps > 0) parts.push_back(counted(hand.swaps, "swap"));
  if (hand.majority > 0) parts.push_back(counted(hand.majority, "majority card"));
  return parts.empty() ? "No cards" : join(parts, ", ");
}

std::string describe(const Hand& hand, const Choice& choice) {
  std::vector<std::string> parts;
  if (hand.jokers > 0) parts.push_back("jokers as " + to_string(choice.jokers));
  if (hand.masks > 0) parts.push_back("masks copy " + to_string(choice.masks));
  if (choice.swapped_from.total() > 0) {
    parts.push_back(fmt::format("swap {} for {}", to_string(choice.swapped_from),
                                to_string(choice.swapped_to)));
  } else if (hand.swaps > 0) {
    parts.emplace_back("swap nothing");
  }
  if (hand.majority > 0) {
    const Symbol longest = chosen_symbols(hand, choice).longest();
    parts.push_back("majority adds " + to_string(Symbols().with(longest, hand.majority)));
  }
  return join(parts, "; ");
}

}  // namespace

std::string explain_score(const Hand& hand) {
  const science::Solution best = solve(hand);
  std::string text = fmt::format("{}: {}\n", describe(hand), counted(best.score, "point"));
  for (const Choice& choice : best.choices) {
    const std::string use = describe(hand, choice);
    const char* const rank = &choice == best.choices.data() ? "Best" : "As good";
    if (!use.empty()) text += fmt::format("\n{}: {}\n", rank, use);

    const auto add_line = [&](const std::string& what, int count, int each) {
      text += fmt::format("  {:<14}{:>4} x {:<4}= {:>3}\n", what, count, each, count * each);
    };
    const Symbols held = final_symbols(hand, choice);
    for (const Symbol symbol : science::kSymbols) {
      const int count = held[symbol];
      add_line(fmt::format("{} {}", count, name(symbol, count)), count, count);
    }
    add_line(counted(held.sets(), "set"), held.sets(), hand.set_bonus);
  }
  return text;
}

}  // namespace playout
