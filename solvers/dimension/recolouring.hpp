// The 120 ways to rename the colours. Each maps placement cards to placement cards, so whatever is
// known about those cards and one mix holds for all their images.
#pragma once

#include <array>
#include <cstdint>

#include "solvers/dimension/board.hpp"

namespace playout::dimension {

/// They are numbered from 0, which changes nothing.
inline constexpr int kRecolourings = 120;

/// What each recolouring makes of some placement cards.
using Images = std::array<CardSet, kRecolourings>;
Images images_of(CardSet placement_cards);

/// What one recolouring makes of each mix, by code.
using MixImages = std::array<std::uint16_t, Mix::kCodes>;
const MixImages& mix_images(int recolouring);

/// The cycle K, W, O, B, G is the one renaming, with its powers, that maps the whole deck to
/// itself.
inline constexpr int kCycleLength = 5;
int next_in_cycle(int deck_card);
CardSet next_in_cycle(CardSet deck_cards);
/// By recolouring: the one that it makes when the cycle follows it.
const std::array<std::uint8_t, kRecolourings>& cycled_recolourings();

/// The recolouring that puts the mix's counts in falling order.
int sorting_recolouring(int mix_code);

}  // namespace playout::dimension
