#include "solvers/science/score.hpp"

#include <algorithm>

namespace playout::science {
namespace {

template <typename Visit>
void for_each_use_of_masks(const Hand& hand, Visit visit) {
  const Symbols& offered = hand.neighbors;
  // A further symbol always scores, so no mask stays idle while a card is left to copy.
  const int used = std::min(hand.masks, offered.total());
  for (int tablets = 0; tablets <= std::min(used, offered[Symbol::kTablet]); ++tablets) {
    for (int gears = 0; gears <= std::min(used - tablets, offered[Symbol::kGear]); ++gears) {
      const int compasses = used - tablets - gears;
      if (compasses <= offered[Symbol::kCompass]) visit(Symbols(tablets, gears, compasses));
    }
  }
}

/// Visits, with its score, every best choice and some others, perhaps more than once.
///
/// Take a best choice, and let it end with s sets. Among the choices with at least s sets, the
/// score apart from the bonus is strictly convex, with or without majority cards, so it peaks only
/// at a corner: each symbol is filled up to s, and all other jokers go to one symbol.
template <typename Visit>
void for_each_candidate(const Hand& hand, Visit visit) {
  for_each_use_of_masks(hand, [&](Symbols masks) {
    const Symbols held = hand.symbols + masks;
    for (int sets = held.sets();; ++sets) {
      Symbols filling;
      for (const Symbol s : kSymbols) filling = filling.with(s, std::max(0, sets - held[s]));
      const int spare = hand.jokers - filling.total();
      if (spare < 0) return;
      for (const Symbol symbol : kSymbols) {
        const Choice choice{.jokers = filling.with(symbol, spare), .masks = masks};
        visit(choice, points(final_symbols(hand, choice), hand.set_bonus));
      }
    }
  });
}

void append_names(std::string& text, Symbols symbols, std::string_view prefix) {
  for (const Symbol symbol : kSymbols) {
    for (int i = 0; i < symbols[symbol]; ++i) {
      if (!text.empty() && text.back() != '|') text += '+';
      text.append(prefix).append(name(symbol));
    }
  }
}

}  // namespace

Solution solve(const Hand& hand) {
  Solution best;
  for_each_candidate(hand, [&](const Choice& choice, int score) {
    if (score < best.score) return;
    if (score > best.score) best.choices.clear();
    best.score = score;
    const auto place = std::ranges::lower_bound(best.choices, choice);
    if (place == best.choices.end() || *place != choice) best.choices.insert(place, choice);
  });
  return best;
}

int best_score(const Hand& hand) {
  int best = 0;
  for_each_candidate(hand, [&](const Choice&, int score) { best = std::max(best, score); });
  return best;
}

std::string to_string(const std::vector<Choice>& choices) {
  std::string text;
  for (const Choice& choice : choices) {
    if (!text.empty()) text += '|';
    append_names(text, choice.jokers, "");
    append_names(text, choice.masks, "mask:");
  }
  return text;
}

}  // namespace playout::science
