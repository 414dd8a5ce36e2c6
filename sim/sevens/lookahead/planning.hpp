#pragma once

#include <cstdint>
#include <span>

#include "sim/sevens/lookahead/rollouts.hpp"

namespace playout::sevens {

/// Fits each candidate's preference to the position, by swapping neighbours in it where that wins
/// more often. A ranking knows neither the rest of the hand nor what the others have given away,
/// and a move is undervalued if it is followed up badly.
///
/// Each swap is tried on up to `rounds` times kMostSamples samples. The swaps that are kept were
/// partly lucky on those samples, so the candidate must be judged on samples with another key.
void improve_plans(std::span<Candidate> candidates, const Rollouts& rollouts, std::uint64_t key,
                   int rounds);

}  // namespace playout::sevens
