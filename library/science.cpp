#include "library/as_argument.hpp"
#include "solvers/science/score.hpp"

// The public header declares other things with these names, so the internal ones get aliases before
// it is included.
namespace playout::own_science {
using science::Hand, science::Symbols, science::parse_hand;
}  // namespace playout::own_science

#include "playout/science.hpp"

namespace playout::science::inline v1 {
namespace {

Symbols public_symbols(own_science::Symbols own) {
  return {own[Symbol::kTablet], own[Symbol::kGear], own[Symbol::kCompass]};
}

own_science::Hand checked(const Hand& hand) {
  const auto convert = [](Symbols symbols) {
    return own_science::Symbols(symbols.tablets, symbols.gears, symbols.compasses);
  };
  const own_science::Hand own{
      convert(hand.symbols), hand.jokers,    hand.masks, convert(hand.neighbors),
      hand.majority,         hand.set_bonus, hand.swaps};
  as_argument([&] { check_limits(own); });
  return own;
}

}  // namespace

Hand parse_hand(std::string_view cards) {
  const own_science::Hand own = as_argument([&] { return own_science::parse_hand(cards); });
  return {.symbols = public_symbols(own.symbols),
          .jokers = own.jokers,
          .masks = own.masks,
          .majority = own.majority};
}

int score(const Hand& hand) { return best_score(checked(hand)); }

Solution solve(const Hand& hand) {
  const auto own = solve(checked(hand));
  Solution solution{own.score};
  for (const auto& [jokers, masks, from, to] : own.choices) {
    solution.choices.push_back(
        {public_symbols(jokers), public_symbols(masks), public_symbols(from), public_symbols(to)});
  }
  return solution;
}

}  // namespace playout::science::inline v1
