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

inline constexpr int kPriorityBits = 3;

/// The same with a bit for each sample, and priorities from 0 to 7. The first eight words hold the
/// highest bit of each lane's priority.
struct alignas(kSampleBlock) SlicedOrders {
  std::array<std::uint64_t, std::size_t{kPriorityBits} * kLanes> words;
};

/// All 8! orders of the lanes are shuffled into this many blocks.
inline constexpr std::uint64_t kOrderBlocks = 40'320 / kSampleBlock;

const std::vector<LaneOrders>& all_lane_orders();
const std::vector<SlicedOrders>& all_sliced_orders();

/// The key of the opponents' luck in the block that holds `sample`.
inline std::uint64_t luck_key(std::uint64_t key, std::size_t sample) {
  return SplitMix64::word(key, 3 + sample / kSampleBlock);
}

/// The block of orders for a `turn`, counted from 0 over the turns of all the opponents.
inline std::size_t block_at(std::uint64_t luck_key, int turn) {
  return (SplitMix64::word(luck_key, turn + 1) >> 32) * kOrderBlocks >> 32;
}

}  // namespace playout::sevens
