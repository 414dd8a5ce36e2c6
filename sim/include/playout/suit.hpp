#pragma once

#include <cstdint>

namespace playout::inline v1 {

enum class Suit : std::uint8_t { kClubs, kDiamonds, kHearts, kSpades };

}  // namespace playout::inline v1
