#pragma once

#include <cstddef>
#include <cstdint>

namespace playout {

/// The game numbers `first`, `first + stride` and so on.
struct Games {
  std::uint64_t first = 0;
  std::size_t count = 0;
  std::uint64_t stride = 1;

  std::uint64_t operator[](std::size_t index) const { return first + index * stride; }
};

/// How many of the games from `begin` up to `end` leave this remainder when divided by `period`.
inline std::uint64_t games_with_remainder(std::uint64_t remainder, std::uint64_t period,
                                          std::uint64_t begin, std::uint64_t end) {
  return (end + period - 1 - remainder) / period - (begin + period - 1 - remainder) / period;
}

}  // namespace playout
