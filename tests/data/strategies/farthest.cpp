#include <algorithm>
#include <cstdlib>

#include <playout/strategy.hpp>

using namespace playout::sevens;

class Farthest {
 public:
  explicit Farthest(Parameters& parameters) : reach_(parameters.number("reach", 1)) {}

  Card choose(const Position& position) const {
    return *std::ranges::max_element(
        position.playable, {}, [&](Card card) { return reach_ * std::abs(card.value() - 7); });
  }

 private:
  double reach_;
};

PLAYOUT_STRATEGY(Farthest)
