#pragma once

#include "sim/sevens/strategy.hpp"

namespace playout::sevens {

/// Plays in the lane where it needs the most cards from others to reach its own. If it needs none,
/// it plays a card that helps nobody, or else the card that frees the fewest cards of others.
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
