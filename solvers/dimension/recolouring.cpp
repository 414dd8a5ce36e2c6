#include "solvers/dimension/recolouring.hpp"

#include <span>

#include "solvers/include/playout/permutations.hpp"

namespace playout::dimension {
namespace {

struct Tables {
  std::array<Images, kDeckSize> cards{};
  std::array<MixImages, kRecolourings> mixes{};
  std::array<std::uint8_t, Mix::kCodes> sorting{};

  Tables() {
    int recolouring = 0;
    for (const std::span<const Colour> renamed : Permutations(kColours)) {
      add(recolouring++, renamed);
    }
  }

  void add(int recolouring, std::span<const Colour> renamed) {
    for (const int index : kPlacementCards) {
      const Card card = kDeck[index];
      const Card image{card.kind, renamed[card.first], renamed[card.second]};
      cards[index][recolouring] = CardSet::only(*deck_index(image));
    }
    for (int code = 0; code < Mix::kCodes; ++code) {
      const Mix mix = Mix::from_code(code);
      Mix image;
      for (const Colour colour : kColours) image.counts[renamed[colour]] = mix[colour];
      mixes[recolouring][code] = image.code();
      if (image.code() > mixes[sorting[code]][code]) sorting[code] = recolouring;
    }
  }
};

const Tables& tables() {
  static const Tables built;
  return built;
}

}  // namespace

Images images_of(CardSet placement_cards) {
  Images images{};
  for (const int card : placement_cards) {
    const Images& of_card = tables().cards[card];
    for (int i = 0; i < kRecolourings; ++i) images[i] |= of_card[i];
  }
  return images;
}

const MixImages& mix_images(int recolouring) { return tables().mixes[recolouring]; }

int sorting_recolouring(int mix_code) { return tables().sorting[mix_code]; }

}  // namespace playout::dimension
