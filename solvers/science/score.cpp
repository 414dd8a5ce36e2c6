#include "solvers/science/score.hpp"

#include <algorithm>

namespace playout::science {
namespace {

/// Visits each way to take `count` of the `offered` symbols.
template <typename Visit>
void for_each_subset(Symbols offered, int count, Visit visit) {
  for (int tablets = 0; tablets <= std::min(count, offered[Symbol::kTablet]); ++tablets) {
    for (int gears = 0; gears <= std::min(count - tablets, offered[Symbol::kGear]); ++gears) {
      const int compasses = count - tablets - gears;
      if (compasses <= offered[Symbol::kCompass]) visit(Symbols(tablets, gears, compasses));
    }
  }
}

/// Visits ways to add `jokers` to `held`. They include every best way, and may repeat.
///
/// Take a best way, and let it end with s sets. Among the ways with at least s sets, the score
/// apart from the bonus is strictly convex, with or without majority cards, so it peaks only at a
/// corner: each symbol is filled up to s, and all other jokers go to one symbol.
template <typename Visit>
void for_each_corner(Symbols held, int jokers, Visit visit) {
  for (int sets = held.sets();; ++sets) {
    Symbols filling;
    for (const Symbol s : kSymbols) filling = filling.with(s, std::max(0, sets - held[s]));
    const int spare = jokers - filling.total();
    if (spare < 0) return;
    for (const Symbol symbol : kSymbols) visit(filling.with(symbol, spare));
  }
}

/// Like a Choice, but `added` does not yet say which symbols come from jokers and which from swaps.
struct Candidate {
  Symbols masks;
  Symbols removed;
  Symbols added;
};

/// Visits candidates with their scores. They include every best candidate, and may repeat.
///
/// A swap removes a symbol and acts as one more joker. It may remove a mask's copy. It never needs
/// to remove a joker's symbol, since that joker could have become the new symbol directly.
template <typename Visit>
void for_each_candidate(const Hand& hand, Visit visit) {
  // One more symbol always adds points, so every mask copies a card if one is left.
  for_each_subset(hand.neighbors, std::min(hand.masks, hand.neighbors.total()), [&](Symbols masks) {
    const Symbols held = hand.symbols + masks;
    for (int swaps = 0; swaps <= hand.swaps; ++swaps) {
      for_each_subset(held, swaps, [&](Symbols removed) {
        for_each_corner(held - removed, hand.jokers + swaps, [&](Symbols added) {
          const Symbols scored = with_majority(held - removed + added, hand.majority);
          visit(Candidate{masks, removed, added}, points(scored, hand.set_bonus));
        });
      });
    }
  });
}

Choice to_choice(const Candidate& candidate, int jokers) {
  Choice choice{.masks = candidate.masks, .swapped_from = candidate.removed};
  for (const Symbol symbol : kSymbols) {
    const int left = jokers - choice.jokers.total();
    choice.jokers = choice.jokers.with(symbol, std::min(left, candidate.added[symbol]));
  }
  choice.swapped_to = candidate.added - choice.jokers;
  return choice;
}

std::vector<Symbol> list_symbols(Symbols symbols) {
  std::vector<Symbol> list;
  for (const Symbol symbol : kSymbols) list.insert(list.end(), symbols[symbol], symbol);
  return list;
}

}  // namespace

Solution solve(const Hand& hand) {
  Solution best;
  int fewest_swaps = 0;
  for_each_candidate(hand, [&](const Candidate& candidate, int score) {
    const int swaps = candidate.removed.total();
    const auto order = std::pair(score, -swaps) <=> std::pair(best.score, -fewest_swaps);
    if (std::is_lt(order)) return;
    if (std::is_gt(order)) best.choices.clear();
    best.score = score;
    fewest_swaps = swaps;
    const Choice choice = to_choice(candidate, hand.jokers);
    const auto place = std::ranges::lower_bound(best.choices, choice);
    if (place == best.choices.end() || *place != choice) best.choices.insert(place, choice);
  });
  return best;
}

int best_score(const Hand& hand) {
  int best = 0;
  for_each_candidate(hand, [&](const Candidate&, int score) { best = std::max(best, score); });
  return best;
}

std::vector<std::pair<Symbol, Symbol>> swaps_of(const Choice& choice) {
  const std::vector<Symbol> from = list_symbols(choice.swapped_from);
  const std::vector<Symbol> to = list_symbols(choice.swapped_to);
  std::vector<std::pair<Symbol, Symbol>> swaps(from.size());
  for (std::size_t i = 0; i < swaps.size(); ++i) swaps[i] = {from[i], to[i]};
  return swaps;
}

std::string to_string(const std::vector<Choice>& choices) {
  std::string text;
  const auto append = [&](std::string_view prefix, Symbol symbol) -> std::string& {
    if (!text.empty() && text.back() != '|') text += '+';
    return text.append(prefix).append(name(symbol));
  };
  for (const Choice& choice : choices) {
    if (!text.empty()) text += '|';
    for (const Symbol symbol : list_symbols(choice.jokers)) append("", symbol);
    for (const Symbol symbol : list_symbols(choice.masks)) append("mask:", symbol);
    for (const auto& [from, to] : swaps_of(choice))
      append("swap:", from).append(">").append(name(to));
  }
  return text;
}

}  // namespace playout::science
