#pragma once

#include <cstdint>

#include "experiments/stats/proportions.hpp"

namespace playout {

/// The mean of `count` independent probabilities, from their sum and the sum of their squares,
/// with Student's interval cut to 0 and 1. One alone gives no standard error, and all of 0 to 1.
/// If each is 0 or 1, they are wins and losses, and the estimate is that of a rate.
Estimate estimate_mean_probability(double sum, double sum_of_squares, std::uint64_t count,
                                   double confidence);

}  // namespace playout
