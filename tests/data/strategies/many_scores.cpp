#include <algorithm>

#include <playout/strategy.hpp>

using namespace playout::sevens;

struct ManyScores {
  static Card choose(const Position& position) {
    return *std::ranges::max_element(position.playable, {}, [&](Card card) {
      int cubes = 0;
      for (const Card other : beyond(card, position.rules) & position.hand) {
        cubes += other.value() * other.value() * other.value();
      }
      return cubes;
    });
  }
};

PLAYOUT_STRATEGY(ManyScores)
