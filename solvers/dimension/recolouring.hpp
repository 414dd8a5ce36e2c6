// A recolouring is one of the 120 ways to rename the colours. It turns placement cards into other
// placement cards, their *image*. A fact about some cards and a mix is true of all their images.
#pragma once

#include <array>
#include <cstdint>

#include "solvers/dimension/board.hpp"

namespace playout::dimension {

/// Recolouring number 0 leaves every colour unchanged.
inline constexpr int kRecolourings = 120;

/// The image of some placement cards under each recolouring.
using Images = std::array<CardSet, kRecolourings>;
Images images_of(CardSet placement_cards);

/// For each mix's code, the code of its image under one recolouring.
using MixImages = std::array<std::uint16_t, Mix::kCodes>;
const MixImages& mix_images(int recolouring);

/// The *colour cycle* renames K to W, W to O, O to B, B to G and G to K. Only it and its repeats
/// map the whole deck to itself.
inline constexpr int kCycleLength = 5;
int next_in_cycle(int deck_card);
CardSet next_in_cycle(CardSet deck_cards);
/// For each recolouring, the recolouring that equals it followed by the colour cycle.
const std::array<std::uint8_t, kRecolourings>& cycled_recolourings();

/// The recolouring that puts the mix's counts in descending order.
int sorting_recolouring(int mix_code);

}  // namespace playout::dimension
