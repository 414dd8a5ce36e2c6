// Defines a Sevens strategy, and measures it on all cores against a built-in one.
#include <algorithm>
#include <cstdio>

#include <playout/measure.hpp>

namespace {

using playout::Card;

/// Plays the card that has the most of our own cards waiting behind it.
playout::Move longest_queue(const playout::View& view) {
  const auto queue_behind = [&](Card card) {
    return std::ranges::count_if(view.hand, [&](Card held) {
      const bool is_below = card.value <= 7 && held.value < card.value;
      const bool is_above = card.value >= 7 && held.value > card.value;
      return held.suit == card.suit && (is_below || is_above);
    });
  };
  return std::ranges::max(view.playable, {}, queue_behind);
}

}  // namespace

int main() {
  const playout::Comparison result = playout::compare(longest_queue, "lanes", {.games = 10'000});
  const auto print = [](const char* name, playout::Interval rate) {
    std::printf("%-14s %7.4f  (95%% interval: %.4f to %.4f)\n", name, rate.value, rate.low,
                rate.high);
  };
  print("longest_queue", result.strategy.win_rate);
  print("lanes", result.baseline.win_rate);
  print("difference", result.difference);
}
