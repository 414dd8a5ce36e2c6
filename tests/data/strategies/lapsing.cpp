// Plays the card farthest from the seven. With the chance `lapse` at each turn it passes if it may,
// and otherwise plays the nearest. So two of them with small chances rarely differ.
#include <algorithm>
#include <cstdlib>
#include <optional>

#include <playout/strategy.hpp>

using namespace playout::sevens;

class Lapsing {
 public:
  explicit Lapsing(Parameters& parameters) : lapse_(parameters.number("lapse", 0)) {}

  std::optional<Card> choose(const Position& position) const {
    const auto distance = [](Card card) { return std::abs(card.value() - 7); };
    if (static_cast<double>(position.luck) >= lapse_ * 0x1p64)
      return *std::ranges::max_element(position.playable, {}, distance);
    if (position.passes_left > 0) return std::nullopt;
    return *std::ranges::min_element(position.playable, {}, distance);
  }

 private:
  double lapse_;
};

PLAYOUT_STRATEGY(Lapsing)
