#include "sim/sevens/lookahead/lane_orders.hpp"

#include <algorithm>

namespace playout::sevens {
namespace {

/// Calls `write(block, sample, lane, priority)` for every lane of every order.
template <class Block>
std::vector<Block> shuffled_orders(const auto& write) {
  using Order = std::array<std::uint8_t, kLanes>;
  std::vector<Order> orders;
  Order order = {1, 2, 3, 4, 5, 6, 7, 8};
  do {
    orders.push_back(order);
    std::swap(orders.back(), orders[SplitMix64::word(0, orders.size()) % orders.size()]);
  } while (std::ranges::next_permutation(order).found);

  std::vector<Block> blocks(kOrderBlocks);
  for (std::size_t i = 0; i < orders.size(); ++i) {
    for (int lane = 0; lane < kLanes; ++lane) {
      write(blocks[i / kSampleBlock], i % kSampleBlock, lane, orders[i][lane]);
    }
  }
  return blocks;
}

}  // namespace

const std::vector<LaneOrders>& all_lane_orders() {
  static const std::vector blocks = shuffled_orders<LaneOrders>(
      [](LaneOrders& block, std::size_t sample, int lane, std::uint8_t priority) {
        block.priorities[lane][sample] = priority;
      });
  return blocks;
}

const std::vector<SlicedOrders>& all_sliced_orders() {
  static const std::vector blocks = shuffled_orders<SlicedOrders>(
      [](SlicedOrders& block, std::size_t sample, int lane, std::uint64_t priority) {
        for (int row = 0; row < kPriorityBits; ++row) {
          const std::uint64_t bit = (priority - 1) >> (kPriorityBits - 1 - row) & 1;
          block.words[row * kLanes + lane] |= bit << sample;
        }
      });
  return blocks;
}

}  // namespace playout::sevens
