#include <playout/strategy.hpp>

using namespace playout::sevens;

struct First {
  static Card choose(const Position& position) { return position.playable.first(); }
};

PLAYOUT_STRATEGY(First)
