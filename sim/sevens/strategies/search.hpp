#pragma once

#include <cstdint>

#include "sim/sevens/strategy.hpp"

namespace playout::sevens {

inline constexpr std::uint64_t kUsualSearchSamples = 8192;

/// Plays each move out against random players, on deals that fit what it has seen. A short
/// screening drops the plainly bad moves; each of the rest gets a plan of its own, starting from
/// `learned`; and a final comparison on up to `samples` deals picks the one that wins most often.
Strategy search(Rules rules, std::uint64_t samples);

}  // namespace playout::sevens
