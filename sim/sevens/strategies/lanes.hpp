#pragma once

#include "sim/sevens/strategy.hpp"

namespace playout::sevens {

/// Plays first where it needs the most cards from others to reach its own. Failing that it plays
/// what helps nobody, and last what frees the fewest cards.
inline Strategy lanes(Rules rules) {
  return ranked_by(rules, [rules](Card card, CardSet held) {
    const CardSet others = (outward_from(card) & rules.deck()) - held;
    const CardSet needed = others & CardSet::values(held.first().value(), held.last().value());
    if (!needed.empty()) return needed.size();

    const CardSet neighbours = CardSet(card).one_lower() | CardSet(card).one_higher();
    return (neighbours & others).empty() ? 0 : -others.size();
  });
}

}  // namespace playout::sevens
