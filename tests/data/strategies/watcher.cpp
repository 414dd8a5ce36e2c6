// Its moves depend on every member of the position, as those of watcher_batch.py do.
#include <cstdint>
#include <iterator>
#include <optional>

#include <playout/strategy.hpp>

using namespace playout::sevens;

struct Watcher {
  static std::uint64_t weight_of(CardSet cards) {
    std::uint64_t weight = 0;
    for (const Card card : cards) weight += card.value() + 15 * static_cast<int>(card.suit());
    return weight;
  }

  static std::optional<Card> choose(const Position& position) {
    std::uint64_t sum = position.seat + weight_of(position.hand) + 2 * weight_of(position.table);
    for (int seat = 0; seat < position.rules.players; ++seat) {
      sum += (seat + 1) * (position.hand_sizes[seat] + 3 * position.passes[seat] +
                           weight_of(position.lacks[seat]));
    }
    sum += position.luck % 1000;
    if (position.passes_left > 0 && sum % 7 == 0) return std::nullopt;
    return *std::next(position.playable.begin(), static_cast<int>(sum % position.playable.size()));
  }
};

PLAYOUT_STRATEGY(Watcher)
