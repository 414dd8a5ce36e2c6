// A position strategy in C++: keep shut the lanes in which others have the most cards to play.
#include <algorithm>

#include <playout/strategy.hpp>

using namespace playout::sevens;

class Blocker {
 public:
  explicit Blocker(Parameters& parameters) : own_(parameters.number("own", 2)) {}

  Card choose(const Position& position) const {
    return *std::ranges::max_element(position.playable, {}, [&](Card card) {
      const CardSet behind = beyond(card, position.rules);
      return own_ * (behind & position.hand).size() - (behind - position.hand).size();
    });
  }

 private:
  double own_;
};

PLAYOUT_STRATEGY(Blocker)
