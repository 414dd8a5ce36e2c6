#include "solvers/dimension/families.hpp"

#include <array>
#include <cstdint>

#include <tbb/parallel_for.h>

namespace playout::dimension {
namespace {

/// The cards that come before all of `parent`, and that make a family's greatest set when added.
CardSet extensions(CardSet parent, const std::vector<Images>& card_images, const Scope& scope) {
  const Images images = images_of(parent);
  const CardSet deck = scope.placement_cards();
  CardSet found;
  for (const int card : kPlacementCards) {
    if (parent.has(card)) break;
    const CardSet child = parent | CardSet::only(card);
    bool is_greatest = true;
    bool can_be_dealt = false;
    for (int i = 0; i < kRecolourings && is_greatest; ++i) {
      const CardSet image = images[i] | card_images[card][i];
      is_greatest = image <= child;
      can_be_dealt =
          can_be_dealt || (deck.has_all(image) && (image | scope.required).size() <= scope.cards);
    }
    if (is_greatest && can_be_dealt) found |= CardSet::only(card);
  }
  return found;
}

}  // namespace

// Orderly generation (R. C. Read, 1978): if the lowest card is removed from the greatest set of a
// family, the rest is the greatest set of another family. So each family is reached exactly once.
std::vector<CardSet> list_families(const Scope& scope) {
  std::vector<Images> card_images(kDeckSize);
  for (const int card : kPlacementCards) card_images[card] = images_of(CardSet::only(card));

  std::vector<CardSet> families{CardSet()};
  std::size_t first_parent = 0;
  for (int size = 1; size <= scope.cards; ++size) {
    std::vector<CardSet> added(families.size() - first_parent);
    tbb::parallel_for(std::size_t{0}, added.size(), [&](std::size_t i) {
      added[i] = extensions(families[first_parent + i], card_images, scope);
    });
    for (const CardSet cards : added) {
      const CardSet parent = families[first_parent++];
      for (const int card : cards) families.push_back(parent | CardSet::only(card));
    }
  }
  return families;
}

std::vector<int> list_members(const Images& images, const Scope& scope) {
  // A hash set with open addressing. No image has a count card, so kCountCards marks a free slot.
  std::array<CardSet, 256> seen;
  seen.fill(kCountCards);
  const CardSet deck = scope.placement_cards();
  std::vector<int> members;
  members.reserve(kRecolourings);
  for (int i = 0; i < kRecolourings; ++i) {
    const CardSet image = images[i];
    if (!deck.has_all(image) || !image.has_all(scope.required & deck)) continue;
    std::uint8_t slot = (image.bits() * 0x9E3779B97F4A7C15U) >> 56;
    while (seen[slot] != kCountCards && seen[slot] != image) ++slot;
    if (seen[slot] != image) members.push_back(i);
    seen[slot] = image;
  }
  return members;
}

}  // namespace playout::dimension
