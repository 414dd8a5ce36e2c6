#pragma once

#include <cstdint>
#include <vector>

#include "sim/sevens/lookahead/likely_deals.hpp"
#include "sim/sevens/strategy.hpp"

namespace playout::sevens {

inline constexpr std::uint64_t kUsualSearchSamples = 8192;

/// Plays each move out on deals that fit what it has seen. A short
/// screening drops the plainly bad moves; each of the rest gets a plan of its own, starting from
/// `learned`; and a final comparison on up to `samples` deals picks the one that does best.
///
/// It takes the others to play as `against` does: one ranking for all, or one for each after its
/// own seat. With none, or any other kind of strategy, they choose uniformly.
Strategy search(Rules rules, std::uint64_t samples, const std::vector<Strategy>& against = {});

/// It points into `opponents`, which are as `against`.
OpponentModel model_of(const std::vector<Strategy>& opponents);

}  // namespace playout::sevens
