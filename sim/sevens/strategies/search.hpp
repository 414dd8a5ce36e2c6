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
/// It assumes that the opponents play as `against` says: one ranking for all, or one for each in
/// playing order. An opponent that has no ranking is assumed to choose uniformly.
Strategy search(Rules rules, std::uint64_t samples, const std::vector<Strategy>& against = {});

/// `opponents` has the form of `against` above, and must outlive the model.
OpponentModel model_of(const std::vector<Strategy>& opponents);

}  // namespace playout::sevens
