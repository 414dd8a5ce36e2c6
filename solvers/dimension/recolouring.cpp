#include "solvers/dimension/recolouring.hpp"

#include <span>

#include "base/lists.hpp"
#include "solvers/include/playout/permutations.hpp"

namespace playout::dimension {
namespace {

/// For each colour, the next in the colour cycle.
constexpr std::array kNextColour{kWhite, kOrange, kGreen, kBlack, kBlue};

struct Tables {
  std::array<Images, kDeckSize> cards{};
  std::array<MixImages, kRecolourings> mixes{};
  std::array<std::uint8_t, Mix::kCodes> sorting{};
  std::array<std::uint8_t, kRecolourings> cycled{};

  Tables() {
    int recolouring = 0;
    const Permutations<Colour> all(kColours);
    for (const std::span<const Colour> renamed : all) {
      cycled[recolouring] =
          all.rank(list_of(renamed, [](Colour colour) { return kNextColour[colour]; }));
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

int next_in_cycle(int deck_card) {
  static constexpr auto kNext = [] {
    std::array<int, kDeckSize> next{};
    for (int index = 0; index < kDeckSize; ++index) {
      const Card card = kDeck[index];
      next[index] = *deck_index({card.kind, kNextColour[card.first], kNextColour[card.second]});
    }
    return next;
  }();
  return kNext[deck_card];
}

CardSet next_in_cycle(CardSet deck_cards) {
  CardSet image;
  for (const int card : deck_cards) image |= CardSet::only(next_in_cycle(card));
  return image;
}

const std::array<std::uint8_t, kRecolourings>& cycled_recolourings() { return tables().cycled; }

int sorting_recolouring(int mix_code) { return tables().sorting[mix_code]; }

}  // namespace playout::dimension
