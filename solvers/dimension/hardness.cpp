#include "solvers/dimension/hardness.hpp"

namespace playout::dimension {
namespace {

/// With added cards, a key has no room for one bit for each card of the deck. It then holds a digit
/// of this size for each card of the deal. An added card's digit is larger than the others.
constexpr int kDigitBits = 7;

/// Reverses and inverts the bits, so that deck order becomes numeric order.
CardSet mirrored(CardSet cards) {
  CardSet image = kWholeDeck;
  for (const int card : cards) image = image - CardSet::only(kDeckSize - 1 - card);
  return image;
}

}  // namespace

std::uint64_t hardness_key(CardSet deal, int points, const Scope& scope) {
  if (scope.added.empty()) return least_hardness_key(points) | mirrored(deal).bits();
  std::uint64_t digits = 0;
  for (const int card : deal - scope.added) digits = digits << kDigitBits | card;
  for (const int card : deal& scope.added) {
    digits = digits << kDigitBits | (CardSet::kCapacity + card);
  }
  return least_hardness_key(points) | digits;
}

CardSet deal_of_key(std::uint64_t key, const Scope& scope) {
  if (scope.added.empty()) return kWholeDeck - mirrored(kWholeDeck - CardSet(key));
  CardSet deal;
  for (int i = 0; i < scope.cards; ++i, key >>= kDigitBits) {
    deal |= CardSet::only(static_cast<int>(key % CardSet::kCapacity));
  }
  return deal;
}

}  // namespace playout::dimension
