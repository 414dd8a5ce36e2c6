#include <playout/strategy.hpp>

using namespace playout::sevens;

struct Lanes {
  static int score(Card card, const Position& position) {
    const CardSet outward = beyond(card, position.rules);
    const CardSet held = (outward & position.hand) | card;
    const CardSet others = outward - held;
    const int need = (others & CardSet::values(held.first().value(), held.last().value())).size();
    const CardSet opened = (CardSet(card).one_lower() | CardSet(card).one_higher()) & others;
    const int freed = opened.empty() ? 0 : others.size();
    return need > 0 ? need : -freed;
  }

  static Card choose(const Position& position) {
    Card best = position.playable.first();
    int highest = -52;
    for (const Card card : position.playable) {
      const int points = score(card, position);
      best = points > highest ? card : best;
      highest = points > highest ? points : highest;
    }
    return best;
  }
};

PLAYOUT_STRATEGY(Lanes)
