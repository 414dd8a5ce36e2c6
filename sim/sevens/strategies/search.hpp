#pragma once

#include <cstdint>

#include "sim/sevens/strategy.hpp"

namespace playout::sevens {

inline constexpr std::uint64_t kUsualSearchSamples = 8192;

/// Plays each move out on up to `samples` deals that fit what it has seen, with `learned` in its
/// own seat and random players in the others, and takes the move that wins most often.
Strategy search(Rules rules, std::uint64_t samples);

}  // namespace playout::sevens
