#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sim/sevens/lookahead/rollouts.hpp"
#include "sim/sevens/vector/lane_layout.hpp"

namespace playout::sevens {

/// An order of the lanes for each sample of a block, as a priority from 1 to 8 for each lane.
///
/// To play in the playable lane that comes first in a random order is to choose uniformly. Unlike a
/// draw among the playable cards, it mostly picks the same card in two games that differ a little,
/// so the games of two candidates stay alike, and their difference needs fewer samples.
struct alignas(kSampleBlock) LaneOrders {
  std::array<std::array<std::uint8_t, kSampleBlock>, kLanes> priorities;
};

/// All 8! orders, once each, shuffled into blocks.
const std::vector<LaneOrders>& all_lane_orders();

}  // namespace playout::sevens
