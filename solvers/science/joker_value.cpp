#include "solvers/science/joker_value.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "solvers/science/score.hpp"

namespace playout::science {
namespace {

int score_with(Hand hand, Symbols symbols, int jokers) {
  hand.symbols = symbols;
  hand.jokers = jokers;
  return best_score(hand);
}

std::uint64_t ways_to_draw(Symbols drawn, Symbols pool) {
  std::uint64_t ways = 1;
  for (const Symbol symbol : kSymbols) {
    for (int i = 0; i < drawn[symbol]; ++i) ways = ways * (pool[symbol] - i) / (i + 1);
  }
  return ways;
}

void add_draws(DrawTally& tally, const Hand& hand, std::uint64_t ways) {
  const Solution best = solve(hand);
  tally.draws += ways;
  tally.score += ways * best.score;
  tally.gain += ways * joker_gain(hand);
  tally.last_joker += ways * last_joker_value(hand);

  const auto adds_set = [&](const Choice& choice) {
    return chosen_symbols(hand, choice).sets() > (hand.symbols + choice.masks).sets();
  };
  if (std::ranges::all_of(best.choices, adds_set)) {
    tally.complete_set += ways;
  } else if (std::ranges::none_of(best.choices, adds_set)) {
    tally.extend_longest += ways;
  } else {
    tally.either += ways;
  }
}

}  // namespace

int joker_gain(const Hand& hand) { return best_score(hand) - score_with(hand, hand.symbols, 0); }

int last_joker_value(const Hand& hand) {
  return best_score(hand) - score_with(hand, hand.symbols, std::max(0, hand.jokers - 1));
}

int draw_value(const Hand& hand, Symbol symbol) {
  return score_with(hand, hand.symbols.with(symbol), hand.jokers) - best_score(hand);
}

int one_at_a_time_loss(const Hand& hand) {
  std::set<Symbols> reached = {hand.symbols};
  for (int placed = 0; placed < hand.jokers; ++placed) {
    std::set<Symbols> next;
    for (const Symbols held : reached) {
      const int best = score_with(hand, held, 1);
      for (const Symbol symbol : kSymbols) {
        if (score_with(hand, held.with(symbol), 0) == best) next.insert(held.with(symbol));
      }
    }
    reached = std::move(next);
  }
  int luckiest = 0;
  for (const Symbols held : reached) luckiest = std::max(luckiest, score_with(hand, held, 0));
  return best_score(hand) - luckiest;
}

DrawTally tally_draws(Hand hand, Symbols pool, int cards) {
  DrawTally tally;
  for (int tablets = 0; tablets <= pool[Symbol::kTablet]; ++tablets) {
    for (int gears = 0; gears <= pool[Symbol::kGear]; ++gears) {
      const int compasses = cards - tablets - gears;
      if (compasses < 0 || compasses > pool[Symbol::kCompass]) continue;
      hand.symbols = Symbols(tablets, gears, compasses);
      add_draws(tally, hand, ways_to_draw(hand.symbols, pool));
    }
  }
  return tally;
}

}  // namespace playout::science
