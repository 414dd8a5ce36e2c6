// Plays the card farthest from the seven, as long as `rate` is within a factor of `slack` of 0.003.
// Otherwise it plays the nearest, which is much worse.
#include <algorithm>
#include <cstdlib>

#include <playout/strategy.hpp>

using namespace playout::sevens;

class Peak {
 public:
  explicit Peak(Parameters& parameters) {
    const double ratio = parameters.number("rate", 0.003) / 0.003;
    sign_ = std::max(ratio, 1 / ratio) <= parameters.number("slack", 1) ? 1 : -1;
  }

  Card choose(const Position& position) const {
    return *std::ranges::max_element(position.playable, {},
                                     [&](Card card) { return sign_ * std::abs(card.value() - 7); });
  }

 private:
  int sign_;
};

PLAYOUT_STRATEGY(Peak)
